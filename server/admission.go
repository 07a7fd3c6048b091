package server

import (
	"bufio"
	"io"
	"net/http"
	"strings"
	"sync/atomic"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"larder/internal/shop"
)

const (
	// Bodies over smallBody are rare, and grow manyfold when they are parsed, so only a few are let in at once.
	smallBody      = 16 << 10
	maxLargeBodies = 16
)

var shedRequests = promauto.NewCounter(prometheus.CounterOpts{
	Name: "larder_shed_requests_total", Help: "Requests turned away because too many were in hand.",
})

// A room holds a limited number of requests. There is no queue at its door:
// those inside already queue for the database, and one more would only wait longer.
type room struct {
	seats int64
	taken atomic.Int64
}

// serve runs next if there is a seat, and reports whether there was.
func (m *room) serve(w http.ResponseWriter, r *http.Request, next http.Handler) bool {
	if m.taken.Add(1) > m.seats {
		m.taken.Add(-1)
		shedRequests.Inc()
		return false
	}
	defer m.taken.Add(-1)
	next.ServeHTTP(w, r)
	return true
}

// admit turns a request to the API away, unparsed, if the server has too many in hand.
// WebSockets stay for long and mostly idle, and have limits of their own.
func (s *Server) admit(next http.Handler) http.Handler {
	small, large, sheets := &room{seats: int64(s.app.Settings.MaxRequests)}, &room{seats: maxLargeBodies}, &room{seats: maxLargeBodies}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodGet && strings.EqualFold(r.Header.Get("Upgrade"), "websocket") {
			next.ServeHTTP(w, r)
			return
		}
		m := small
		if isLarge(r) {
			m = large
			if _, token := s.readToken(r.Header.Get("Authorization")); token.Role == shop.Staff {
				m = sheets
			}
		}
		if !m.serve(w, r, next) {
			message := "现在人太多，请稍后再试"
			if prefersEnglish(r.Header.Get("Accept-Language")) {
				message = "The shop is too busy at the moment. Please try again."
			}
			w.Header().Set("Content-Type", plainJSON+"; charset=utf-8")
			w.Header().Set("Retry-After", "1")
			if m != small {
				w.Header().Set("Connection", "close") // or net/http would wait for the body before it answers
			}
			badRequest{http.StatusServiceUnavailable, "UNAVAILABLE", message}.write(w)
		}
	})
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

// admitNotifications gives WeChat a room of its own, which no crowd of shoppers can fill.
func (s *Server) admitNotifications(next http.HandlerFunc) http.HandlerFunc {
	small, large := &room{seats: int64(s.app.Settings.MaxRequests)}, &room{seats: maxLargeBodies}
	return func(w http.ResponseWriter, r *http.Request) {
		m := small
		if isLarge(r) {
			m = large
		}
		if !m.serve(w, r, next) {
			refuseNotification(w, http.StatusServiceUnavailable, "please try again")
		}
	}
}
