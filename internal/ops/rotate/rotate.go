// Package rotate moves the stored data from the spare secret to the current one,
// while the shop is open.
//
// It is the one writer of other owners' tables, and changes nothing in them but
// the key. It keeps no state: a value shows by which secret opens it whether it
// is done, so a run that was cut short is simply run again.
package rotate

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"larder/internal/ops/secret"
	"larder/internal/shop"
)

// batchSize is how many rows are locked at a time.
const batchSize = 200

// Run reseals all that is under the spare secret, and then retires that. It tells progress how many values it has done so far.
func Run(ctx context.Context, env *shop.Env, progress func(resealed int)) (resealed int, err error) {
	reseal := func(c Column, stale []value) error {
		done, err := c.reseal(ctx, env.Database.ReservePool, env.Keys, stale)
		resealed += done
		progress(resealed)
		return err
	}
	err = secret.Retire(ctx, env, func() error {
		// Checkout copies an address's sealed number into the order, so a transaction
		// that began before a pass ended may yet add a stale value for the next.
		for {
			if err := awaitTransactions(ctx, env); err != nil {
				return err
			}
			if count, err := pass(ctx, env, reseal); err != nil || count.Stale == 0 {
				return err
			}
		}
	})
	return resealed, err
}

// A Count is of sealed values: all of them, and those under the spare secret.
type Count struct{ All, Stale int }

// Verify opens every sealed value.
func Verify(ctx context.Context, env *shop.Env) (Count, error) {
	return pass(ctx, env, func(Column, []value) error { return nil })
}

// pass reads one snapshot, so it misses no row that moves meanwhile. It hands the stale values on, a batch at a time.
func pass(ctx context.Context, env *shop.Env, handle func(Column, []value) error) (count Count, err error) {
	var damaged []string
	err = pgx.BeginTxFunc(ctx, env.Pool, pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}, func(tx pgx.Tx) error {
		columns, err := Columns(ctx, tx)
		if err != nil {
			return err
		}
		for _, c := range columns {
			bad := 0
			if err := c.read(ctx, tx, func(batch []value) error {
				var stale []value
				for _, v := range batch {
					if text, spare, err := env.Keys.Examine(v.sealed); err != nil {
						bad++
					} else if spare {
						stale = append(stale, value{v.place, v.sealed, text})
					}
				}
				if count.All, count.Stale = count.All+len(batch), count.Stale+len(stale); len(stale) == 0 {
					return nil
				}
				return handle(c, stale)
			}); err != nil {
				return err
			}
			if bad > 0 {
				damaged = append(damaged, fmt.Sprintf("%d in %s.%s", bad, c.Table, c.Name))
			}
		}
		return nil
	})
	if err == nil && len(damaged) > 0 {
		err = fmt.Errorf("neither secret opens some values, which are left as they are: %s", strings.Join(damaged, ", "))
	}
	return count, err
}

// awaitTransactions returns once those that are open now have ended. A dump writes nothing, and is not waited for.
func awaitTransactions(ctx context.Context, env *shop.Env) error {
	var since time.Time
	if err := env.Pool.QueryRow(ctx, "SELECT now()").Scan(&since); err != nil {
		return fmt.Errorf("read PostgreSQL's clock: %w", err)
	}
	for {
		// The pause also keeps a row that stays locked from making the passes spin.
		select {
		case <-ctx.Done():
		case <-time.After(100 * time.Millisecond):
		}
		var open bool
		if err := env.Pool.QueryRow(ctx, `
			SELECT EXISTS (SELECT FROM pg_stat_activity WHERE datname = current_database() AND xact_start < $1
			               AND backend_type = 'client backend' AND application_name <> 'pg_dump')`, since).Scan(&open); err != nil {
			return fmt.Errorf("look for older transactions: %w", err)
		}
		if !open {
			return nil
		}
	}
}
