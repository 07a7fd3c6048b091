package shop

import (
	"context"
	"time"

	"larder/internal/platform/pg"
	"larder/internal/platform/tick"
)

const (
	// firstLockWait is long enough to get through the queue for a busy row.
	firstLockWait = 500 * time.Millisecond
	// laterLockWait is short: a lock that outlasted the first wait is stuck, so retries only check whether it is free.
	laterLockWait = 50 * time.Millisecond
)

var lockBackoff = tick.Backoff{First: 100 * time.Millisecond, Longest: time.Second, GiveUp: 15 * time.Second}

// InTxWithLockRetry is [Env.InTx] for work that many customers may ask for at once. If a row that it needs is stuck,
// it rolls back and tries again later, so that those who wait for one row do not hold all the connections.
// So work may run several times, and must keep nothing from an earlier run.
func (e *Env) InTxWithLockRetry(ctx context.Context, by Actor, work func(*Tx) error) error {
	wait := firstLockWait
	return lockBackoff.Retry(ctx, pg.IsLockTimeout, func() error {
		err := e.InTx(ctx, by, func(tx *Tx) error {
			if err := tx.LockTimeoutSet(ctx, wait.Milliseconds()); err != nil {
				return err
			}
			return work(tx)
		})
		wait = laterLockWait
		return err
	})
}
