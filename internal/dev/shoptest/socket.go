package shoptest

import (
	"context"
	"net/http"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/tidwall/gjson"
)

// A Socket speaks graphql-transport-ws as one person.
type Socket struct {
	shop *Shop
	conn *websocket.Conn
	// unread holds the messages that came while another operation's were awaited.
	unread map[string][]gjson.Result
}

// Socket opens a WebSocket with the client's token.
func (c *Client) Socket() *Socket {
	t := c.shop.t
	t.Helper()
	options := &websocket.DialOptions{
		Subprotocols: []string{"graphql-transport-ws"},
		HTTPHeader:   http.Header{"X-Forwarded-For": {c.Address}},
	}
	//nolint:bodyclose // the connection takes the body over
	conn, _, err := websocket.Dial(t.Context(), c.server.URL+"/graphql", options)
	c.shop.Must(err)
	t.Cleanup(func() { _ = conn.CloseNow() }) // the server may have closed it first

	s := &Socket{shop: c.shop, conn: conn, unread: map[string][]gjson.Result{}}
	payload := Object{}
	if token := c.Token(); token != "" {
		payload["Authorization"] = "Bearer " + token
	}
	s.write(Object{"type": "connection_init", "payload": payload})
	if ack := s.read(""); ack.Get("type").String() != "connection_ack" {
		t.Fatalf("connection_init gave %s", ack)
	}
	return s
}

func (s *Socket) write(message Object) {
	s.shop.t.Helper()
	s.shop.Must(wsjson.Write(s.shop.t.Context(), s.conn, message))
}

func (s *Socket) read(id string) gjson.Result {
	s.shop.t.Helper()
	ctx, cancel := context.WithTimeout(s.shop.t.Context(), time.Minute)
	defer cancel()
	for len(s.unread[id]) == 0 {
		_, text, err := s.conn.Read(ctx)
		s.shop.Must(err)
		if message := gjson.ParseBytes(text); message.Get("type").String() == "ping" {
			s.write(Object{"type": "pong"})
		} else {
			of := message.Get("id").String()
			s.unread[of] = append(s.unread[of], message)
		}
	}
	message := s.unread[id][0]
	s.unread[id] = s.unread[id][1:]
	return message
}

// An Operation runs on a socket.
type Operation struct {
	socket       *Socket
	id, document string
}

// Start starts an operation. Each ? in the document stands for one of args.
func (s *Socket) Start(document string, args ...any) *Operation {
	s.shop.t.Helper()
	o := &Operation{socket: s, id: s.shop.Unique("operation"), document: Fill(document, args...)}
	s.write(Object{"type": "subscribe", "id": o.id, "payload": Object{"query": o.document}})
	return o
}

// Next waits for the operation's next result or error. If it has ended instead, the response is empty.
func (o *Operation) Next() Response {
	t := o.socket.shop.t
	t.Helper()
	whole := o.socket.read(o.id).Get("payload")
	if whole.IsArray() {
		whole = gjson.Parse(`{"errors": ` + whole.Raw + "}")
	}
	return Response{Result: whole.Get("data.*"), Body: whole, t: t, document: o.document}
}

// Stop tells the server that the operation is no longer wanted.
func (o *Operation) Stop() {
	o.socket.shop.t.Helper()
	o.socket.write(Object{"type": "complete", "id": o.id})
}
