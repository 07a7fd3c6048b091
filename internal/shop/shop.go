// Package shop holds the words that all of the shop shares: who acts, in which
// transaction, and how a request is refused. Each package below it owns some
// tables, and is the only one to write them.
//
// # Lock order
//
// A transaction takes its locks in this order, and rows of one kind by id:
//
//	journal, open account, idempotency key, wrong codes, order, payment or unmatched payment, refund, redemption,
//	customer, reward, member level, coupon template, coupon, schedule, slot, flash sale, stock rules,
//	batch that came in, stock, lapses, review, tally, file, shipping report
//
// An order's lock also covers its lines, stock locks, after-sales, redemption and delivery
// task; a customer's, their cart and points; a batch's, all that was cut from it. No
// network call is made, and no second connection taken, while a
// transaction is open. An import first waits for any other, and then locks its products.
package shop

import (
	"context"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"larder/db"
	"larder/internal/platform/cache"
	"larder/internal/platform/keyring"
	"larder/internal/platform/pg"
	"larder/internal/platform/telemetry"
)

// An Env is what every part of the shop works with.
type Env struct {
	Database *pg.Database
	// Pool is where transactions run.
	Pool *pgxpool.Pool
	// DB reads outside any transaction.
	DB     *db.Queries
	Cache  *cache.Cache
	Keys   *keyring.Keyring
	Log    *slog.Logger
	Tracer *telemetry.Tracer
	Zone   *time.Location
	Clock  func() time.Time
}

// Close lets go of the connections.
func (e *Env) Close() {
	e.Tracer.Close()
	e.Cache.Close()
	e.Database.Close()
}

// CustomPlanDB is DB for a query that no one plan suits: a long list with optional filters,
// or a look-up of few ids or many.
func (e *Env) CustomPlanDB() *db.Queries { return db.New(pg.CustomPlanPool{Pool: e.Database.Reader()}) }

// WithReservePool returns an Env that waits for no connection behind the work of this one.
func (e *Env) WithReservePool() *Env {
	reserved := *e
	reserved.Pool, reserved.DB = e.Database.ReservePool, db.New(e.Database.ReservePool)
	return &reserved
}

// Now returns the time in the shop's zone, as exact as PostgreSQL stores it.
func (e *Env) Now() time.Time { return e.Clock().In(e.Zone).Truncate(time.Microsecond) }

// A Tx is one transaction: its queries, the one instant at which all of it
// happens, and on whose behalf.
type Tx struct {
	*db.Queries
	Now time.Time
	By  Actor
	Log *slog.Logger

	raw      pgx.Tx
	outdated []string
	requests map[string]string
}

// AwaitLocks waits until lock has taken its row locks, and then frees them again.
func (tx *Tx) AwaitLocks(ctx context.Context, lock func() error) error {
	return pg.AwaitLocks(ctx, tx.raw, lock)
}

// InvalidateAfterCommit drops copies from the cache once the transaction has committed. It
// tries once: where a stale copy matters, an event must drop it as well.
func (tx *Tx) InvalidateAfterCommit(keys ...string) { tx.outdated = append(tx.outdated, keys...) }

// InTx runs work in a transaction. Any error, a refusal too, undoes all of it.
// It runs nothing while the clock is wrong, nor for a customer whose account has been closed.
func (e *Env) InTx(ctx context.Context, by Actor, work func(*Tx) error) error {
	if err := e.Database.CheckClock(ctx); err != nil {
		return err
	}
	return e.do(ctx, e.Pool, by, pg.Writing, work)
}

// Snapshot runs work in a transaction that cannot write, and that sees the
// database as it was at one moment. If it fails on a replica, it runs again on the primary.
func (e *Env) Snapshot(ctx context.Context, work func(*Tx) error) error {
	read := func(ctx context.Context, pool *pgxpool.Pool) error {
		return e.do(ctx, pool, Actor{}, pg.Snapshot, work)
	}
	if pg.TryReplica(ctx, read) {
		return nil
	}
	return read(ctx, e.Pool)
}

func (e *Env) do(ctx context.Context, pool *pgxpool.Pool, by Actor, mode pg.Mode, work func(*Tx) error) error {
	tx := &Tx{By: by, Log: e.Log}
	err := pg.InTx(ctx, pool, mode, func(raw pgx.Tx) error {
		tx.raw, tx.Queries, tx.Now = raw, db.New(raw), e.Now()
		if by.Role == Customer {
			if err := tx.LockOpenAccount(ctx, by.ID); err != nil {
				return err
			}
		}
		return work(tx)
	})
	if err == nil && len(tx.outdated) > 0 {
		_ = e.Cache.Drop(ctx, tx.outdated...) // see Outdate
	}
	return err
}

// Transact is [Env.InTx] for work that has a result.
func Transact[T any](ctx context.Context, e *Env, by Actor, work func(*Tx) (T, error)) (T, error) {
	var result T
	err := e.InTx(ctx, by, func(tx *Tx) (err error) {
		result, err = work(tx)
		return err
	})
	return result, err
}
