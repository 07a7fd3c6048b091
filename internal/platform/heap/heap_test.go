package heap

import (
	"runtime"
	"runtime/metrics"
	"testing"
	"time"
)

func TestASmallHeapMayGrowToTheLeastGoalAndALargeOneByAShare(t *testing.T) {
	const mb = 1 << 20
	for u, want := range map[usage]int{
		{}:                              mostPercent,
		{live: 20 * mb}:                 140,
		{live: 20 * mb, stacks: 8 * mb}: 100,
		{live: 20 * mb, roots: 8 * mb}:  100,
		{live: 45 * mb}:                 leastPercent,
		{live: 900 * mb, roots: mb}:     leastPercent,
	} {
		if got := percentFor(u); got != want {
			t.Errorf("%+v: got %d%%, want %d%%", u, got, want)
		}
	}
}

func TestThePaceFollowsTheHeapUpAndDown(t *testing.T) {
	t.Setenv("GOGC", "")
	Pace()

	large := make([]byte, 2*leastGoal)
	awaitPercent(t, leastPercent)
	runtime.KeepAlive(large)
	awaitPercent(t, mostPercent)
}

func awaitPercent(t *testing.T, want uint64) {
	t.Helper()
	percent := []metrics.Sample{{Name: "/gc/gogc:percent"}}
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); {
		runtime.GC()
		metrics.Read(percent)
		if percent[0].Value.Uint64() == want {
			return
		}
	}
	t.Fatalf("GOGC is %d, want %d", percent[0].Value.Uint64(), want)
}
