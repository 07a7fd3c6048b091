package server

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"testing/synctest"
)

func TestOnlyOneLargeSheetIsReadAtATime(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		var read atomic.Int64
		imported := make(chan struct{})
		handler := oneSheetAtATime(func(_ http.ResponseWriter, r *http.Request) {
			if _, err := io.Copy(io.Discard, r.Body); err != nil {
				t.Error(err)
			}
			read.Add(1)
			<-imported
		})
		for _, size := range []int{2 * maxBody, 2 * maxBody, 2 * maxBody, maxBody} {
			body := io.MultiReader(bytes.NewReader(make([]byte, size))) // of a length that is not stated
			go handler(httptest.NewRecorder(), httptest.NewRequest(http.MethodPost, "/graphql", body))
		}

		synctest.Wait()
		if n := read.Load(); n != 2 {
			t.Errorf("%d bodies were read, want one sheet and the ordinary request", n)
		}
		close(imported)
		synctest.Wait()
		if n := read.Load(); n != 4 {
			t.Errorf("%d bodies were read in the end", n)
		}
	})
}
