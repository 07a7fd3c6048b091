package pg

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

const (
	// verdictTTL is how long a trial write, or a refused write, stands for the state of the database.
	verdictTTL   = 5 * time.Second
	trialTimeout = time.Second

	// trialWrite makes a file grow. Changing a row would prove nothing: on a full
	// disk that works for as long as its page has room.
	trialWrite = `BEGIN; ` +
		`CREATE TEMPORARY TABLE trial_write AS SELECT repeat('x', 1000) FROM generate_series(1, 256); ROLLBACK`
)

// ErrNotWritable says that the primary answers, but is read-only or out of disk space.
var ErrNotWritable = errors.New("the database takes no writes")

// writeHealth is what is known of whether the primary takes writes.
type writeHealth struct {
	refused atomic.Pointer[refusedWrite]

	mu      sync.Mutex
	triedAt time.Time
}

type refusedWrite struct {
	cause *pgconn.PgError
	at    time.Time
}

// watch has every connection that is made from config report the writes that it is refused.
func (h *writeHealth) watch(config *pgx.ConnConfig) {
	staysOpen := config.OnPgError
	config.OnPgError = func(conn *pgconn.PgConn, err *pgconn.PgError) bool {
		if err.Code == diskFull || err.Code == readOnly {
			h.refused.Store(&refusedWrite{err, time.Now()})
		}
		// A connection may stay read-only for life. The next finds the present setting, or the new primary.
		return err.Code != readOnly && staysOpen(conn, err)
	}
}

func (h *writeHealth) verdict() error {
	if last := h.refused.Load(); last != nil && time.Since(last.at) < verdictTTL {
		return fmt.Errorf("%w: %w", ErrNotWritable, last.cause)
	}
	return nil
}

// Writable is [Database.Ping], but also fails with [ErrNotWritable] if a write has just been
// refused. It tries one of its own every few seconds, so it needs no traffic to know.
func (d *Database) Writable(ctx context.Context) error {
	if err := d.Ping(ctx); err != nil {
		return err
	}
	writes := d.writes
	writes.mu.Lock()
	defer writes.mu.Unlock()
	if err := writes.verdict(); err != nil {
		return err
	}
	if time.Since(writes.triedAt) < verdictTTL {
		return nil
	}
	writes.triedAt = time.Now()
	tryWrite(context.WithoutCancel(ctx), d.heartbeat.config)
	return writes.verdict()
}

// tryWrite makes a connection of its own, which has the database's present settings and reports a refusal itself.
// Any other failure, such as a role that may make no temporary table, proves nothing.
func tryWrite(ctx context.Context, config *pgx.ConnConfig) {
	ctx, cancel := context.WithTimeout(ctx, trialTimeout)
	defer cancel()
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return
	}
	defer func() { _ = conn.Close(ctx) }() // the trial is over either way
	_, _ = conn.Exec(ctx, trialWrite)
}
