package pg

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"
)

// WaitForLocks waits until lock has taken its row locks, and then frees them again. It rolls back to a savepoint,
// which is the only way to free a row lock before the transaction ends.
func WaitForLocks(ctx context.Context, tx pgx.Tx, lock func() error) error {
	if _, err := tx.Exec(ctx, "savepoint await_locks"); err != nil {
		return fmt.Errorf("set savepoint: %w", err)
	}
	if err := lock(); err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, "rollback to await_locks; release await_locks"); err != nil {
		return fmt.Errorf("roll back to savepoint: %w", err)
	}
	return nil
}

// IsLockTimeout reports whether err says that a statement gave up waiting for a lock.
func IsLockTimeout(err error) bool {
	return hasCode(err, lockNotAvailable)
}
