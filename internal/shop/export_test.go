package shop

import "github.com/prometheus/client_golang/prometheus"

// IllegalMoves returns how often a move has been refused.
func IllegalMoves(machine, from, to string) (float64, error) {
	registry := prometheus.NewRegistry()
	registry.MustRegister(illegalMoves.WithLabelValues(machine, from, to))
	families, err := registry.Gather()
	if err != nil {
		return 0, err
	}
	return families[0].GetMetric()[0].GetCounter().GetValue(), nil
}
