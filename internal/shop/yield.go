package shop

import (
	"context"
	"time"

	"larder/internal/platform/pg"
)

const (
	// The first wait outlasts the queue for a busy row. A lock that is still held then is stuck, and later waits only look.
	firstLockWait, laterLockWait = 500 * time.Millisecond, 50 * time.Millisecond

	firstLockPause, longestLockPause = 100 * time.Millisecond, time.Second
	maxYielding                      = 15 * time.Second
)

// DoYielding is [Env.Do] for work that many customers may ask for at once. If a row that it needs is stuck,
// it rolls back and tries again later, so that those who wait for one row do not hold all the connections.
// So work may run several times, and must keep nothing from an earlier run.
func (e *Env) DoYielding(ctx context.Context, by Actor, work func(*Tx) error) error {
	giveUp, wait := time.Now().Add(maxYielding), firstLockWait
	for pause := firstLockPause; ; pause = min(2*pause, longestLockPause) {
		err := e.Do(ctx, by, func(tx *Tx) error {
			if err := tx.Later(ctx, func() error { return tx.LockTimeoutSet(ctx, wait.Milliseconds()) }); err != nil {
				return err
			}
			return work(tx)
		})
		if !pg.IsLockTimeout(err) || time.Now().After(giveUp) {
			return err
		}
		select {
		case <-time.After(pause):
			wait = laterLockWait
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
