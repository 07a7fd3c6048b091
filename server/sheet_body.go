package server

import (
	"context"
	"errors"
	"io"
	"net/http"
	"time"

	"golang.org/x/sync/semaphore"
)

// sheetFrom is how much of a body is read before it counts as a sheet. Only staff are let past maxBody, and only with one.
const sheetFrom = maxBody + 1

// oneSheetAtATime has large sheets wait in the network, where they cost nothing. In memory
// each takes five times its size, and all but one would only wait there for their import.
func oneSheetAtATime(next http.HandlerFunc) http.HandlerFunc {
	turn := semaphore.NewWeighted(1)
	return func(w http.ResponseWriter, r *http.Request) {
		if r.ContentLength >= 0 && r.ContentLength <= sheetFrom {
			next(w, r)
			return
		}
		body := &sheetBody{ReadCloser: r.Body, wait: func() error { return waitForSheetTurn(r.Context(), w, turn) }}
		defer func() {
			if body.hasTurn {
				turn.Release(1)
			}
		}()
		r.Body = body
		next(w, r)
	}
}

// waitForSheetTurn then gives the request the time that it would have had at once.
func waitForSheetTurn(ctx context.Context, w http.ResponseWriter, turn *semaphore.Weighted) error {
	if err := turn.Acquire(ctx, 1); err != nil {
		return err
	}
	control, now := http.NewResponseController(w), time.Now()
	_ = errors.Join(control.SetReadDeadline(now.Add(readTimeout)), control.SetWriteDeadline(now.Add(writeTimeout))) // else the usual ones hold
	return nil
}

// A sheetBody waits before it is read past sheetFrom.
type sheetBody struct {
	io.ReadCloser
	wait    func() error
	read    int
	hasTurn bool
}

func (b *sheetBody) Read(p []byte) (int, error) {
	if b.read > sheetFrom && !b.hasTurn {
		if err := b.wait(); err != nil {
			return 0, err
		}
		b.hasTurn = true
	}
	n, err := b.ReadCloser.Read(p)
	b.read += n
	return n, err
}
