package server

import (
	"container/list"
	"io"
	"net/http"
	"sync"
)

// transfers keeps clients that are slow to send or read a file or a page from holding all their class's request slots.
// Past a limit, the one that has gone longest without progress is hung up on.
type transfers struct {
	limit int

	mu sync.Mutex
	// byProgress holds their connections, with the latest to make progress at the back.
	byProgress list.List
}

// newTransfers leaves a quarter of the request slots for exports, and for new transfers while stalled ones are closing.
func newTransfers(slots int) *transfers {
	return &transfers{limit: slots - slots/4}
}

// add counts a transfer until done is called.
func (ts *transfers) add(conn io.Closer) (progress, done func()) {
	var stalled io.Closer
	ts.mu.Lock()
	element := ts.byProgress.PushBack(conn)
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
		ts.byProgress.MoveToBack(element)
	}
	done = func() {
		ts.mu.Lock()
		defer ts.mu.Unlock()
		ts.byProgress.Remove(element)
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
