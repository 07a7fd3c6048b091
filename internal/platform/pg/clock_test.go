package pg

import (
	"errors"
	"log/slog"
	"testing"
	"testing/synctest"
	"time"
)

func TestAJumpOfTheClockIsNotBelievedUntilPostgreSQLAgrees(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		var ours time.Duration
		c := newClock(func() time.Time { return time.Now().Add(ours) }, slog.New(slog.DiscardHandler))
		want := func(when string, offset time.Duration, wantErr error) {
			t.Helper()
			time.Sleep(time.Minute) // on synctest's clock
			if now, err := c.read(); time.Until(now) != offset || !errors.Is(err, wantErr) {
				t.Errorf("%s: %s ahead, error %v; want %s and %v", when, time.Until(now), err, offset, wantErr)
			}
		}

		ours = MaxSkew
		want("a small drift", MaxSkew, nil)
		for _, ours = range []time.Duration{8 * time.Hour, -time.Minute} {
			want("a jump", 0, ErrClock)
			c.compare(time.Now())
			want("a jump that PostgreSQL denies", 0, ErrClock)
		}
		c.compare(time.Now().Add(ours))
		want("a jump of both", ours, nil)
		c.compare(time.Now().Add(time.Hour))
		want("a jump of PostgreSQL's", ours, ErrClock)
	})
}
