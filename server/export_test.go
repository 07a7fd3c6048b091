package server

import (
	"context"
	"net"
)

// ServeAlone is [Server.Serve] without what runs beside it and talks to PostgreSQL.
func (s *Server) ServeAlone(ctx context.Context, listener net.Listener) error {
	return s.serve(ctx, listener)
}
