package pg

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// AwaitLocks waits until lock has taken its row locks, and then frees them again. It rolls back to a savepoint,
// which is the only way to free a row lock before the transaction ends.
func AwaitLocks(ctx context.Context, tx pgx.Tx, lock func() error) error {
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
	pgErr, ok := errors.AsType[*pgconn.PgError](err)
	return ok && pgErr.Code == "55P03"
}
