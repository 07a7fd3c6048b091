//go:build full

package full

import (
	"bytes"
	"image"
	"image/png"
	"mime/multipart"
	"net/http"
)

// withoutStorage loses the bucket between an upload and its confirmation.
func withoutStorage(s *site, storage *proxy) {
	t := s.t
	upload := s.ask("server0", s.owner, "mutation { uploadStart(purpose: PRODUCT) { upload { id url fields { name value } } } }").Get("upload")
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for _, field := range upload.Get("fields").Array() {
		must(t, form.WriteField(field.Get("name").String(), field.Get("value").String()))
	}
	file, err := form.CreateFormFile("file", "belly.png")
	must(t, err)
	must(t, png.Encode(file, image.NewGray(image.Rect(0, 0, 16, 12))))
	must(t, form.Close())
	if status, answer := send(t.Context(), http.MethodPost, upload.Get("url").String(), http.Header{"Content-Type": {form.FormDataContentType()}}, &body); status != http.StatusNoContent {
		t.Fatalf("the bucket answered %d %s", status, answer)
	}
	const confirm = "mutation { uploadConfirm(id: ?) { asset { url } userErrors { code } } }"
	id := upload.Get("id").String()

	storage.refuse()
	if _, code := s.try("server0", s.owner, confirm, id); code != unavailable {
		t.Errorf("confirming gave %q, want %s", code, unavailable)
	}
	s.untilSold()

	storage.heal()
	if status := s.status(s.ask("server0", s.owner, confirm, id).Get("asset.url").String()); status != http.StatusOK {
		t.Errorf("the picture is answered with %d", status)
	}
}
