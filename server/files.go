package server

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"mime/multipart"
	"net/http"
	"time"

	"larder/internal/app"
	"larder/internal/platform/blob"
	"larder/internal/shop/asset"
)

const (
	// transferTimeout lets the largest file through a slow mobile connection.
	transferTimeout = 5 * time.Minute

	maxFormFields = 16
	maxFieldBytes = 1 << 10
	maxFormBytes  = asset.MaxBytes + 64<<10
)

// routeFiles serves files from any storage. A bucket takes its own uploads.
func (s *Server) routeFiles() {
	s.HandleFunc("GET "+app.FilesPath+"/{key...}", s.observed(s.download))
	if folder, ok := s.app.Files.(*blob.Folder); ok {
		upload := func(w http.ResponseWriter, r *http.Request) { s.upload(w, r, folder) }
		s.HandleFunc("POST "+app.FilesPath, s.observed(upload))
	}
}

func (s *Server) download(w http.ResponseWriter, r *http.Request) {
	key := r.PathValue("key")
	found, file, err := s.app.Assets.Open(r.Context(), key, r.URL.Query())
	switch {
	case errors.Is(err, blob.ErrNotFound):
		http.NotFound(w, r)
		return
	case errors.Is(err, blob.ErrDenied):
		http.Error(w, blob.ErrDenied.Error(), http.StatusForbidden)
		return
	case err != nil:
		if r.Context().Err() == nil {
			s.app.Log.WarnContext(r.Context(), "could not read a file", "key", key, "error", err)
		}
		http.Error(w, "please try again", http.StatusServiceUnavailable)
		return
	}
	defer file.Close()

	// A file never changes, but it may be removed, and caches should follow.
	caching := "private, max-age=600"
	if asset.IsPublic(found.Purpose) {
		caching = "public, max-age=604800, immutable"
	}
	header := w.Header()
	header.Set("Cache-Control", caching)
	header.Set("ETag", fmt.Sprintf(`"%s-%d"`, found.ID, found.Bytes))
	header.Set("Content-Type", found.ContentType)
	header.Set("X-Content-Type-Options", "nosniff")
	allowTransfer(w)
	http.ServeContent(w, r, "", time.Time{}, file)
}

// upload answers a form as a bucket would: 204, or a status that says what was wrong.
func (s *Server) upload(w http.ResponseWriter, r *http.Request, folder *blob.Folder) {
	r.Body = http.MaxBytesReader(w, r.Body, maxFormBytes)
	fields, file, err := readForm(r)
	if err == nil {
		allowTransfer(w)
		err = folder.Receive(fields, file)
	}
	_, overflowed := errors.AsType[*http.MaxBytesError](err)
	_, diskFailed := errors.AsType[*fs.PathError](err)
	switch {
	case err == nil:
		w.WriteHeader(http.StatusNoContent)
	case errors.Is(err, blob.ErrDenied):
		http.Error(w, blob.ErrDenied.Error(), http.StatusForbidden)
	case errors.Is(err, blob.ErrBusy):
		http.Error(w, blob.ErrBusy.Error(), http.StatusConflict)
	case errors.Is(err, blob.ErrTooLarge) || overflowed:
		http.Error(w, blob.ErrTooLarge.Error(), http.StatusRequestEntityTooLarge)
	case diskFailed:
		s.app.Log.ErrorContext(r.Context(), "could not store an upload", "error", err)
		http.Error(w, "please try again", http.StatusInternalServerError)
	default:
		http.Error(w, `expected multipart/form-data: the form's fields, and then "file"`, http.StatusBadRequest)
	}
}

// readForm reads up to the file, and leaves that to be streamed.
func readForm(r *http.Request) (fields map[string]string, file *multipart.Part, err error) {
	parts, err := r.MultipartReader()
	if err != nil {
		return nil, nil, err
	}
	fields = map[string]string{}
	for range maxFormFields {
		part, err := parts.NextPart()
		if err != nil {
			return nil, nil, err
		}
		if part.FormName() == blob.FileField {
			return fields, part, nil
		}
		value, err := io.ReadAll(io.LimitReader(part, maxFieldBytes))
		if err != nil {
			return nil, nil, err
		}
		fields[part.FormName()] = string(value)
	}
	return nil, nil, multipart.ErrMessageTooLarge
}

// allowTransfer extends the request's deadlines to transferTimeout.
func allowTransfer(w http.ResponseWriter) {
	control := http.NewResponseController(w)
	deadline := time.Now().Add(transferTimeout)
	_ = errors.Join(control.SetReadDeadline(deadline), control.SetWriteDeadline(deadline)) // else the usual ones hold
}
