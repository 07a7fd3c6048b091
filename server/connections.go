package server

import (
	"container/list"
	"context"
	"net"
	"net/http"
	"sync"
)

const (
	maxWaitingConnections           = 10_000
	maxWaitingConnectionsPerAddress = 500
)

// waitingConnections bounds the connections on which the server waits for the client: those that
// are idle, or slow to send a request or to read its answer. Past a limit the one that has waited
// longest is closed. Refusing the newest would let one caller lock out all who share their address.
type waitingConnections struct {
	// limitsAddresses is false if rate limits are off.
	limitsAddresses bool

	mu        sync.Mutex
	all       list.List
	byAddress map[string]*list.List
	known     map[net.Conn]*connection
}

// A connection is one client's, or a proxy's. A nil *connection is one that nobody counts.
type connection struct {
	net.Conn
	waiting *waitingConnections
	// peer is the address that it counts against between requests; empty for a proxy.
	peer string

	address          string
	inAll, inAddress *list.Element
	gone             bool
}

type connectionKey struct{}

func connectionOf(ctx context.Context) *connection {
	c, _ := ctx.Value(connectionKey{}).(*connection)
	return c
}

// watch counts the connections of an HTTP server. peerOf returns what one counts against.
func (ws *waitingConnections) watch(server *http.Server, peerOf func(net.Conn) string) {
	ws.byAddress, ws.known = map[string]*list.List{}, map[net.Conn]*connection{}
	server.ConnContext = func(ctx context.Context, conn net.Conn) context.Context {
		c := &connection{Conn: conn, waiting: ws, peer: peerOf(conn)}
		ws.mu.Lock()
		ws.known[conn] = c
		ws.mu.Unlock()
		c.idle()
		return context.WithValue(ctx, connectionKey{}, c)
	}
	server.ConnState = func(conn net.Conn, state http.ConnState) {
		if state != http.StateClosed && state != http.StateHijacked {
			return
		}
		ws.mu.Lock()
		defer ws.mu.Unlock()
		if c := ws.known[conn]; c != nil {
			ws.drop(c)
		}
	}
}

// idle says that the server waits for the connection's next request.
func (c *connection) idle() {
	if c != nil {
		c.waitFor(c.peer)
	}
}

// waitFor says that the server waits for the client at an address, which is empty if it is not known.
func (c *connection) waitFor(address string) {
	if c == nil {
		return
	}
	if oldest := c.waiting.add(c, address); oldest != nil {
		_ = oldest.Close() // its own goroutine notices
	}
}

// busy says that the client waits for the server.
func (c *connection) busy() {
	if c != nil {
		c.waiting.mu.Lock()
		defer c.waiting.mu.Unlock()
		c.waiting.remove(c)
	}
}

// add puts c at the back of the waiting connections. If that passes a limit, it returns the one to close.
func (ws *waitingConnections) add(c *connection, address string) (oldest *connection) {
	ws.mu.Lock()
	defer ws.mu.Unlock()
	if c.gone {
		return nil
	}
	ws.remove(c)
	c.inAll = ws.all.PushBack(c)
	if address != "" && ws.limitsAddresses {
		same := ws.byAddress[address]
		if same == nil {
			same = list.New()
			ws.byAddress[address] = same
		}
		c.address, c.inAddress = address, same.PushBack(c)
		if same.Len() > maxWaitingConnectionsPerAddress {
			return ws.drop(same.Front().Value.(*connection))
		}
	}
	if ws.all.Len() > maxWaitingConnections {
		return ws.drop(ws.all.Front().Value.(*connection))
	}
	return nil
}

func (ws *waitingConnections) remove(c *connection) {
	if c.inAll != nil {
		ws.all.Remove(c.inAll)
	}
	if c.inAddress != nil {
		same := ws.byAddress[c.address]
		same.Remove(c.inAddress)
		if same.Len() == 0 {
			delete(ws.byAddress, c.address)
		}
	}
	c.inAll, c.inAddress = nil, nil
}

// drop stops counting c for good, and returns it.
func (ws *waitingConnections) drop(c *connection) *connection {
	ws.remove(c)
	delete(ws.known, c.Conn)
	c.gone = true
	return c
}
