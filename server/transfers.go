package server

import (
	"container/list"
	"io"
	"net/http"
	"sync"
)

// transfers keeps clients that are slow to send or read a file or a page from holding every seat of their lane.
// Past a limit, the one that has gone longest without progress is hung up on.
type transfers struct {
	limit int

	mu sync.Mutex
	// byProgress holds their connections, with the latest to make progress at the back.
	byProgress list.List
}

// newTransfers leaves a quarter of the seats for exports, and for newcomers while those that make room are ending.
func newTransfers(seats int) *transfers {
	return &transfers{limit: seats - seats/4}
}

// add counts a transfer until done is called.
func (ts *transfers) add(conn io.Closer) (progress, done func()) {
	var stalled io.Closer
	ts.mu.Lock()
	place := ts.byProgress.PushBack(conn)
	if ts.byProgress.Len() > ts.limit {
		stalled = ts.byProgress.Remove(ts.byProgress.Front()).(io.Closer)
	}
	ts.mu.Unlock()
	if stalled != nil {
		_ = stalled.Close() // its own goroutine notices
	}

	progress = func() {
		ts.mu.Lock()
		defer ts.mu.Unlock()
		ts.byProgress.MoveToBack(place)
	}
	done = func() {
		ts.mu.Lock()
		defer ts.mu.Unlock()
		ts.byProgress.Remove(place)
	}
	return progress, done
}

type progressWriter struct {
	http.ResponseWriter
	progress func()
}

func (w progressWriter) Write(p []byte) (int, error) {
	w.progress()
	return w.ResponseWriter.Write(p)
}

// Unwrap lets a handler set its deadlines.
func (w progressWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

type progressReader struct {
	io.ReadCloser
	progress func()
}

func (r progressReader) Read(p []byte) (int, error) {
	r.progress()
	return r.ReadCloser.Read(p)
}
