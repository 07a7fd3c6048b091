// Package tick paces loops that last as long as a context.
package tick

import (
	"context"
	"time"
)

// Every is a loop that comes round at each period, until ctx ends. Ticks that a slow round misses are dropped.
func Every(ctx context.Context, period time.Duration) func(yield func() bool) {
	return func(yield func() bool) {
		ticks := time.Tick(period)
		for {
			select {
			case <-ctx.Done():
			case <-ticks:
			}
			if ctx.Err() != nil || !yield() {
				return
			}
		}
	}
}

// NowAndEvery is [Every], with a first round at once.
func NowAndEvery(ctx context.Context, period time.Duration) func(yield func() bool) {
	return func(yield func() bool) {
		if ctx.Err() == nil && yield() {
			Every(ctx, period)(yield)
		}
	}
}
