package server_test

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"larder/internal/dev/shoptest"
)

func TestDownloadsThatAreNotReadMakeRoomForOthers(t *testing.T) {
	t.Parallel()
	const unread, room = 14, 9
	shop := shoptest.New(t, shoptest.Settings{"LARDER_MAX_REQUESTS": "12"})
	paper := "%PDF-1.4\n" + strings.Repeat(" ", 9<<20) + "\n%%EOF\n" // more than a socket holds
	url := shop.Owner.TryUpload("CERTIFICATE", []byte(paper)).OK().Text("asset.url")

	var bodies []io.Reader
	for i := range unread {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
		shop.Must(err)
		response, err := http.DefaultClient.Do(request)
		shop.Must(err)
		defer response.Body.Close()
		if response.StatusCode != http.StatusOK {
			t.Fatalf("download %d: status %d", i, response.StatusCode)
		}
		bodies = append(bodies, response.Body)
	}

	for path, want := range map[string]int{"/admin/": http.StatusOK, "/exports/orders.csv": http.StatusForbidden} {
		if status := shop.Download(shop.URL + path).Status; status != want {
			t.Errorf("%s answers %d, want %d", path, status, want)
		}
	}
	whole := 0
	for _, body := range bodies {
		if _, err := io.Copy(io.Discard, body); err == nil {
			whole++
		}
	}
	if whole != room-1 { // the page took the place of one
		t.Errorf("%d downloads came whole, want %d", whole, room-1)
	}
}
