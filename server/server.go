// Package server is the shop's HTTP side: the API, WeChat's callbacks, files, the pages, health and metrics.
package server

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"larder/graph"
	"larder/internal/app"
	"larder/internal/ops/probe"
	"larder/internal/platform/pg"
	"larder/internal/sheets"
	"larder/internal/shop/auth"
	"larder/internal/shop/order"
	"larder/web"
)

const (
	apiPath = "/graphql"

	maxBody      = 1 << 20
	maxSheetBody = probe.MaxBody

	readTimeout  = 30 * time.Second
	writeTimeout = time.Minute
	readyTimeout = 2 * time.Second
	drainTimeout = 10 * time.Second
)

// A Server answers HTTP for one app. More routes may be added until it serves.
type Server struct {
	*http.ServeMux
	app    *app.App
	orders *pg.Listener
	access *pg.Listener

	fileOrigins web.FileOrigins

	capacity                     *capacity
	largeBodies                  largeBodies
	notifications, subscriptions *resourcePool
	transfers                    *transfers

	// stopping ends when the server starts to drain. WebSockets, which never drain by themselves, end with it.
	stopping context.Context
	stop     context.CancelFunc
}

// New returns a server with all of its routes.
func New(a *app.App) (*Server, error) {
	s := &Server{
		ServeMux: http.NewServeMux(),
		app:      a,
		orders:   pg.NewListener(order.Channel),
		access:   pg.NewListener(auth.Channel),
	}
	s.fileOrigins = fileOrigins(a)
	s.capacity = newCapacity(a)
	s.largeBodies = newLargeBodies(s.capacity)
	s.notifications = s.capacity.newResourcePool(a.Settings.MaxRequests, max(1, a.Settings.MaxRequests/4))
	s.subscriptions = s.capacity.newResourcePool(subscriptionsBytes, subscriptionsBytesPerAddress)
	s.transfers = newTransfers(a.Settings.MaxRequests)
	s.stopping, s.stop = context.WithCancel(context.Background())

	api, err := graph.New(a, s.orders, s.access)
	if err != nil {
		return nil, err
	}
	websockets := &sockets{server: s}
	api.AddTransport(websockets)
	api.AddTransport(httpTransport{s})
	api.Use(websockets)

	s.HandleFunc(apiPath, s.observed(oneSheetAtATime(api.ServeHTTP)))
	s.HandleFunc("POST "+app.NotifyPath, s.observed(s.handleNotification))
	s.routePush()
	s.HandleFunc("POST "+probe.Path, s.answerProbe)
	s.routeFiles()
	s.HandleFunc("GET /trace/{batchNo}", s.observed(s.tracePage))
	s.HandleFunc("GET /trace/{batchNo}/qr.png", s.observed(s.traceQRCode))
	s.HandleFunc("GET "+sheets.LinkPath+"{name}", s.observed(s.export))
	s.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { w.Write([]byte("ok\n")) })
	s.HandleFunc("GET /readyz", s.ready)
	s.routePages()
	return s, nil
}

// ready needs only a PostgreSQL that takes writes, and agrees on the time:
// the shop sells without Valkey or storage, and browses without WeChat.
func (s *Server) ready(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), readyTimeout)
	defer cancel()
	writeErr := s.app.Database.Writable(ctx)
	clockErr := s.app.Database.CheckClock(ctx)
	switch err := cmp.Or(writeErr, clockErr); {
	case errors.Is(err, pg.ErrClock):
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
	case errors.Is(err, pg.ErrNotWritable):
		http.Error(w, "the database is read-only, or its disk is full", http.StatusServiceUnavailable)
	case err != nil:
		http.Error(w, "the database does not answer", http.StatusServiceUnavailable)
	default:
		w.Write([]byte("ok\n"))
	}
}

// Serve answers on listener until ctx ends, and then lets the requests in flight finish.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	var listening sync.WaitGroup
	defer listening.Wait()
	defer s.stop()
	context.AfterFunc(ctx, s.stop)
	listening.Go(func() { s.app.Database.Listen(s.stopping, s.orders, s.access) })
	listening.Go(func() { s.app.Search.KeepReady(s.stopping) })
	return s.serve(ctx, listener)
}

func (s *Server) serve(ctx context.Context, listener net.Listener) error {
	server := newHTTPServer(s, s.app.Log)
	waiting := &waitingConnections{limitsAddresses: s.app.Settings.RateLimits}
	waiting.watch(server, s.peerNetwork)
	return serve(ctx, listener, server, s.app.Log)
}

func newHTTPServer(handler http.Handler, log *slog.Logger) *http.Server {
	return &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       readTimeout,
		WriteTimeout:      writeTimeout,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    64 << 10,
		ErrorLog:          slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}
}

func serve(ctx context.Context, listener net.Listener, server *http.Server, log *slog.Logger) error {
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	draining, cancel := context.WithTimeout(context.WithoutCancel(ctx), drainTimeout)
	defer cancel()
	if err := server.Shutdown(draining); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	log.Warn("cutting off the requests that have not finished")
	return server.Close()
}
