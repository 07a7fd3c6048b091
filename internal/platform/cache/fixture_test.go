package cache

import (
	"errors"
	"io"
	"log/slog"
	"net"
	"net/url"
	"sync"
	"testing"
	"time"

	"larder/internal/demo/localstack"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func startValkey(t *testing.T, port int) *localstack.Valkey {
	t.Helper()
	server, err := localstack.StartValkey(t.Context(), port)
	if errors.Is(err, localstack.ErrNoValkey) {
		t.Skip(err)
	}
	must(t, err)
	t.Cleanup(func() { must(t, server.Stop()) })
	return server
}

const callTimeout = 250 * time.Millisecond

// open returns a cache that is connected, and that does not take a busy
// machine for an outage.
func open(t *testing.T, url, prefix string) *Cache {
	t.Helper()
	c := openAsIs(t, url, prefix)
	c.timeout = time.Minute
	eventually(t, "Valkey answers", func() bool { return c.Drop(t.Context(), "nothing") == nil })
	return c
}

func openAsIs(t *testing.T, url, prefix string) *Cache {
	t.Helper()
	c, err := Open(url, prefix, callTimeout, slog.New(slog.NewTextHandler(t.Output(), nil)))
	must(t, err)
	t.Cleanup(c.Close)
	return c
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	deadline, tick := time.After(time.Minute), time.Tick(20*time.Millisecond)
	for !holds() {
		select {
		case <-tick:
		case <-deadline:
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// A relay stands before a Valkey, and can hold back its responses without
// closing any connection.
type relay struct {
	url  string
	gate sync.RWMutex
}

func startRelay(t *testing.T, server *localstack.Valkey) *relay {
	t.Helper()
	u, err := url.Parse(server.URL)
	must(t, err)
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { must(t, listener.Close()) })
	target := u.Host
	u.Host = listener.Addr().String()
	r := &relay{url: u.String()}

	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go func() {
				defer client.Close()
				valkey, err := new(net.Dialer).DialContext(t.Context(), "tcp", target)
				if err != nil {
					return
				}
				defer valkey.Close()
				// Either copy ends when its side hangs up.
				go func() { _, _ = io.Copy(gated{client, &r.gate}, valkey) }()
				_, _ = io.Copy(valkey, client)
			}()
		}
	}()
	return r
}

func (r *relay) hang(t *testing.T) (resume func()) {
	t.Helper()
	r.gate.Lock()
	resume = sync.OnceFunc(r.gate.Unlock)
	t.Cleanup(resume)
	return resume
}

type gated struct {
	to   io.Writer
	gate *sync.RWMutex
}

func (g gated) Write(p []byte) (int, error) {
	g.gate.RLock()
	defer g.gate.RUnlock()
	return g.to.Write(p)
}
