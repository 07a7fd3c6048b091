package server_test

import (
	"context"
	"net"
	"net/http"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"

	"larder/internal/dev/shoptest"
	"larder/server"
)

// pipes is a listener whose connections are in memory, and hold nothing that has not been read.
type pipes struct {
	accepted chan net.Conn
	// hungUp signals that the server has closed a connection.
	hungUp chan struct{}
}

// overPipes runs a test against a server of its own, on a clock that jumps whenever both wait.
func overPipes(t *testing.T, shop *shoptest.Shop, test func(*testing.T, pipes)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		p := pipes{make(chan net.Conn), make(chan struct{}, 1)}
		s, err := server.New(shop.App)
		if err != nil {
			t.Fatal(err)
		}
		go func() { _ = s.ServeAlone(t.Context(), p) }() // a failure would leave the test unanswered
		t.Cleanup(func() { time.Sleep(time.Minute) })    // for the last timeouts to run out
		test(t, p)
	})
}

func (p pipes) Accept() (net.Conn, error) {
	if conn, open := <-p.accepted; open {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func (p pipes) Close() error {
	close(p.accepted)
	return nil
}

func (pipes) Addr() net.Addr { return new(net.TCPAddr) }

func (p pipes) dial(t *testing.T) net.Conn {
	t.Helper()
	ours, theirs := net.Pipe()
	p.accepted <- &watchedConn{theirs, sync.OnceFunc(func() {
		select {
		case p.hungUp <- struct{}{}:
		default:
		}
	})}
	context.AfterFunc(t.Context(), func() { _ = ours.Close() }) // closing a pipe cannot fail
	return ours
}

// socket opens a WebSocket and says nothing on it. If the server refuses, it returns only the status.
func (p pipes) socket(t *testing.T) (*websocket.Conn, int) {
	t.Helper()
	dial := func(context.Context, string, string) (net.Conn, error) { return p.dial(t), nil }
	options := &websocket.DialOptions{
		HTTPClient:   &http.Client{Transport: &http.Transport{DialContext: dial}},
		Subprotocols: []string{"graphql-transport-ws"},
	}
	//nolint:bodyclose // the library closes it
	conn, response, err := websocket.Dial(t.Context(), "ws://127.0.0.1/graphql", options)
	if response == nil {
		t.Fatal(err)
	}
	return conn, response.StatusCode
}

type watchedConn struct {
	net.Conn
	closing func()
}

func (c watchedConn) Close() error {
	c.closing()
	return c.Conn.Close()
}
