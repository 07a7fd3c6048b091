// Package heap decides how often a server collects garbage.
//
// Go lets the heap grow to twice what is live. A server at ease has about 15 MB live, and would collect a dozen times
// a second under load. One with full caches and many clients has twice that, and would pass its memory target.
// Neither GOGC nor GOMEMLIMIT alone suits both, and the search model may add hundreds of megabytes.
package heap

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// leastGoal is the size to which the heap and the stacks together may always grow.
	leastGoal = 48 << 20
	// leastPercent is how much a larger heap may grow between two collections.
	leastPercent = 40
	// mostPercent also bounds the runtime's own smallest goal, which it scales by the same percentage.
	mostPercent = 400
)

// Pace sets the next collection's goal after each collection, for the rest of the process.
// It leaves the runtime alone if GOGC is set.
func Pace() {
	if os.Getenv("GOGC") == "" {
		adjust(struct{}{})
	}
}

func adjust(struct{}) {
	samples := []metrics.Sample{
		{Name: "/gc/heap/live:bytes"},
		{Name: "/gc/scan/stack:bytes"},
		{Name: "/gc/scan/globals:bytes"},
		{Name: "/memory/classes/heap/stacks:bytes"},
	}
	metrics.Read(samples)
	bytes := func(i int) int64 { return int64(samples[i].Value.Uint64()) }
	debug.SetGCPercent(percentFor(usage{live: bytes(0), roots: bytes(1) + bytes(2), stacks: bytes(3)}))

	// Nothing refers to this, so the next collection frees it. A pointer is never packed together with other values.
	runtime.AddCleanup(new(*int), adjust, struct{}{})
}

// A usage is what a collection has found, in bytes.
type usage struct {
	live, stacks int64
	// roots are the parts of the stacks and globals that it scanned. GOGC is a percentage of these and of what is live.
	roots int64
}

// percentFor returns the GOGC for the next collection.
func percentFor(u usage) int {
	toLeastGoal := 100 * (leastGoal - u.live - u.stacks) / max(u.live+u.roots, 1)
	return int(min(max(toLeastGoal, leastPercent), mostPercent))
}
