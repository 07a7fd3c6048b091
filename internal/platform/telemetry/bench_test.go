package telemetry_test

import (
	"testing"
	"time"

	"go.opentelemetry.io/otel/trace"

	"larder/internal/platform/telemetry"
)

var meter = telemetry.NewMeter("benchmark", "name", "Runs of the benchmark.")

// BenchmarkUntracedRequest is what a request pays here while tracing is off.
func BenchmarkUntracedRequest(b *testing.B) {
	var off *telemetry.Tracer
	b.ReportAllocs()
	for b.Loop() {
		started := time.Now()
		ctx, span := off.Begin(b.Context(), "request")
		telemetry.StartSpan(ctx, "step", trace.SpanKindInternal).End()
		meter.Record("request", telemetry.OK, started)
		telemetry.SetOutcome(span, telemetry.OK, false)
		span.End()
	}
}
