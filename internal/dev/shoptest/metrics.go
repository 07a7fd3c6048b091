package shoptest

import (
	"context"
	"net"
	"strconv"
	"strings"

	"larder/server"
)

// Metrics scrapes the shop, and returns each value by its series, as that is printed.
func (s *Shop) Metrics() map[string]float64 {
	s.t.Helper()
	listener, err := new(net.ListenConfig).Listen(s.t.Context(), "tcp", "127.0.0.1:0")
	s.Must(err)
	s.inBackground(func(ctx context.Context) {
		if err := server.ServeMetrics(ctx, s.App, listener); err != nil {
			s.t.Errorf("serve metrics: %v", err)
		}
	})
	values := map[string]float64{}
	for line := range strings.Lines(string(s.Download("http://" + listener.Addr().String() + "/metrics").Content)) {
		if words := strings.Fields(line); len(words) == 2 {
			values[words[0]], err = strconv.ParseFloat(words[1], 64)
			s.Must(err)
		}
	}
	return values
}
