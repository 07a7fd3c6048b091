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
	"larder/internal/platform/keyring"
	"larder/internal/shop"
)

// batchSize is how many rows are locked at a time.
const batchSize = 200

// Run reseals all that is under the spare secret, and then retires that. It
// tells progress how many values it has done so far.
func Run(ctx context.Context, env *shop.Env, progress func(resealed int)) (resealed int, err error) {
	reseal := func(c Column, stale []sealedValue) error {
		done, err := c.reseal(ctx, env.Database.ReservePool, env.Keys, stale)
		resealed += done
		progress(resealed)
		return err
	}
	err = secret.Retire(ctx, env, func() error {
		// Checkout copies an address's sealed number into the order, so a transaction
		// that began before a scan ended may yet add a stale value for the next.
		for {
			if err := waitForTransactions(ctx, env); err != nil {
				return err
			}
			count, err := scan(ctx, env, reseal)
			if err != nil {
				return err
			}
			if count.Stale == 0 {
				return nil
			}
		}
	})
	return resealed, err
}

// A Count is of sealed values: all of them, and those under the spare secret.
type Count struct{ All, Stale int }

// Verify opens every sealed value.
func Verify(ctx context.Context, env *shop.Env) (Count, error) {
	return scan(ctx, env, func(Column, []sealedValue) error { return nil })
}

// scan opens every sealed value, and calls handle with the stale ones, a batch at a time.
// It reads one snapshot, so it misses no row that moves meanwhile.
func scan(ctx context.Context, env *shop.Env, handle func(Column, []sealedValue) error) (count Count, err error) {
	var damaged []string
	snapshot := pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}
	err = pgx.BeginTxFunc(ctx, env.Pool, snapshot, func(tx pgx.Tx) error {
		columns, err := Columns(ctx, tx)
		if err != nil {
			return err
		}
		for _, column := range columns {
			unreadable := 0
			err := column.read(ctx, tx, func(batch []sealedValue) error {
				stale, failed := findStale(env.Keys, batch)
				unreadable += failed
				count.All += len(batch)
				count.Stale += len(stale)
				if len(stale) == 0 {
					return nil
				}
				return handle(column, stale)
			})
			if err != nil {
				return err
			}
			if unreadable > 0 {
				damaged = append(damaged, fmt.Sprintf("%d in %s.%s", unreadable, column.Table, column.Name))
			}
		}
		return nil
	})
	if err != nil {
		return count, err
	}
	if len(damaged) > 0 {
		where := strings.Join(damaged, ", ")
		return count, fmt.Errorf("neither secret opens some values, which are left as they are: %s", where)
	}
	return count, nil
}

// findStale returns, opened, the values that are sealed under the spare secret, and counts those that no secret opens.
func findStale(keys *keyring.Keyring, batch []sealedValue) (stale []sealedValue, unreadable int) {
	for _, value := range batch {
		text, underSpare, err := keys.Examine(value.sealed)
		if err != nil {
			unreadable++
			continue
		}
		if underSpare {
			value.text = text
			stale = append(stale, value)
		}
	}
	return stale, unreadable
}

// waitForTransactions returns once those that are open now have ended. A dump writes nothing, and is not waited for.
func waitForTransactions(ctx context.Context, env *shop.Env) error {
	var since time.Time
	if err := env.Pool.QueryRow(ctx, "SELECT now()").Scan(&since); err != nil {
		return fmt.Errorf("read PostgreSQL's clock: %w", err)
	}
	for {
		// The pause also keeps a row that stays locked from making the scans spin.
		select {
		case <-ctx.Done():
		case <-time.After(100 * time.Millisecond):
		}
		const olderExist = `
			SELECT EXISTS (SELECT FROM pg_stat_activity WHERE datname = current_database() AND xact_start < $1
			               AND backend_type = 'client backend' AND application_name <> 'pg_dump')`
		var open bool
		if err := env.Pool.QueryRow(ctx, olderExist, since).Scan(&open); err != nil {
			return fmt.Errorf("look for older transactions: %w", err)
		}
		if !open {
			return nil
		}
	}
}
