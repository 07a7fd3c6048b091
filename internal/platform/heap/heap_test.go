package heap_test

import (
	"context"
	"runtime"
	"runtime/metrics"
	"testing"
	"time"

	"larder/internal/platform/heap"
)

func percent() uint64 {
	sample := []metrics.Sample{{Name: "/gc/gogc:percent"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

func collectUntil(t *testing.T, want uint64) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); percent() != want; runtime.GC() {
		if time.Now().After(deadline) {
			t.Fatalf("the heap may grow by %d%%, want %d%%", percent(), want)
		}
	}
}

func TestThePaceFollowsWhatIsLive(t *testing.T) {
	original := percent()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	go heap.Pace(ctx, 32<<20)
	collectUntil(t, 700)

	large := make([]byte, 64<<20)
	collectUntil(t, 50)
	runtime.KeepAlive(large)
	collectUntil(t, 700)

	stop()
	collectUntil(t, original)
}
