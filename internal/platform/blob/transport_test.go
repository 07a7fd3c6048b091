package blob

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"testing"
	"testing/synctest"
	"time"
)

func TestCallsToAHangingBucketTimeOut(t *testing.T) {
	t.Parallel()
	// It takes no upload, and sends only the start of a file.
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Last-Modified", time.Now().UTC().Format(http.TimeFormat))
		w.Header().Set("Content-Length", "100")
		switch r.Method {
		case http.MethodHead:
			return
		case http.MethodGet:
			w.Write([]byte("<start"))
			w.(http.Flusher).Flush()
		}
		<-t.Context().Done()
	}))
	t.Cleanup(server.Close)
	bucket, err := NewBucket(parse(t, "s3://k:s@"+server.Listener.Addr().String()+"/meat?timeout=100ms"))
	if err != nil {
		t.Fatal(err)
	}

	for name, call := range map[string]func(context.Context) error{
		"no answer": func(ctx context.Context) error { return bucket.Delete(ctx, "a") },
		"an upload": func(ctx context.Context) error { return bucket.Put(ctx, "a", "", make([]byte, 16<<20)) },
		"a stream":  func(ctx context.Context) error { return bucket.Write(ctx, "a", bytes.NewReader(nil)) },
		"a download": func(ctx context.Context) error {
			file, err := bucket.Open(ctx, "a")
			if err != nil {
				return err
			}
			defer file.Close()
			_, err = io.ReadAll(file)
			return err
		},
		"a listing": func(ctx context.Context) (err error) {
			for _, err = range bucket.List(ctx, "") {
				if err != nil {
					break
				}
			}
			return err
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
			defer cancel()
			if err := call(ctx); !errors.Is(err, ErrUnavailable) || ctx.Err() != nil {
				t.Errorf("error %v, and the caller's own limit: %v", err, ctx.Err())
			}
		})
	}
}

func TestASlowUploadDoesNotTimeOut(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		const timeout, pieces = time.Second, 10
		near, far := net.Pipe()
		defer near.Close()
		conn := idleTimeoutConn{near, timeout}
		started := time.Now()
		go func() {
			for range pieces {
				<-time.After(timeout / 2)
				_, _ = far.Read(make([]byte, 1)) // the write reports it
			}
		}()
		go func() {
			for range pieces {
				if _, err := conn.Write([]byte{0}); err != nil {
					t.Error(err)
				}
			}
		}()

		_, err := conn.Read(make([]byte, 1))

		if waited := time.Since(started); !errors.Is(err, os.ErrDeadlineExceeded) || waited <= pieces*timeout/2 {
			t.Errorf("the wait for an answer ended after %s with %v", waited, err)
		}
	})
}
