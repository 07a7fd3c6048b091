package pg

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
)

// MaxSkew is how far a process's clock may be from PostgreSQL's.
const MaxSkew = 30 * time.Second

// ErrClock says that the process must not act, since it cannot tell what is due or has expired.
var ErrClock = errors.New("this machine's clock differs from PostgreSQL's")

type rowReader interface {
	QueryRow(ctx context.Context, sql string, args ...any) pgx.Row
}

// CompareClock fails with [ErrClock] if this machine's clock is not the database's.
func CompareClock(ctx context.Context, database rowReader) error {
	theirs, err := readClock(ctx, database)
	if err != nil {
		return err
	}
	return checkSkew(time.Since(theirs))
}

func readClock(ctx context.Context, database rowReader) (now time.Time, err error) {
	if err := database.QueryRow(ctx, "SELECT clock_timestamp()").Scan(&now); err != nil {
		return now, fmt.Errorf("read PostgreSQL's clock: %w", err)
	}
	return now, nil
}

func checkSkew(ahead time.Duration) error {
	switch {
	case ahead > MaxSkew:
		return fmt.Errorf("%w: it is %s ahead; set both by NTP", ErrClock, ahead.Round(time.Second))
	case ahead < -MaxSkew:
		return fmt.Errorf("%w: it is %s behind; set both by NTP", ErrClock, -ahead.Round(time.Second))
	}
	return nil
}

// A clock is the machine's, checked against PostgreSQL's. Between two comparisons it
// is checked against the monotonic clock, which nobody can set, so a jump shows at once.
type clock struct {
	wall func() time.Time
	log  *slog.Logger
	last atomic.Pointer[comparison]
}

type comparison struct {
	// err is the latest comparison's verdict.
	err error
	// agreed is the time of the latest that passed, and agreedAt that moment on the monotonic clock.
	agreed, agreedAt time.Time
}

func newClock(wall func() time.Time, log *slog.Logger) *clock {
	c := &clock{wall: wall, log: log}
	c.last.Store(&comparison{agreed: wall().Round(0), agreedAt: time.Now()})
	return c
}

// compare records the time that PostgreSQL has just given. Only one goroutine calls it at a time.
func (c *clock) compare(theirs time.Time) {
	ours := c.wall().Round(0) // without its monotonic reading
	next := *c.last.Load()
	wasRight := next.err == nil
	next.err = checkSkew(ours.Sub(theirs))
	if next.err == nil {
		next.agreed = ours
		next.agreedAt = time.Now()
	}
	c.last.Store(&next)
	switch {
	case wasRight && next.err != nil:
		c.log.Error("doing nothing until the clocks agree", "error", next.err)
	case !wasRight && next.err == nil:
		c.log.Info("the clocks agree again")
	}
}

// read returns the time. After a jump that PostgreSQL has not confirmed, it
// counts on from the last agreement, so that work in progress writes no wrong time.
func (c *clock) read() (time.Time, error) {
	last := c.last.Load()
	ours := c.wall()
	expected := last.agreed.Add(time.Since(last.agreedAt))
	if err := checkSkew(ours.Sub(expected)); err != nil {
		return expected, err
	}
	return ours, last.err
}

// Now is [time.Now], except that it ignores a jump of the machine's clock that PostgreSQL's has not made too.
// It needs [Options.CheckClock].
func (d *Database) Now() time.Time {
	now, _ := d.heartbeat.clock.read() // CheckClock reports it
	return now
}

// CheckClock fails with [ErrClock] while the two clocks differ. It asks PostgreSQL only if they last seemed to:
// [Database.Watch] and [Database.Ping] keep comparing them. Without [Options.CheckClock] it passes.
func (d *Database) CheckClock(ctx context.Context) error {
	if d == nil || d.heartbeat == nil || d.heartbeat.clock == nil {
		return nil
	}
	if _, err := d.heartbeat.clock.read(); err == nil {
		return nil
	}
	_ = d.Ping(ctx) // if it fails, the last comparison stands
	_, err := d.heartbeat.clock.read()
	return err
}
