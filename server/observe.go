package server

import (
	"context"
	"net/http"

	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/trace"

	"larder/internal/platform/telemetry"
)

// observed gives each of a route's requests an id, and a trace under the route's name.
func (s *Server) observed(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		ctx, span := s.app.Tracer.Begin(r.Context(), r.Pattern)
		defer span.End()
		if span.IsRecording() {
			// The caller's trace is only linked to, or callers could choose the ids in the audit log.
			theirs := propagation.TraceContext{}.Extract(context.Background(), propagation.HeaderCarrier(r.Header))
			span.AddLink(trace.LinkFromContext(theirs))
		}
		w.Header().Set("X-Request-Id", telemetry.RequestID(ctx))
		next(w, r.WithContext(ctx))
	}
}
