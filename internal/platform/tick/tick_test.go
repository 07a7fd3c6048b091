package tick_test

import (
	"context"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"larder/internal/platform/tick"
)

func TestLoopsKeepTimeUntilTheirContextEnds(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		loop func(context.Context, time.Duration) func(func() bool)
		want []int64
	}{"Every": {tick.Every, []int64{10, 20}}, "NowAndEvery": {tick.NowAndEvery, []int64{0, 10, 20}}} {
		synctest.Test(t, func(t *testing.T) {
			ctx, cancel := context.WithTimeout(t.Context(), 25*time.Millisecond)
			defer cancel()
			var rounds []int64
			start := time.Now()
			for range 2 { // the second finds the context ended
				for range c.loop(ctx, 10*time.Millisecond) {
					rounds = append(rounds, time.Since(start).Milliseconds())
				}
			}
			if !slices.Equal(rounds, c.want) {
				t.Errorf("%s came round at %v ms, want %v", name, rounds, c.want)
			}
		})
	}
}
