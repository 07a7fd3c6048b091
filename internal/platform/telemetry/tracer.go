package telemetry

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace"
	"go.opentelemetry.io/otel/sdk/resource"
	sdk "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/trace"
)

const (
	scope        = "larder"
	flushTimeout = 3 * time.Second
)

// noSpan records nothing.
var noSpan = trace.SpanFromContext(context.Background())

// Config says where traces go.
type Config struct {
	// URL is that of an OTLP/HTTP collector, without /v1/traces. Empty turns tracing off.
	URL string
	// Share is the part of all requests that is traced, from 0 to 1.
	Share float64
}

// A Tracer starts traces and continues them. A nil *Tracer only hands out the ids.
type Tracer struct {
	provider *sdk.TracerProvider
	spans    trace.Tracer
}

// Open returns a tracer that sends its spans in the background, and drops
// those for which the collector is too slow. Without a URL it is nil.
func Open(ctx context.Context, c Config, log *slog.Logger) (*Tracer, error) {
	if c.URL == "" {
		return nil, nil
	}
	exporter, exporterErr := otlptrace.New(ctx, &collector{url: c.URL + "/v1/traces", log: log})
	process, processErr := resource.New(ctx,
		resource.WithAttributes(attribute.String("service.name", scope)),
		resource.WithHost(),
		resource.WithProcessPID(),
	)
	if err := errors.Join(exporterErr, processErr); err != nil {
		return nil, fmt.Errorf("set up tracing: %w", err)
	}
	provider := sdk.NewTracerProvider(
		sdk.WithBatcher(exporter),
		sdk.WithResource(process),
		sdk.WithIDGenerator(spanIDs{}),
		sdk.WithSampler(sdk.TraceIDRatioBased(c.Share)),
	)
	return &Tracer{provider, provider.Tracer(scope)}, nil
}

// Close sends the spans that are still waiting.
func (t *Tracer) Close() {
	if t != nil {
		ctx, cancel := context.WithTimeout(context.Background(), flushTimeout)
		defer cancel()
		_ = t.provider.Shutdown(ctx) // no trace is worth a slower stop
	}
}

// Begin starts a request, under a new id.
func (t *Tracer) Begin(ctx context.Context, name string) (context.Context, trace.Span) {
	return t.begin(ctx, name, trace.SpanKindServer)
}

// Resume starts work that an earlier request left behind, under that one's id.
// Without an id it is a request of its own.
func (t *Tracer) Resume(ctx context.Context, requestID, name string) (context.Context, trace.Span) {
	id, err := trace.TraceIDFromHex(requestID)
	if err != nil {
		return t.begin(ctx, name, trace.SpanKindConsumer)
	}
	ctx = withRequestID(ctx, requestID)
	if t == nil {
		return ctx, noSpan
	}
	parent := trace.NewSpanContext(trace.SpanContextConfig{TraceID: id, SpanID: firstSpanID(id)})
	ctx = trace.ContextWithRemoteSpanContext(ctx, parent)
	return t.spans.Start(ctx, name, trace.WithSpanKind(trace.SpanKindConsumer))
}

func (t *Tracer) begin(ctx context.Context, name string, kind trace.SpanKind) (context.Context, trace.Span) {
	ctx = withRequestID(ctx, newTraceID().String())
	if t == nil {
		return ctx, noSpan
	}
	return t.spans.Start(ctx, name, trace.WithNewRoot(), trace.WithSpanKind(kind))
}

// StartSpan starts a span below that of ctx. Where nothing is traced it costs nothing.
func StartSpan(ctx context.Context, name string, kind trace.SpanKind) trace.Span {
	parent := trace.SpanFromContext(ctx)
	if !parent.IsRecording() {
		return noSpan
	}
	_, span := parent.TracerProvider().Tracer(scope).Start(ctx, name, trace.WithSpanKind(kind))
	return span
}

// SetOutcome records how a span's work ended, in a word from a closed list.
func SetOutcome(span trace.Span, outcome string, failed bool) {
	if !span.IsRecording() {
		return
	}
	span.SetAttributes(attribute.String("larder.outcome", outcome))
	if failed {
		span.SetStatus(codes.Error, outcome)
	}
}
