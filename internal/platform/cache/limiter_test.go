package cache

import (
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

const perMinute = 5

// wantAllowed makes calls through each limiter, all at once.
func wantAllowed(t *testing.T, key string, calls, want int, limiters ...*Limiter) {
	t.Helper()
	var allowed atomic.Int64
	var wg sync.WaitGroup
	for _, l := range limiters {
		for range calls {
			wg.Go(func() {
				if l.Allow(t.Context(), key, perMinute) {
					allowed.Add(1)
				}
			})
		}
	}
	wg.Wait()
	if got := int(allowed.Load()); got != want {
		t.Errorf("%d calls allowed for %q, want %d", got, key, want)
	}
}

func TestServersShareALimitThroughValkey(t *testing.T) {
	t.Parallel()
	url := startValkey(t, 0).URL
	one, another := NewLimiter(open(t, url, "a:"), time.Now), NewLimiter(open(t, url, "a:"), time.Now)

	wantAllowed(t, "ann", 10, perMinute, one, another)
	wantAllowed(t, "bo", 10, perMinute, one, another)
	wantAllowed(t, "ann", 10, perMinute, NewLimiter(open(t, url, "b:"), time.Now))
}

func TestWindowInValkeyEndsAMinuteAfterItsFirstCall(t *testing.T) {
	t.Parallel()
	c := open(t, startValkey(t, 0).URL, "")
	now := time.Now()
	l := NewLimiter(c, func() time.Time { return now })

	wantAllowed(t, "ann", 1, 1, l)
	ms, err := c.client.Do(t.Context(), c.client.B().Pttl().Key("calls:ann").Build()).AsInt64()
	if err != nil || ms <= 0 || ms > time.Minute.Milliseconds() {
		t.Errorf("the count is kept for %d ms, error %v; want up to a minute", ms, err)
	}

	now = now.Add(59 * time.Second)
	wantAllowed(t, "ann", 10, perMinute-1, l)

	now = now.Add(time.Second)
	wantAllowed(t, "ann", 10, perMinute, l)
}

func TestLimiterCountsAloneWhileValkeyIsUnavailable(t *testing.T) {
	t.Parallel()
	server := startValkey(t, 0)
	l := NewLimiter(open(t, server.URL, ""), time.Now)

	must(t, server.Stop())

	wantAllowed(t, "ann", 10, perMinute, l)
}

func TestLimiterWithoutValkeyStartsAfreshEachMinute(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		l := NewLimiter(nil, time.Now)
		wantAllowed(t, "ann", 10, perMinute, l)
		wantAllowed(t, "bo", 10, perMinute, l)

		<-time.After(59 * time.Second)
		wantAllowed(t, "ann", 10, 0, l)

		<-time.After(2 * time.Second)
		wantAllowed(t, "ann", 10, perMinute, l)
	})
}
