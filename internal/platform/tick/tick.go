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
			if ctx.Err() != nil {
				return
			}
			if !yield() {
				return
			}
		}
	}
}

// NowAndEvery is [Every], with a first round at once.
func NowAndEvery(ctx context.Context, period time.Duration) func(yield func() bool) {
	return func(yield func() bool) {
		if ctx.Err() != nil {
			return
		}
		if !yield() {
			return
		}
		Every(ctx, period)(yield)
	}
}

// A Backoff paces the tries at something that is held up. Its pause doubles from First to Longest.
type Backoff struct {
	First, Longest time.Duration
	// GiveUp is the time after which no more tries begin.
	GiveUp time.Duration
}

// Retry calls try for as long as it fails in a way that isHeldUp accepts, and returns its last error or the context's.
func (b Backoff) Retry(ctx context.Context, isHeldUp func(error) bool, try func() error) error {
	deadline := time.Now().Add(b.GiveUp)
	for pause := b.First; ; pause = min(2*pause, b.Longest) {
		err := try()
		if !isHeldUp(err) || time.Now().After(deadline) {
			return err
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
