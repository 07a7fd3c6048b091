//go:build full

package full

import (
	"bytes"
	"image"
	"image/png"
	"mime/multipart"
	"net/http"
	"strings"
	"sync"
	"time"

	"larder/internal/dev/cluster"
)

const confirmUpload = "mutation { uploadConfirm(id: ?) { asset { url } userErrors { code } } }"

// upload sends a picture to the bucket, and leaves it unconfirmed.
func (s *site) upload() (id string) {
	t := s.t
	const startUpload = "mutation { uploadStart(purpose: PRODUCT) { upload { id url fields { name value } } } }"
	upload := s.ask("server0", s.owner, startUpload).Get("upload")
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for _, field := range upload.Get("fields").Array() {
		must(t, form.WriteField(field.Get("name").String(), field.Get("value").String()))
	}
	file, err := form.CreateFormFile("file", "belly.png")
	must(t, err)
	must(t, png.Encode(file, image.NewGray(image.Rect(0, 0, 16, 12))))
	must(t, form.Close())
	header := http.Header{"Content-Type": {form.FormDataContentType()}}
	status, result := send(t.Context(), http.MethodPost, upload.Get("url").String(), header, &body)
	if status != http.StatusNoContent {
		t.Fatalf("the bucket answered %d %s", status, result)
	}
	return upload.Get("id").String()
}

// confirm returns the picture's address, which must work.
func (s *site) confirm(id string) (url string) {
	s.t.Helper()
	url = s.ask("server0", s.owner, confirmUpload, id).Get("asset.url").String()
	if status := s.status(url); status != http.StatusOK {
		s.t.Errorf("the picture is answered with %d", status)
	}
	return url
}

// wantUnconfirmed requires a refusal that is sooner than the limit on any operation would bring it.
func (s *site) wantUnconfirmed(id string) {
	s.t.Helper()
	started := time.Now()
	_, code := s.try("server0", s.owner, confirmUpload, id)
	if code != unavailable || time.Since(started) >= 30*time.Second {
		s.t.Errorf("confirming gave %q after %s, want %s", code, time.Since(started), unavailable)
	}
}

// withoutStorage loses the bucket between an upload and its confirmation.
func withoutStorage(s *site, storage *proxy) {
	id := s.upload()
	storage.refuse()
	s.wantUnconfirmed(id)
	s.untilSold()
	storage.heal()
	s.confirm(id)
}

// hungStorage has all who use the bucket wait for it at once.
func hungStorage(s *site, storage *proxy, bucketURL string) {
	t := s.t
	picture := s.confirm(s.upload())
	id := s.upload()
	stalling := newProxy(t, bucketURL)
	stalling.stallDownloads()
	storage.hang()

	var waiting sync.WaitGroup
	defer waiting.Wait()
	waiting.Go(func() { s.wantUnconfirmed(id) })
	waiting.Go(func() {
		if status := s.status(picture); status != http.StatusServiceUnavailable {
			t.Errorf("a picture is answered with %d", status)
		}
	})
	// One backup can store nothing. The other stores its dump, and cannot read it back.
	for _, url := range []string{storage.URL, stalling.URL} {
		waiting.Go(func() {
			out, err := s.larder(cluster.Settings{"LARDER_STORAGE_URL": url}, "backup")
			if err == nil || !strings.Contains(out, "storage is unavailable") {
				t.Errorf("backup: %v\n%s", err, out)
			}
		})
	}
	// The removal of an unconfirmed upload is left to the sweep when it fails, so this one is of another file.
	execute(t, s.db, `UPDATE outbox_events SET due_at = now(), payload = payload || '{"key": "products/unused.png"}'
		WHERE type = 'file.discard' AND payload->>'key' LIKE 'incoming/%' AND payload->>'key' <> 'incoming/`+id+`'`)
	s.untilSold()
	s.audit()
	s.until("the worker gives up removing a file",
		"SELECT FROM outbox_events WHERE type = 'file.discard' AND last_error LIKE '%storage is unavailable%'")
	waiting.Wait()

	storage.heal()
	s.confirm(id)
	out, err := s.larder(s.settings, "backup", "--list")
	if out != "" || err != nil || s.count("SELECT FROM backup_jobs WHERE succeeded_at IS NOT NULL") > 0 {
		t.Errorf("a backup was taken for good; the list is %q, %v", out, err)
	}
}
