package server_test

import (
	"net/http"
	"strings"
	"testing"

	"larder/internal/dev/shoptest"
)

func TestNoPageMayLoadFromAnotherHost(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	for path, status := range map[string]int{
		"/admin": http.StatusOK, "/admin/orders/1": http.StatusOK, "/rider/": http.StatusOK,
		"/playground": http.StatusOK, "/trace/nothing": http.StatusNotFound,
	} {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, shop.URL+path, nil)
		shop.Must(err)
		request.Close = true
		response, err := http.DefaultClient.Do(request)
		shop.Must(err)
		shop.Must(response.Body.Close())

		policy := response.Header.Get("Content-Security-Policy")
		if response.StatusCode != status || !strings.HasPrefix(policy, "default-src '") {
			t.Errorf("%s: %s with the policy %q; want %d with a default", path, response.Status, policy, status)
		}
		for directive := range strings.SplitSeq(policy, ";") {
			_, sources, _ := strings.Cut(strings.TrimSpace(directive), " ")
			for source := range strings.FieldsSeq(sources) {
				if source[0] != '\'' && source != "data:" && source != "blob:" && source != shop.URL {
					t.Errorf("%s allows %s in %q", path, source, directive)
				}
			}
		}
	}
}
