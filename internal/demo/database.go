package demo

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"larder/internal/platform/pg"
	"larder/migrations"
)

var errDatabaseInUse = errors.New("another demo is running on this database: stop it first")

// A database is the demo's own, migrated, and locked against other demos until it is closed.
type database struct {
	marker marker

	pool *pgxpool.Pool
	// lockConn is the connection that has the lock.
	lockConn *pgxpool.Conn
}

// openDatabase writes nothing unless the database is empty or has the marker.
func openDatabase(ctx context.Context, url, dir string, reset bool) (*database, error) {
	pool, err := pg.Connect(ctx, url, nil)
	if err != nil {
		return nil, err
	}
	lockConn, err := pool.Acquire(ctx)
	if err != nil {
		pool.Close()
		return nil, err
	}
	d := &database{pool: pool, lockConn: lockConn}
	if err := d.prepare(ctx, dir, reset); err != nil {
		d.close()
		return nil, err
	}
	return d, nil
}

// prepare locks the database, marks it as the demo's and migrates it.
func (d *database) prepare(ctx context.Context, dir string, reset bool) error {
	if err := d.lock(ctx); err != nil {
		return err
	}
	if err := d.ensureMarked(ctx, dir, reset); err != nil {
		return err
	}
	_, err := pg.Migrate(ctx, d.pool, migrations.FS)
	return err
}

func (d *database) lock(ctx context.Context) error {
	const tryLock = "SELECT pg_try_advisory_lock(hashtext('larder'), hashtext('demo'))"
	var locked bool
	if err := d.lockConn.QueryRow(ctx, tryLock).Scan(&locked); err != nil {
		return fmt.Errorf("lock the demo's database: %w", err)
	}
	if !locked {
		return errDatabaseInUse
	}
	return nil
}

// ensureMarked reads the marker, or writes one into an empty or reset database. It is one transaction, so a reset
// that is interrupted has not happened. A shop whose seeding was interrupted has never been open, and is reset unasked.
func (d *database) ensureMarked(ctx context.Context, dir string, reset bool) error {
	var old *marker
	err := pgx.BeginFunc(ctx, d.pool, func(tx pgx.Tx) (err error) {
		if old, err = readMarker(ctx, tx); err != nil {
			return err
		}
		switch {
		case old == nil:
			err = requireEmpty(ctx, tx)
		case reset || !old.Seeded:
			_, err = tx.Exec(ctx, "DROP SCHEMA larder_demo, public CASCADE; CREATE SCHEMA public")
		default:
			d.marker = *old
			return nil
		}
		if err != nil {
			return err
		}
		d.marker, err = mark(ctx, tx)
		return err
	})
	if err != nil {
		return err
	}
	if old == nil || old.ID == d.marker.ID {
		return nil // nothing was reset, so no files are left over
	}
	return os.RemoveAll(old.folder(dir))
}

func requireEmpty(ctx context.Context, tx pgx.Tx) error {
	var table string
	err := tx.QueryRow(ctx, `
		SELECT n.nspname || '.' || c.relname FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
		WHERE c.relkind IN ('r', 'p', 'f', 'm') AND n.nspname !~ '^pg_' AND n.nspname <> 'information_schema'
		ORDER BY 1 LIMIT 1`).Scan(&table)
	if errors.Is(err, pgx.ErrNoRows) {
		return nil
	}
	if err != nil {
		return err
	}
	return fmt.Errorf("the demo did not create this database, which has the table %s, and has left it untouched: "+
		"point LARDER_DEV_DATABASE_URL at an empty database, or unset it", table)
}

func (d *database) setSeeded(ctx context.Context) error {
	_, err := d.pool.Exec(ctx, "UPDATE larder_demo.marker SET seeded = true")
	return err
}

func (d *database) close() {
	d.lockConn.Release()
	d.pool.Close()
}
