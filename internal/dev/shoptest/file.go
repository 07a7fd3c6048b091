package shoptest

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"mime/multipart"
	"net/http"
)

// Picture returns a PNG of 16 by 12 pixels that differs from every other in this shop.
func (s *Shop) Picture() []byte {
	s.t.Helper()
	serial := s.serial.Add(1)
	colour := color.RGBA{R: 200, G: uint8(serial >> 8), B: uint8(serial), A: 255}
	picture := image.NewRGBA(image.Rect(0, 0, 16, 12))
	draw.Draw(picture, picture.Rect, image.NewUniform(colour), image.Point{}, draw.Src)
	var file bytes.Buffer
	s.Must(png.Encode(&file, picture))
	return file.Bytes()
}

// Upload sends and confirms a small picture, and returns the asset's id.
func (c *Client) Upload(purpose Enum) (assetID string) {
	c.shop.t.Helper()
	return c.TryUpload(purpose, c.shop.Picture()).OK().Text("asset.id")
}

// TryUpload sends a file, which storage must take, and calls uploadConfirm.
func (c *Client) TryUpload(purpose Enum, content []byte) Response {
	c.shop.t.Helper()
	form := c.Form(purpose)
	if status := form.Post(content); status != http.StatusNoContent {
		c.shop.t.Fatalf("storage answered the form with %d", status)
	}
	return form.Confirm()
}

// A Form is what uploadStart hands out.
type Form struct {
	ID, URL string
	Fields  map[string]string

	client *Client
}

// Form calls uploadStart.
func (c *Client) Form(purpose Enum) Form {
	c.shop.t.Helper()
	started := c.Mutate("uploadStart(purpose: ?) { upload { id url fields { name value } } }", purpose).OK()
	form := Form{ID: started.Text("upload.id"), URL: started.Text("upload.url"), Fields: map[string]string{}, client: c}
	for _, field := range started.Get("upload.fields").Array() {
		form.Fields[field.Get("name").String()] = field.Get("value").String()
	}
	return form
}

// Post sends a file to storage, always under the name photo.png, and returns the status.
func (f Form) Post(content []byte) int {
	s := f.client.shop
	s.t.Helper()
	var body bytes.Buffer
	parts := multipart.NewWriter(&body)
	for name, value := range f.Fields {
		s.Must(parts.WriteField(name, value))
	}
	file, err := parts.CreateFormFile("file", "photo.png")
	s.Must(err)
	_, err = file.Write(content)
	s.Must(err)
	s.Must(parts.Close())

	request, err := http.NewRequestWithContext(s.t.Context(), http.MethodPost, f.URL, &body)
	s.Must(err)
	request.Header.Set("Content-Type", parts.FormDataContentType())
	return s.transfer(request).Status
}

// Confirm calls uploadConfirm.
func (f Form) Confirm() Response {
	f.client.shop.t.Helper()
	return f.client.Mutate("uploadConfirm(id: ?) { asset { id url contentType bytes width height } }", f.ID)
}

// A Download is what an address gave to someone without a token.
type Download struct {
	Status  int
	Header  http.Header
	Content []byte
}

// Download reads an address.
func (s *Shop) Download(url string) Download {
	s.t.Helper()
	request, err := http.NewRequestWithContext(s.t.Context(), http.MethodGet, url, nil)
	s.Must(err)
	return s.transfer(request)
}

func (s *Shop) transfer(request *http.Request) Download {
	s.t.Helper()
	response, err := httpClient.Transport.RoundTrip(request) // follows no redirect
	s.Must(err)
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	s.Must(err)
	return Download{response.StatusCode, response.Header, content}
}
