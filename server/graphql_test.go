package server_test

import (
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"testing"

	"github.com/tidwall/gjson"

	"larder/internal/dev/shoptest"
)

// get asks by GET, with headers given as names and values in turn.
func get(t *testing.T, shop *shoptest.Shop, query url.Values, headers ...string) shoptest.Download {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, shop.URL+"/graphql?"+query.Encode(), nil)
	shop.Must(err)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := http.DefaultClient.Do(request)
	shop.Must(err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	shop.Must(err)
	return shoptest.Download{Status: response.StatusCode, Header: response.Header, Content: body}
}

func TestACDNMayHoldOnlyThePublicCatalog(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly, bearer := shop.Product(2580, 5), "Bearer "+shop.Customer().Token()
	catalog := url.Values{"query": {"{ products { nodes { price memberPrice } } }"}}
	personal := url.Values{"query": {"{ me { id } products { nodes { price } } }"}}

	for want, response := range map[string]shoptest.Download{
		"public, no-cache":  get(t, shop, catalog),
		"private, no-cache": get(t, shop, catalog, "Authorization", bearer),
		"no-store":          get(t, shop, personal, "Authorization", bearer),
	} {
		if got := response.Header.Get("Cache-Control"); got != want || response.Status != http.StatusOK {
			t.Errorf("%d with Cache-Control %q, want %q, for %s", response.Status, got, want, response.Content)
		}
	}

	tag := get(t, shop, catalog).Header.Get("ETag")
	if again := get(t, shop, catalog, "If-None-Match", tag); again.Status != http.StatusNotModified {
		t.Errorf("unchanged: %d, want 304", again.Status)
	}
	shop.Owner.Mutate("productUpdate(id: ?, input: {price: 2980})", belly.ID).OK()
	changed := get(t, shop, catalog, "If-None-Match", tag)
	if gjson.GetBytes(changed.Content, "data.products.nodes.0.price").Int() != 2980 {
		t.Errorf("changed: %d %s", changed.Status, changed.Content)
	}
}

func TestADocumentThatWasSentOnceIsKnownByItsHash(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	const document = "{ __typename }"
	sum := sha256.Sum256([]byte(document))
	hash := []string{fmt.Sprintf(`{"persistedQuery": {"version": 1, "sha256Hash": "%x"}}`, sum)}

	for _, step := range []struct{ query, path, want string }{
		{"", "errors.0.extensions.code", "PERSISTED_QUERY_NOT_FOUND"},
		{"{ now }", "errors.0.extensions.code", "GRAPHQL_PARSE_FAILED"},
		{document, "data.__typename", "Query"},
		{"", "data.__typename", "Query"},
	} {
		response := get(t, shop, url.Values{"query": {step.query}, "extensions": hash})
		if gjson.GetBytes(response.Content, step.path).String() != step.want {
			t.Errorf("%q: %s, want %s", step.query, response.Content, step.want)
		}
	}
}
