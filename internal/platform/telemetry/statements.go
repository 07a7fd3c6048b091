package telemetry

import (
	"context"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/multitracer"
	"go.opentelemetry.io/otel/trace"
)

// Statements returns what gives each SQL statement a span, as well as showing it to other, which may be nil.
func (t *Tracer) Statements(other pgx.QueryTracer) pgx.QueryTracer {
	switch {
	case t == nil:
		return other
	case other == nil:
		return statements{}
	default:
		return multitracer.New(statements{}, other)
	}
}

type (
	statements   struct{}
	statementKey struct{}
)

func (statements) TraceQueryStart(ctx context.Context, _ *pgx.Conn, query pgx.TraceQueryStartData) context.Context {
	// This leaves the name that sqlc knows it by, or else its first word, such as "commit".
	name, _, _ := strings.Cut(strings.TrimPrefix(query.SQL, "-- name: "), " ")
	return context.WithValue(ctx, statementKey{}, Step(ctx, name, trace.SpanKindClient))
}

func (statements) TraceQueryEnd(ctx context.Context, _ *pgx.Conn, result pgx.TraceQueryEndData) {
	span := ctx.Value(statementKey{}).(trace.Span)
	if result.Err != nil {
		Conclude(span, "failed", true)
	}
	span.End()
}
