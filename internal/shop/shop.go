// Package shop holds what all of the shop shares: who acts, in which
// transaction, and how a request is refused. Each package below it owns some
// tables, and is the only one to write them.
//
// # Lock order
//
// A transaction takes its locks in this order, and rows of one kind by id:
//
//	journal, open account, idempotency key, shift, wrong codes, order, payment or unmatched payment, refund,
//	redemption, customer, reward, member level, coupon template, coupon, schedule, slot, flash sale, product, override,
//	quota, stock rules, source batch, transfer, stock, lapses, review, rating count, shop profile, store, home page,
//	file, shipping report, catalog version
//
// An order's lock also covers its lines, reservations, after-sales, invoices, redemption and delivery task,
// and its backorders, quota holds and sale entries. A row of stock covers its outflows.
// A customer's lock covers their cart, points, balance and member codes.
// A source batch's covers all that was cut from it, with its cost.
// Sales and refunds share an open shift's lock, so a refund may take it after its order's.
// A product's item number and barcodes are checked under one lock for all, which comes right after the product's.
// A held ticket is covered by its idempotency key. Only its cashier can use an approval, so it may come at any point.
// Other tills' tickets, their matched codes and a counter's settings are locked with none of the above.
// One of WeChat's complaints or reminders is locked after its customer's account, and before nothing but its store.
// An import first waits for any other import, and then locks its products or customers.
// Binding a phone number waits for any import of members, after its own account's lock.
//
// No network call is made, and no second connection taken, while a transaction is open.
package shop

import (
	"context"
	"log/slog"
	"time"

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
	// Sharing is common to an Env and its copies.
	Sharing *Sharing
}

// Close closes the connections.
func (e *Env) Close() {
	e.Tracer.Close()
	e.Cache.Close()
	e.Database.Close()
}

// CustomPlanDB is DB for a query that no one plan suits: a long list with optional filters,
// or a look-up of few ids or many.
func (e *Env) CustomPlanDB() *db.Queries { return db.New(pg.CustomPlanPool{Pool: e.Database.Reader()}) }

// WithReservePool returns an Env that uses the reserve pool, so that urgent work does not wait for a connection.
func (e *Env) WithReservePool() *Env {
	reserved := *e
	reserved.Pool = e.Database.ReservePool
	reserved.DB = db.New(e.Database.ReservePool)
	return &reserved
}

// Now returns the time in the shop's zone, as exact as PostgreSQL stores it.
func (e *Env) Now() time.Time { return e.Clock().In(e.Zone).Truncate(time.Microsecond) }

// A Tx is one transaction: its queries, the one instant at which all of it
// happens, and on whose behalf.
type Tx struct {
	*db.Queries
	// Later sends a query that has no result together with the next query, or with the commit, which saves a round
	// trip. That one gets its error, so a caller cannot turn the failure into a refusal.
	Later *db.Queries
	Now   time.Time
	By    Actor
	Log   *slog.Logger

	raw *pg.Tx
	// staleKeys are the cache keys to invalidate after the commit.
	staleKeys []string
	// requests holds what [Tx.SetRequestID] was told.
	requests map[string]string
}

// WaitForLocks waits until each lock in turn has taken its row locks, and frees them before the next query runs.
func (tx *Tx) WaitForLocks(locks ...func() error) error { return tx.raw.WaitForLocks(locks...) }

// InvalidateAfterCommit removes cached values once the transaction has committed. It
// tries once: where a stale value matters, an event must remove it as well.
func (tx *Tx) InvalidateAfterCommit(keys ...string) { tx.staleKeys = append(tx.staleKeys, keys...) }

// InTx runs work in a transaction. Any error, a refusal too, undoes all of it.
// It runs nothing while the clock is wrong. If a customer's account has been closed, work's first query fails, and
// the result is [ErrAccountClosed].
func (e *Env) InTx(ctx context.Context, by Actor, work func(*Tx) error) error {
	if err := e.Database.CheckClock(ctx); err != nil {
		return err
	}
	if givesUpOnStuckRows(ctx) {
		work = withLockWait(ctx, jobLockWait, work)
	}
	return e.runTx(ctx, e.Pool, by, e.Database.WritingMode(), work)
}

// Snapshot runs work in a transaction that cannot write, and that sees the
// database as it was at one moment. If it fails on a replica, it runs again on the primary.
func (e *Env) Snapshot(ctx context.Context, work func(*Tx) error) error {
	read := func(ctx context.Context, pool *pgxpool.Pool) error {
		return e.runTx(ctx, pool, Actor{}, pg.Snapshot, work)
	}
	if pg.TryReplica(ctx, read) {
		return nil
	}
	return read(ctx, e.Pool)
}

func (e *Env) runTx(ctx context.Context, pool *pgxpool.Pool, by Actor, mode pg.Mode, work func(*Tx) error) error {
	tx := &Tx{By: by, Log: e.Log}
	err := pg.InTx(ctx, pool, mode, func(raw *pg.Tx) error {
		tx.raw = raw
		tx.Queries = db.New(raw)
		tx.Later = db.New(raw.Later())
		tx.Now = e.Now()
		if by.Role == Customer {
			if err := tx.Later.AccountRequireOpen(ctx, by.ID); err != nil {
				return err
			}
		}
		return work(tx)
	})
	if pg.HasCode(err, accountClosed) {
		return ErrAccountClosed
	}
	if err != nil {
		return err
	}
	if len(tx.staleKeys) > 0 {
		_ = e.Cache.Drop(ctx, tx.staleKeys...) // see InvalidateAfterCommit
	}
	return nil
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
