// Package heap paces the garbage collector of a process whose heap is usually small.
//
// Go collects whenever the heap has doubled. With a few megabytes live that is
// too often, and with many it takes too much memory. GOMEMLIMIT does not help:
// a process that must hold more than its limit collects without pause.
package heap

import (
	"context"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// However much is live, the heap may grow by half before it is collected.
const leastGrowthPercent = 50

// Pace lets the heap grow to about size bytes between collections, until ctx ends.
func Pace(ctx context.Context, size uint64) {
	original := debug.SetGCPercent(100)
	defer debug.SetGCPercent(original)
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	for {
		collected := nextCollection()
		metrics.Read(live)
		debug.SetGCPercent(growthPercent(live[0].Value.Uint64(), size))
		select {
		case <-collected:
		case <-ctx.Done():
			return
		}
	}
}

func growthPercent(live, size uint64) int {
	const leastHeap = 4 << 20 // the runtime reckons with no less
	return max(leastGrowthPercent, int(100*size/max(live, leastHeap))-100)
}

func nextCollection() <-chan struct{} {
	collected := make(chan struct{})
	runtime.AddCleanup(new(*byte), func(c chan struct{}) { close(c) }, collected)
	return collected
}
