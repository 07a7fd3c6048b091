package server

import (
	"context"
	"io"
	"net/http"
	"time"

	"golang.org/x/sync/semaphore"
)

// sheetThreshold is how much of a body is read before it counts as a sheet.
// Only staff may send more than maxBody, and only for a sheet.
const sheetThreshold = maxBody + 1

// oneSheetAtATime has large sheets wait in the network, where they cost nothing. In memory
// each takes five times its size, and all but one would only wait there for their import.
func oneSheetAtATime(next http.HandlerFunc) http.HandlerFunc {
	slot := semaphore.NewWeighted(1)
	return func(w http.ResponseWriter, r *http.Request) {
		if r.ContentLength >= 0 && r.ContentLength <= sheetThreshold {
			next(w, r)
			return
		}
		body := &sheetBody{ReadCloser: r.Body, wait: func() error { return waitForSheetSlot(r.Context(), w, slot) }}
		defer func() {
			if body.hasSlot {
				slot.Release(1)
			}
		}()
		r.Body = body
		next(w, r)
	}
}

// waitForSheetSlot waits until no other sheet is in memory, and then restarts the request's timeouts.
func waitForSheetSlot(ctx context.Context, w http.ResponseWriter, slot *semaphore.Weighted) error {
	if err := slot.Acquire(ctx, 1); err != nil {
		return err
	}
	control := http.NewResponseController(w)
	now := time.Now()
	// If these fail, the original deadlines hold.
	_ = control.SetReadDeadline(now.Add(readTimeout))
	_ = control.SetWriteDeadline(now.Add(writeTimeout))
	return nil
}

// A sheetBody waits before it is read past sheetThreshold.
type sheetBody struct {
	io.ReadCloser
	wait    func() error
	read    int
	hasSlot bool
}

func (b *sheetBody) Read(p []byte) (int, error) {
	if b.read > sheetThreshold && !b.hasSlot {
		if err := b.wait(); err != nil {
			return 0, err
		}
		b.hasSlot = true
	}
	n, err := b.ReadCloser.Read(p)
	b.read += n
	return n, err
}
