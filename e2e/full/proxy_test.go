//go:build full

package full

import (
	"bytes"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	toxiproxy "github.com/Shopify/toxiproxy/v2"
	"github.com/Shopify/toxiproxy/v2/toxics"
	"github.com/rs/zerolog"
)

// A proxy is the network between the shop and one of the test's own servers.
type proxy struct {
	// URL is the server's, by way of the proxy.
	URL string

	t   *testing.T
	tcp *toxiproxy.Proxy
}

func newProxy(t *testing.T, serverURL string) *proxy {
	t.Helper()
	u := parseURL(t, serverURL)
	p := &proxy{t: t}
	p.start("127.0.0.1:0", u.Host)
	t.Cleanup(func() { p.tcp.Stop() })
	u.Host = p.tcp.Listen
	p.URL = u.String()
	return p
}

func parseURL(t *testing.T, text string) *url.URL {
	t.Helper()
	u, err := url.Parse(text)
	must(t, err)
	return u
}

func (p *proxy) start(listen, upstream string) {
	server := toxiproxy.NewServer(toxiproxy.NewMetricsContainer(nil), zerolog.Nop())
	p.tcp = toxiproxy.NewProxy(server, upstream, listen, upstream)
	must(p.t, p.tcp.Start())
}

func (p *proxy) add(toxic string) {
	_, err := p.tcp.Toxics.AddToxicJson(strings.NewReader(toxic))
	must(p.t, err)
}

// hang swallows all that is sent either way, and tells neither end when the other closes.
func (p *proxy) hang() {
	p.add(`{"type": "silence", "stream": "upstream"}`)
	p.add(`{"type": "silence", "stream": "downstream"}`)
}

// stallDownloads lets each connection bring 32 KiB, and then nothing more.
func (p *proxy) stallDownloads() { p.add(`{"type": "silence", "attributes": {"after": 32768}}`) }

// loseCommits cuts a connection in place of every fifth answer to a COMMIT.
func (p *proxy) loseCommits() { p.add(`{"type": "lost_commit"}`) }

func (p *proxy) refuse() { p.tcp.Stop() }

// heal lets new connections through, and ends those that were harmed.
func (p *proxy) heal() {
	p.tcp.Stop()
	p.start(p.tcp.Listen, p.tcp.Upstream)
}

func init() {
	toxics.Register("silence", new(silence))
	toxics.Register("lost_commit", new(lostCommit))
}

// silence is a machine without power. Toxiproxy's own timeout would pass a closing on.
type silence struct {
	// After is how many bytes of each connection pass first.
	After int `json:"after"`
}

func (s *silence) Pipe(stub *toxics.ToxicStub) {
	input := stub.Input
	passed := 0
	for {
		select {
		case <-stub.Interrupt:
			return
		case chunk := <-input:
			if chunk == nil {
				input = nil
				continue
			}
			passed += len(chunk.Data)
			if passed <= s.After {
				stub.Output <- chunk
			}
		}
	}
}

type lostCommit struct{ seen atomic.Int64 }

func (l *lostCommit) Pipe(stub *toxics.ToxicStub) {
	committed := []byte("C\x00\x00\x00\x0bCOMMIT\x00")
	for {
		select {
		case <-stub.Interrupt:
			return
		case chunk := <-stub.Input:
			if chunk == nil || bytes.Contains(chunk.Data, committed) && l.seen.Add(1)%5 == 0 {
				stub.Close()
				return
			}
			stub.Output <- chunk
		}
	}
}
