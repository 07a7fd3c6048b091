package server

import (
	"context"
	"errors"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/handler/transport"
	"github.com/coder/websocket"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/vektah/gqlparser/v2/gqlerror"
	"go.opentelemetry.io/otel/trace"

	"larder/graph"
	"larder/internal/shop"
)

const (
	initTimeout  = 10 * time.Second
	sendTimeout  = 10 * time.Second
	pingInterval = 25 * time.Second
	// socketLife bounds a socket without a token. One with a token ends with it.
	socketLife = 15 * time.Minute

	maxSockets       = 5000
	maxPersonSockets = 20
	// Many people may share an address, and each socket is its address's until it shows a token.
	maxAddressSockets = 100
	// All the customers at one address together may have maxCrowdSockets.
	maxCrowdSockets     = 1000
	maxSocketOperations = 50
	maxCallerOperations = 200

	// maxMessage is for all but staff, whose forms can be longer.
	maxMessage = 64 << 10
)

var errTooManySockets = errors.New("too many sockets are open")

var openSockets = promauto.NewGauge(prometheus.GaugeOpts{Name: "larder_sockets", Help: "WebSockets that are open."})

// sockets is GraphQL over WebSockets: gqlgen's transport, with bounds on what a caller may keep open.
type sockets struct {
	server *Server

	all, byCaller, byCrowd, operations quota
}

func (*sockets) Supports(r *http.Request) bool { return transport.Websocket{}.Supports(r) }

func (t *sockets) Do(w http.ResponseWriter, r *http.Request, exec graphql.GraphExecutor) {
	trace.SpanFromContext(r.Context()).End() // each operation will have a trace of its own
	caller := graph.CallerOf(r.Context())
	refuse := func(status int, code string) {
		t.server.shares.slowDown(r.Context(), caller)
		w.Header().Set("Content-Type", plainJSON)
		badRequest{status, code, errTooManySockets.Error()}.write(w)
	}
	if !t.all.take("", maxSockets) {
		refuse(http.StatusServiceUnavailable, "UNAVAILABLE")
		return
	}
	defer t.all.give("")
	s := &socket{sockets: t, holder: caller.Network()}
	s.caller.Store(&caller)
	if !t.byCaller.take(s.holder, t.perCaller(maxAddressSockets)) {
		refuse(http.StatusTooManyRequests, "RATE_LIMITED")
		return
	}
	defer s.leave()
	if s.accept(w, r) != nil {
		t.server.shares.slowDown(r.Context(), caller)
		return
	}
	openSockets.Inc()
	defer openSockets.Dec()

	transport.Websocket{
		Implementation:        s,
		InitFunc:              s.greet,
		InitTimeout:           initTimeout,
		PingPongInterval:      pingInterval,
		KeepAlivePingInterval: pingInterval,
		PayloadReadLimit:      new(int64(maxMessage)),
	}.Do(w, r, sharedExecutor{GraphExecutor: exec, server: t.server, copies: 3})
}

// perCaller lifts a caller's limit along with the rate limits, for load tests.
func (t *sockets) perCaller(limit int) int {
	if t.server.app.Settings.RateLimits {
		return limit
	}
	return maxSockets * maxSocketOperations
}

// A socket is one WebSocket.
type socket struct {
	sockets *sockets
	// holder is the address or the person against whom it counts.
	holder string
	// crowd is the address of a customer's socket.
	crowd      string
	caller     atomic.Pointer[graph.Caller]
	conn       boundedConn
	greeted    bool
	operations quota
}

type socketKey struct{}

// accept answers the handshake. gqlgen would log each bad one, with its headers.
func (s *socket) accept(w http.ResponseWriter, r *http.Request) error {
	// No cookie is ever believed, so another origin gains nothing by connecting.
	upgrader := transport.CoderWebsocketImplementation{AcceptOptions: websocket.AcceptOptions{InsecureSkipVerify: true}}
	conn, err := upgrader.Accept(w, r, transport.WebsocketAcceptOptions{Subprotocols: []string{"graphql-ws", "graphql-transport-ws"}})
	if err != nil {
		return err
	}
	s.conn = guardedConn{conn.(boundedConn), s}
	return nil
}

