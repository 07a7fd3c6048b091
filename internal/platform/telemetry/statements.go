package telemetry

import (
	"context"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/multitracer"
	"go.opentelemetry.io/otel/trace"

	"larder/internal/platform/rows"
)

// Statements returns a query tracer that gives each SQL statement a span, and also calls other, which may be nil.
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
	statements struct{}
	spansKey   struct{}
)

func statementSpan(ctx context.Context, sql string) trace.Span {
	// This leaves the name that sqlc knows it by, or else its first word, such as "commit".
	name, _, _ := strings.Cut(strings.TrimPrefix(sql, "-- name: "), " ")
	return StartSpan(ctx, name, trace.SpanKindClient)
}

// endNext ends the first of the spans in ctx that is still open.
func endNext(ctx context.Context, err error) {
	open := ctx.Value(spansKey{}).(*[]trace.Span)
	if len(*open) == 0 {
		return
	}
	span := (*open)[0]
	*open = (*open)[1:]
	if err != nil {
		SetOutcome(span, "failed", true)
	}
	span.End()
}

func (statements) TraceQueryStart(ctx context.Context, _ *pgx.Conn, query pgx.TraceQueryStartData) context.Context {
	return context.WithValue(ctx, spansKey{}, &[]trace.Span{statementSpan(ctx, query.SQL)})
}

func (statements) TraceQueryEnd(ctx context.Context, _ *pgx.Conn, result pgx.TraceQueryEndData) {
	endNext(ctx, result.Err)
}

// TraceBatchStart starts the spans of all statements that are sent together. Each ends with its result.
func (statements) TraceBatchStart(ctx context.Context, _ *pgx.Conn, sent pgx.TraceBatchStartData) context.Context {
	spans := rows.Map(sent.Batch.QueuedQueries, func(query *pgx.QueuedQuery) trace.Span {
		return statementSpan(ctx, query.SQL)
	})
	return context.WithValue(ctx, spansKey{}, &spans)
}

func (statements) TraceBatchQuery(ctx context.Context, _ *pgx.Conn, result pgx.TraceBatchQueryData) {
	endNext(ctx, result.Err)
}

func (statements) TraceBatchEnd(ctx context.Context, _ *pgx.Conn, result pgx.TraceBatchEndData) {
	for range *ctx.Value(spansKey{}).(*[]trace.Span) {
		endNext(ctx, result.Err)
	}
}
