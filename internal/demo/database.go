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

// A database is the demo's own, migrated, and held against other demos until it is closed.
type database struct {
	marker marker

	pool *pgxpool.Pool
	// holder is the connection that has the lock.
	holder *pgxpool.Conn
}

// openDatabase writes nothing unless the database is empty or has the marker.
func openDatabase(ctx context.Context, url, dir string, reset bool) (*database, error) {
	pool, err := pg.Connect(ctx, url, nil)
	if err != nil {
		return nil, err
	}
	holder, err := pool.Acquire(ctx)
	if err != nil {
		pool.Close()
		return nil, err
	}
	d := &database{pool: pool, holder: holder}
	if err = d.claim(ctx, dir, reset); err == nil {
		_, err = pg.Migrate(ctx, pool, migrations.FS)
	}
	if err != nil {
		d.close()
		return nil, err
	}
	return d, nil
}

// claim is one transaction, so a reset that is interrupted has not happened. A
// shop whose seeding was interrupted has never been open, and is reset unasked.
func (d *database) claim(ctx context.Context, dir string, reset bool) error {
	var locked bool
	if err := d.holder.QueryRow(ctx, "SELECT pg_try_advisory_lock(hashtext('larder'), hashtext('demo'))").Scan(&locked); err != nil {
		return err
	}
	if !locked {
		return errDatabaseInUse
	}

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
	if err != nil || old == nil || old.ID == d.marker.ID {
		return err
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
	d.holder.Release()
	d.pool.Close()
}
