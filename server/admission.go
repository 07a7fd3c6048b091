package server

import (
	"bufio"
	"io"
	"net/http"
	"strings"

	"github.com/vektah/gqlparser/v2/gqlerror"

	"larder/graph"
	"larder/internal/app"
	"larder/internal/platform/budget"
	"larder/internal/sheets"
	"larder/internal/shop"
)

const (
	// Bodies over smallBody are rare, and grow manyfold when they are parsed, so only a few are let in at once.
	smallBody                = 16 << 10
	maxLargeBodies           = 16
	maxLargeBodiesPerAddress = 4

	// pagePoints is what a page that is made for each request costs, besides its reading.
	pagePoints = 10
)

// largeBodies are counted apart for each kind of sender, so that none can keep out another.
type largeBodies struct{ shoppers, staff, notifications *stock }

func newLargeBodies(s *shares) largeBodies {
	return largeBodies{
		shoppers:      s.newStock(maxLargeBodies, maxLargeBodiesPerAddress),
		staff:         s.newStock(maxLargeBodies, 2*maxLargeBodies), // a shop's staff share one address
		notifications: s.newStock(maxLargeBodies, maxLargeBodiesPerAddress),
	}
}

// ServeHTTP lets a request in as far as its route, if its caller and the server have room for it.
// An operation of the API takes its seat later, when it is known what it asks for.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	caller, conn := s.identify(r), connectionOf(r.Context())
	r = r.WithContext(graph.WithCaller(r.Context(), caller))
	if r.ContentLength != 0 {
		conn.waitFor(s.clientNetwork(caller))
	}
	large := isLarge(r)
	conn.busy()
	defer conn.idle()

	switch path := r.URL.Path; {
	case path == app.NotifyPath:
		s.admitNotification(w, r, large)
	case path == apiPath && large && caller.Token.Role == shop.Staff:
		s.admitLarge(w, r, s.largeBodies.staff)
	case path == apiPath && large:
		s.admitLarge(w, r, s.largeBodies.shoppers)
	case path == apiPath, path == "/healthz", path == "/readyz":
		s.ServeMux.ServeHTTP(w, r)
	case strings.HasPrefix(path, "/trace/"):
		s.admitPage(w, r)
	default:
		s.admitTransfer(w, r)
	}
}

// isLarge waits for the whole of a small body, so that a client who stalls holds no seat that shoppers need.
func isLarge(r *http.Request) bool {
	if r.ContentLength == 0 || r.ContentLength > smallBody {
		return r.ContentLength > 0
	}
	ahead := int(r.ContentLength) + 1
	if r.ContentLength < 0 { // it does not state its length
		ahead = smallBody + 1
	}
	body := bufio.NewReaderSize(r.Body, ahead)
	r.Body = io.NopCloser(body) // net/http closes the original
	_, err := body.Peek(ahead)
	return err == nil
}

func (s *Server) admitLarge(w http.ResponseWriter, r *http.Request, bodies *stock) {
	address := graph.CallerOf(r.Context()).Network()
	if err := bodies.take(address, 1); err != nil {
		s.turnAway(w, r, err)
		return
	}
	defer bodies.give(address, 1)
	s.ServeMux.ServeHTTP(w, r)
}

// admitPage counts a public page that reads the database as browsing.
func (s *Server) admitPage(w http.ResponseWriter, r *http.Request) {
	t, err := s.shares.enter(r.Context(), browsing)
	if err != nil {
		s.turnAway(w, r, err)
		return
	}
	ctx, spent := budget.With(r.Context(), t)
	defer func() {
		t.leave(pagePoints + spent.Cost())
		t.endTurn()
		t.handOver()()
	}()
	s.ServeMux.ServeHTTP(w, r.WithContext(ctx))
}

func (s *Server) admitTransfer(w http.ResponseWriter, r *http.Request) {
	t, err := s.shares.enter(r.Context(), transferring)
	if err != nil {
		s.turnAway(w, r, err)
		return
	}
	defer t.leave(0)
	// An export is staff's, and may rightly go long without a byte.
	if conn := connectionOf(r.Context()); conn != nil && !strings.HasPrefix(r.URL.Path, sheets.LinkPath) {
		progress, done := s.transfers.add(conn)
		defer done()
		w, r.Body = progressWriter{w, progress}, progressReader{r.Body, progress}
	}
	s.ServeMux.ServeHTTP(w, r)
}

// admitNotification gives WeChat seats of its own, which no crowd of shoppers can fill.
// It has no rate, since one of WeChat's addresses may bring all the payments of a rush.
func (s *Server) admitNotification(w http.ResponseWriter, r *http.Request, large bool) {
	room, caller := s.notifications, graph.CallerOf(r.Context())
	if large {
		room = s.largeBodies.notifications
	}
	if err := room.take(caller.Network(), 1); err != nil {
		s.shares.slowDown(r.Context(), caller)
		w.Header().Set("Connection", "close")
		refuseNotification(w, http.StatusServiceUnavailable, refusalFor(caller, err).Message)
		return
	}
	answer := &statusWriter{ResponseWriter: w}
	defer func() {
		room.give(caller.Network(), 1)
		if answer.status == http.StatusUnauthorized { // a forger waits without a seat
			s.shares.slowDown(r.Context(), caller)
		}
	}()
	s.ServeMux.ServeHTTP(answer, r)
}

type statusWriter struct {
	http.ResponseWriter
	status int
}

func (w *statusWriter) WriteHeader(status int) {
	w.status = status
	w.ResponseWriter.WriteHeader(status)
}

// turnAway answers a request that has not been read with errOverShare or errBusy.
func (s *Server) turnAway(w http.ResponseWriter, r *http.Request, err error) {
	caller := graph.CallerOf(r.Context())
	s.shares.slowDown(r.Context(), caller)
	w.Header().Set("Content-Type", plainJSON+"; charset=utf-8")
	w.Header().Set("Cache-Control", "no-store")
	if r.ContentLength != 0 {
		w.Header().Set("Connection", "close") // or net/http would wait for the body before it answers
	}
	writeRefusal(w, gqlerror.List{refusalFor(caller, err)})
}
