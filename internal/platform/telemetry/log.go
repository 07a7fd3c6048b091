package telemetry

import (
	"context"
	"log/slog"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/trace"
)

var loggedErrors = promauto.NewCounter(prometheus.CounterOpts{
	Name: "larder_logged_errors_total",
	Help: "Lines logged at the level of an error.",
})

// Logger returns a log whose lines carry the ids of their context. The
// message of a warning or an error, without its details, also goes on the span.
// One place in the code writes only so many of those in a minute, since anonymous callers can cause some at will.
func Logger(log *slog.Logger) *slog.Logger {
	return slog.New(logHandler{Handler: log.Handler(), throttle: new(throttle)})
}

type logHandler struct {
	slog.Handler
	throttle *throttle
}

func (h logHandler) Handle(ctx context.Context, r slog.Record) error {
	r = r.Clone()
	if id := RequestID(ctx); id != "" {
		r.AddAttrs(slog.String("request_id", id))
	}
	span := trace.SpanFromContext(ctx)
	if ids := span.SpanContext(); ids.IsSampled() {
		r.AddAttrs(slog.String("trace_id", ids.TraceID().String()), slog.String("span_id", ids.SpanID().String()))
	}
	if r.Level >= slog.LevelWarn {
		span.AddEvent(r.Message)
	}
	if r.Level >= slog.LevelError {
		span.SetStatus(codes.Error, r.Message)
		loggedErrors.Inc()
	}
	if r.Level >= slog.LevelWarn {
		allowed := h.throttle.allow(&r)
		if !allowed {
			return nil
		}
	}
	return h.Handler.Handle(ctx, r)
}

func (h logHandler) WithAttrs(attrs []slog.Attr) slog.Handler {
	return logHandler{h.Handler.WithAttrs(attrs), h.throttle}
}

func (h logHandler) WithGroup(name string) slog.Handler {
	return logHandler{h.Handler.WithGroup(name), h.throttle}
}
