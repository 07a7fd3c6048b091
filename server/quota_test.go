package server_test

import (
	"fmt"
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"

	"larder/internal/dev/shoptest"
)

// initSocket sends connection_init on a new socket. If the server closes the socket
// instead of acknowledging, it returns only the close code.
func (p pipes) initSocket(t *testing.T, token string) (*websocket.Conn, websocket.StatusCode) {
	t.Helper()
	conn, status := p.socket(t)
	if conn == nil {
		t.Fatalf("the socket was refused with %d", status)
	}
	const initMessage = `{"type": "connection_init", "payload": {"Authorization": %q}}`
	err := conn.Write(t.Context(), websocket.MessageText, fmt.Appendf(nil, initMessage, token))
	var result []byte
	for err == nil && string(result) != `{"type":"connection_ack"}` {
		_, result, err = conn.Read(t.Context())
	}
	if err != nil {
		return nil, websocket.CloseStatus(err)
	}
	return conn, 0
}

func TestACallerMayOpenOnlySoManySockets(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	token, another := shop.Customer().Token(), shop.Customer().Token()
	overPipes(t, shop, func(t *testing.T, p pipes) {
		t.Helper()
		open := func(token string, want websocket.StatusCode) *websocket.Conn {
			conn, code := p.initSocket(t, token)
			if code != want {
				t.Fatalf("closed with %d, want %d", code, want)
			}
			return conn
		}
		first := open(token, 0)
		for range 19 {
			open(token, 0)
		}
		open(token, websocket.StatusTryAgainLater)
		open(another, 0)
		_ = first.CloseNow() // closing a pipe cannot fail
		synctest.Wait()
		open(token, 0)

		// None of those counts against the address. These do, whether or not they send connection_init.
		for range 50 {
			open("not genuine", 0)
			p.socket(t)
		}
		if _, status := p.socket(t); status != http.StatusTooManyRequests {
			t.Errorf("the address's socket 101 got %d", status)
		}
		time.Sleep(20 * time.Second) // the silent ones are hung up on
		open("", 0)
	})
}

func TestAServerHoldsOnlySoManySockets(t *testing.T) {
	t.Parallel()
	// Pipes have no addresses, so all would count as one caller.
	overPipes(t, shoptest.New(t, shoptest.Settings{"LARDER_RATE_LIMITS": "false"}), func(t *testing.T, p pipes) {
		t.Helper()
		opened, status := -1, http.StatusSwitchingProtocols
		for ; status == http.StatusSwitchingProtocols && opened <= 5000; opened++ {
			_, status = p.socket(t)
		}
		if opened != 5000 || status != http.StatusServiceUnavailable {
			t.Errorf("%d sockets were opened, and the next got %d", opened, status)
		}
	})
}

func TestAPersonRunsTwoHundredOperationsOnAllTheirSockets(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	var last *shoptest.Operation
	for range 4 {
		socket := shop.Owner.Socket()
		for range 50 {
			last = socket.Start("subscription { ordersChanged }")
			last.Next().OK()
		}
	}
	fifth := shop.Owner.Socket()
	fifth.Start("{ now }").Next().Refused("TOO_COMPLEX")
	shop.Customer().Socket().Start("{ now }").Next().OK()
	last.Stop()
	shop.WaitUntil("its place is free", func() bool { return fifth.Start("{ now }").Next().Code() == "" })
}
