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

// A clock is the machine's, held against PostgreSQL's. Between two comparisons it
// is held against the monotonic clock, which nobody can set, so a jump shows at once.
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

// compare notes the time that PostgreSQL has just given. Only one goroutine calls it at a time.
func (c *clock) compare(theirs time.Time) {
	ours, next := c.wall().Round(0), *c.last.Load()
	wasRight := next.err == nil
	if next.err = checkSkew(ours.Sub(theirs)); next.err == nil {
		next.agreed, next.agreedAt = ours, time.Now()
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
// counts on from the last agreement, so that work in hand writes no wrong time.
func (c *clock) read() (time.Time, error) {
	last, ours := c.last.Load(), c.wall()
	expected := last.agreed.Add(time.Since(last.agreedAt))
	if err := checkSkew(ours.Sub(expected)); err != nil {
		return expected, err
	}
	return ours, last.err
}

// Now is [time.Now], but for a jump of the machine's clock that PostgreSQL's has not made too. It needs [Options.CheckClock].
func (d *Database) Now() time.Time {
	now, _ := d.pulse.clock.read() // CheckClock reports it
	return now
}

// CheckClock fails with [ErrClock] while the two clocks differ. It asks PostgreSQL only if it has
// reason to doubt: [Database.Watch] and [Database.Ping] keep it informed. Without [Options.CheckClock] it passes.
func (d *Database) CheckClock(ctx context.Context) error {
	if d == nil || d.pulse == nil || d.pulse.clock == nil {
		return nil
	}
	if _, err := d.pulse.clock.read(); err == nil {
		return nil
	}
	_ = d.Ping(ctx) // without an answer, the doubt stands
	_, err := d.pulse.clock.read()
	return err
}