// Accept hands gqlgen the connection that accept has made.
func (s *socket) Accept(http.ResponseWriter, *http.Request, transport.WebsocketAcceptOptions) (transport.WebsocketConn, error) {
	return s.conn, nil
}

// greet reads the token of a connection_init. Each operation still checks
// its session and its limits, just as it would over HTTP.
func (s *socket) greet(ctx context.Context, init transport.InitPayload) (context.Context, *transport.InitPayload, error) {
	t, server := s.sockets, s.sockets.server
	caller, life := graph.CallerOf(ctx), socketLife
	if authorization := init.Authorization(); authorization != "" {
		caller.Bearer, caller.Token = server.readToken(authorization)
	}
	if caller.Token.Role != "" {
		person := caller.Token.UserID.String()
		if !t.byCaller.take(person, t.perCaller(maxPersonSockets)) {
			return transport.WithWebsocketCloseCode(ctx, int(websocket.StatusTryAgainLater)), nil, errTooManySockets
		}
		t.byCaller.give(s.holder)
		s.holder, life = person, caller.Token.ExpiresAt.Sub(server.app.Now())
	}
	switch caller.Token.Role {
	case shop.Customer:
		if !t.byCrowd.take(caller.Network(), t.perCaller(maxCrowdSockets)) {
			return transport.WithWebsocketCloseCode(ctx, int(websocket.StatusTryAgainLater)), nil, errTooManySockets
		}
		s.crowd = caller.Network()
	case shop.Staff:
		s.conn.SetReadLimit(maxBody)
	default:
	}
	s.greeted = true
	s.caller.Store(&caller)
	clear(init) // the socket would keep it for life

	// The request's context, and with it this one, ends when the socket does.
	ctx, cancel := context.WithTimeout(context.WithValue(graph.WithCaller(ctx, caller), socketKey{}, s), life)
	forget := context.AfterFunc(server.stopping, cancel)
	context.AfterFunc(ctx, func() { forget() })
	return ctx, nil, nil
}

func (s *socket) leave() {
	s.sockets.byCaller.give(s.holder)
	if s.crowd != "" {
		s.sockets.byCrowd.give(s.crowd)
	}
	if s.conn != nil && !s.greeted {
		// gqlgen walks away from a connection_init whose payload is no object.
		_ = s.conn.WriteClose(transport.WebsocketCloseProtocolError, "bad connection_init") // it may be closed already
	}
}

func (*sockets) ExtensionName() string                   { return "Sockets" }
func (*sockets) Validate(graphql.ExecutableSchema) error { return nil }

// InterceptOperation makes each operation on a socket a request of its own, if there is room for it.
func (t *sockets) InterceptOperation(ctx context.Context, next graphql.OperationHandler) graphql.ResponseHandler {
	s, onSocket := ctx.Value(socketKey{}).(*socket)
	if !onSocket {
		return next(ctx)
	}
	if !s.operations.take("", maxSocketOperations) {
		return refuseOperation("too many operations are open on this socket")
	}
	context.AfterFunc(ctx, func() { s.operations.give("") })
	if !t.operations.take(s.holder, t.perCaller(maxCallerOperations)) {
		return refuseOperation("too many operations are open on your sockets")
	}
	ctx, span := t.server.app.Tracer.Begin(ctx, "subscription") // any other is renamed when it is answered
	context.AfterFunc(ctx, func() {
		span.End()
		t.operations.give(s.holder)
	})
	return next(ctx)
}

func refuseOperation(message string) graphql.ResponseHandler {
	return graphql.OneShot(&graphql.Response{Errors: gqlerror.List{{Message: message, Extensions: map[string]any{"code": "TOO_COMPLEX"}}}})
}
