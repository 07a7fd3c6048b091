package server

import (
	"context"
	"math"
	"net"
	"net/http"
	"net/http/pprof"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"larder/db"
	"larder/internal/shop"
)

// ServeMetrics answers /metrics on listener, which is not the public one, until ctx ends.
func ServeMetrics(ctx context.Context, env *shop.Env, listener net.Listener) error {
	registry := prometheus.NewRegistry()
	gauge := func(name, help string, count func(context.Context) (int64, error)) {
		registry.MustRegister(prometheus.NewGaugeFunc(prometheus.GaugeOpts{Name: name, Help: help}, func() float64 {
			ctx, cancel := context.WithTimeout(ctx, readyTimeout)
			defer cancel()
			n, err := count(ctx)
			if err != nil {
				return math.NaN()
			}
			return float64(n)
		}))
	}
	gauge("larder_parked_events", "Events that have used up their attempts.", env.DB.OutboxParkedCount)
	gauge("larder_failing_refunds", "Refunds that wait for staff.", func(ctx context.Context) (int64, error) {
		return env.DB.RefundCount(ctx, []string{string(db.RefundStatusFailing), string(db.RefundStatusAbnormal)})
	})
	gauge("larder_failing_shipping_reports", "Shipments that WeChat has not taken, so that their money stays frozen.", func(ctx context.Context) (int64, error) {
		return env.DB.ShippingCount(ctx, []string{string(db.ShippingStatusFailing)})
	})
	gauge("larder_open_bill_differences", "Differences from WeChat's bills that staff have not resolved.", func(ctx context.Context) (int64, error) {
		return env.DB.BillDifferenceCount(ctx, db.BillDifferenceCountParams{Resolved: new(false)})
	})

	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(prometheus.Gatherers{prometheus.DefaultGatherer, registry}, promhttp.HandlerOpts{}))
	mux.HandleFunc("GET /debug/pprof/", pprof.Index)
	mux.HandleFunc("GET /debug/pprof/profile", pprof.Profile)
	return serve(ctx, listener, mux, env.Log)
}
