package server

import (
	"bytes"
	"io"
	"time"

	"github.com/99designs/gqlgen/graphql/handler/transport"
	"github.com/coder/websocket"
)

// messageBytesPerCostUnit is about what takes as long to decode as a simple request takes in all.
const messageBytesPerCostUnit = 4 << 10

type boundedConn interface {
	transport.WebsocketConn
	transport.WebsocketReadLimiter
	transport.WebsocketReadDeadliner
}

// A guardedConn is a WebSocket with limits on how its client sends and reads.
type guardedConn struct {
	boundedConn
	socket *socket
}

// NextReader charges for each message, pings too, and reads slowly from a client who is over their limit.
func (c guardedConn) NextReader() (int, io.Reader, error) {
	kind, reader, err := c.boundedConn.NextReader()
	if err != nil {
		return kind, nil, err
	}
	message, err := io.ReadAll(reader)
	if err != nil {
		return kind, nil, err
	}
	if hasTooManyValues(message) {
		_ = c.WriteClose(int(websocket.StatusMessageTooBig), errTooManyValues.Error()) // it may be closed already
		return kind, nil, errTooManyValues
	}
	capacity := c.socket.sockets.server.capacity
	keys := capacity.bucketsOf(*c.socket.caller.Load(), parsing)
	if capacity.limiter.isOverLimit(keys) {
		time.Sleep(refusalDelay)
	}
	capacity.limiter.charge(keys, 1+int64(len(message))/messageBytesPerCostUnit)
	return kind, bytes.NewReader(message), nil
}

// WriteJSON hangs up on a client that does not read. gqlgen would wait
// for ever, holding the lock that it needs to ping the socket or to close it.
func (c guardedConn) WriteJSON(message any) error {
	hangUp := time.AfterFunc(sendTimeout, func() { _ = c.Close() }) // the write reports it
	defer hangUp.Stop()
	return c.boundedConn.WriteJSON(message)
}
