package telemetry

import (
	"context"
	"errors"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"go.opentelemetry.io/otel/trace"
)

// OK is the outcome of work that went well.
const OK = "ok"

var buckets = []float64{0.001, 0.005, 0.025, 0.1, 0.25, 1, 2.5, 10}

// A Meter counts one sort of work by its name and outcome, and times it by its name.
// Each name and outcome is kept for good, so none may come from outside the program.
type Meter struct {
	count   *prometheus.CounterVec
	seconds *prometheus.HistogramVec
}

// NewMeter registers larder_<subject>s_total and larder_<subject>_seconds, with names under label.
func NewMeter(subject, label, help string) Meter {
	count := prometheus.CounterOpts{Name: "larder_" + subject + "s_total", Help: help}
	seconds := prometheus.HistogramOpts{Name: "larder_" + subject + "_seconds", Help: help, Buckets: buckets}
	return Meter{
		count:   promauto.NewCounterVec(count, []string{label, "outcome"}),
		seconds: promauto.NewHistogramVec(seconds, []string{label}),
	}
}

// Record adds a piece of work that has just ended.
func (m Meter) Record(name, outcome string, started time.Time) {
	m.count.WithLabelValues(name, outcome).Inc()
	m.seconds.WithLabelValues(name).Observe(time.Since(started).Seconds())
}

var wechatCalls = NewMeter("wechat_call", "endpoint", "Calls to WeChat and WeChat Pay.")

// A Call measures and traces one call to WeChat.
type Call struct {
	endpoint string
	started  time.Time
	span     trace.Span
}

// StartCall starts a call to an endpoint, which is a path without its query or any number.
func StartCall(ctx context.Context, endpoint string) Call {
	return Call{endpoint, time.Now(), StartSpan(ctx, endpoint, trace.SpanKindClient)}
}

// End records the call's outcome, and is to be deferred. Any error but unavailable or a cancellation is a refusal.
func (c Call) End(err *error, unavailable error) {
	outcome := OK
	switch {
	case errors.Is(*err, context.Canceled):
		outcome = "abandoned"
	case errors.Is(*err, unavailable):
		outcome = "unavailable"
	case *err != nil:
		outcome = "refused"
	}
	wechatCalls.Record(c.endpoint, outcome, c.started)
	SetOutcome(c.span, outcome, *err != nil)
	c.span.End()
}
