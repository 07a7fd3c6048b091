package worker

import (
	"context"
	"time"

	"larder/internal/platform/telemetry"
	"larder/internal/shop"
)

var jobMeter = telemetry.NewMeter("job", "kind", "Attempts at events, payments, refunds and shipping reports.")

// observe runs a job as a part of the request that caused it, and counts it. The work logs its own failure.
func observe(ctx context.Context, env *shop.Env, kind, requestID string, work func(context.Context) error) {
	ctx, span := env.Tracer.Resume(ctx, requestID, kind)
	defer span.End()
	started := time.Now()
	outcome := telemetry.OK
	if err := work(ctx); err != nil {
		outcome = "failed"
	}
	jobMeter.Record(kind, outcome, started)
	telemetry.SetOutcome(span, outcome, outcome != telemetry.OK)
}
