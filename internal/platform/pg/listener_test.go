package pg_test

import (
	"context"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"larder/internal/dev/pgtest"
	"larder/internal/platform/pg"
)

// channel works only if it is quoted.
const channel = "Order"

type listening struct {
	*pg.Listener
	pool *pgxpool.Pool
	mark <-chan struct{}
}

// listen returns a listener that has connected.
func listen(t *testing.T) listening {
	t.Helper()
	database := open(t, pg.URLs{Primary: pgtest.New(t)}, 0)
	l := listening{Listener: pg.NewListener(channel), pool: database.Pool}
	l.mark = l.Watch(t.Context(), "mark")
	var wg sync.WaitGroup
	wg.Go(func() { database.Listen(t.Context(), pg.NewListener("other"), l.Listener) })
	t.Cleanup(wg.Wait)
	awaitCall(t, l.mark)
	return l
}

// notify returns once the listener has dealt with the keys: notifications arrive in order.
func (l listening) notify(t *testing.T, keys ...string) {
	t.Helper()
	for _, key := range append(keys, "mark") {
		exec(t, l.pool, "SELECT pg_notify($1, $2)", channel, key)
	}
	awaitCall(t, l.mark)
}

func awaitCall(t *testing.T, calls <-chan struct{}) {
	t.Helper()
	select {
	case <-calls:
	case <-time.After(time.Minute):
		t.Fatal("no wake-up call")
	}
}

func TestListenerWakesEachWatcherOfAKeyOnce(t *testing.T) {
	t.Parallel()
	l := listen(t)
	first, second, other := l.Watch(t.Context(), "a"), l.Watch(t.Context(), "a"), l.Watch(t.Context(), "b")

	l.notify(t, "a", "a", "unwatched", "a")

	if len(first) != 1 || len(second) != 1 || len(other) != 0 {
		t.Errorf("calls = %d, %d and %d; want 1, 1 and 0", len(first), len(second), len(other))
	}
}

func TestListenerIgnoresTheOtherChannelsOfItsConnection(t *testing.T) {
	t.Parallel()
	l := listen(t)
	calls := l.Watch(t.Context(), "a")

	exec(t, l.pool, "SELECT pg_notify('other', 'a')")
	l.notify(t)
	if len(calls) > 0 {
		t.Error("got a call for another channel's notification")
	}
}

func TestListenerForgetsAWatcherWhoLeft(t *testing.T) {
	t.Parallel()
	l := listen(t)
	ctx, leave := context.WithCancel(t.Context())
	left, stayed := l.Watch(ctx, "a"), l.Watch(t.Context(), "a")

	leave()

	// It is forgotten in the background.
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); <-left {
		l.notify(t, "a")
		awaitCall(t, stayed)
		if len(left) == 0 {
			return
		}
	}
	t.Error("the watcher is still called")
}

func TestListenerRecoversFromAKilledConnection(t *testing.T) {
	t.Parallel()
	l := listen(t)
	calls := l.Watch(t.Context(), "a")

	killed := number(t, l.pool, `SELECT count(pg_terminate_backend(pid)) FROM pg_stat_activity
		WHERE datname = current_database() AND query LIKE 'LISTEN %'`)
	if killed != 1 {
		t.Fatalf("killed %d connections, want 1", killed)
	}

	// Everyone is told to look again, for what was missed meanwhile.
	awaitCall(t, calls)
	awaitCall(t, l.mark)

	l.notify(t, "a")
	awaitCall(t, calls)
}
