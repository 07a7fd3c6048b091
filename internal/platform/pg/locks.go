package pg

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5/pgconn"
)

// Undone runs work under a savepoint, and rolls back to it. That is the only way to let go of a row lock before a
// transaction ends. Its own statements are marked as sqlc marks those that need no answer, so they cost no round trip
// within [Tx.Together].
func (tx *Tx) Undone(ctx context.Context, work func() error) error {
	if _, err := tx.Exec(ctx, "-- name: Savepoint :exec\nsavepoint undone"); err != nil {
		return err
	}
	if err := work(); err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, "-- name: SavepointRollBack :exec\nrollback to undone"); err != nil {
		return err
	}
	_, err := tx.Exec(ctx, "-- name: SavepointRelease :exec\nrelease undone")
	return err
}

// IsLockTimeout reports whether err says that a statement gave up waiting for a lock.
func IsLockTimeout(err error) bool {
	pgErr, ok := errors.AsType[*pgconn.PgError](err)
	return ok && pgErr.Code == "55P03"
}
