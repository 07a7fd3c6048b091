package server

import (
	"errors"
	"io"
	"mime"
	"net/http"
	"time"

	"larder/internal/sheets"
	"larder/internal/shop"
)

// exportIdleTimeout is how long a download may make no progress. As a whole it may take any time.
const exportIdleTimeout = time.Minute

// export streams the file that a signed link stands for.
func (s *Server) export(w http.ResponseWriter, r *http.Request) {
	ctx := r.Context()
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	export, err := s.app.Exports.Follow(ctx, r.URL.Query().Get("token"))
	switch refusals := shop.RefusalsIn(err); {
	case errors.Is(err, sheets.ErrBadLink):
		const message = "链接已失效，请重新导出。\nThis link is no longer valid. Ask for the export again."
		http.Error(w, message, http.StatusForbidden)
		return
	case refusals != nil:
		http.Error(w, refusals[0].Chinese+"\n"+refusals[0].English, http.StatusConflict)
		return
	case err != nil:
		s.app.Log.WarnContext(ctx, "could not open an export", "error", err)
		const message = "暂时无法导出，请稍后再试。\nThe export cannot be made at the moment."
		http.Error(w, message, http.StatusServiceUnavailable)
		return
	}

	w.Header().Set("Content-Type", export.Format.MediaType())
	disposition := mime.FormatMediaType("attachment", map[string]string{"filename": export.FileName(s.app.Now())})
	w.Header().Set("Content-Disposition", disposition)
	if r.Method == http.MethodHead {
		return
	}
	out := &idleTimeoutWriter{Writer: w, control: http.NewResponseController(w)}
	if err := export.Write(ctx, out, out.extend); err != nil {
		if ctx.Err() == nil {
			s.app.Log.WarnContext(ctx, "an export was cut off", "subject", export.Subject, "error", err)
		}
		panic(http.ErrAbortHandler) // or half a file would pass for a whole one
	}
}

// An idleTimeoutWriter extends the response's deadline while there is progress.
type idleTimeoutWriter struct {
	io.Writer
	control  *http.ResponseController
	extended time.Time
}

func (w *idleTimeoutWriter) Write(p []byte) (int, error) {
	w.extend()
	return w.Writer.Write(p)
}

func (w *idleTimeoutWriter) extend() {
	if now := time.Now(); now.Sub(w.extended) > time.Second {
		w.extended = now
		_ = w.control.SetWriteDeadline(now.Add(exportIdleTimeout)) // failing that, the server's own applies
	}
}
