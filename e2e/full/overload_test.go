//go:build full

package full

import (
	"context"
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
)

// overload fills a server with requests that cannot finish, and goes on sending.
// Nothing is let go until the end, so whatever is answered has waited for none of them.
func overload(s *site) {
	const (
		seats     = 2000
		surplus   = 50
		turnAway  = 10_000
		maxMemory = 512 << 20
	)
	t, server, token := s.t, s.processes["server0"].URL, s.crowd.customers[0].Token
	orderNo := s.ask("server0", token, placeOrder, "rush", "rush", s.product.ID).Get("order.orderNo").String()
	sheet := s.ask("server0", token, "mutation { paymentStart(orderNo: ?) { request { package } } }", orderNo).Get("request.package").String()

	letGo := s.hold("LOCK trace_records")
	ctx, leave := context.WithCancel(t.Context())
	var flood sync.WaitGroup
	defer flood.Wait()
	defer leave()
	var refused atomic.Int64
	for range seats + surplus {
		flood.Go(func() {
			for ctx.Err() == nil && refused.Load() < turnAway {
				switch _, code := call(ctx, server, "", fmt.Sprintf("{ trace(batchNo: %q) { batchNo } }", s.product.Code)); {
				case code == unavailable:
					refused.Add(1)
				case code != "" && ctx.Err() == nil:
					t.Errorf("under overload: %s", code)
					return
				}
			}
		})
	}
	until(t, "the surplus is turned away", func() bool { return refused.Load() >= turnAway })

	if shed := s.metric("server0", "larder_shed_requests_total"); shed < turnAway/2 {
		t.Errorf("only %v were turned away at the door", shed)
	}
	memory := s.metric("server0", "process_resident_memory_bytes")
	if t.Logf("a full server takes %.0f MiB", memory/(1<<20)); memory > maxMemory {
		t.Error("that is too much")
	}
	if s.status(server+"/healthz") != http.StatusOK || s.status(server+"/readyz") != http.StatusOK {
		t.Error("a full server fails its health checks")
	}
	_, err := s.WeChat.Pay(t.Context(), sheet)
	must(t, err)
	if s.count("SELECT FROM orders WHERE order_no = $1 AND status = 'paid'", orderNo) == 0 {
		t.Error("a full server did not take WeChat's notification")
	}

	letGo()
	flood.Wait()
}
