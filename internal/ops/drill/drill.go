// Package drill proves that a backup can be restored, and that the shop works on what comes back.
package drill

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5"

	"larder/db"
	"larder/internal/flow/reconcile"
	"larder/internal/ops/backup"
	"larder/internal/ops/pgtool"
	"larder/internal/ops/restore"
	"larder/internal/ops/rotate"
	"larder/internal/ops/secret"
	"larder/internal/platform/keyring"
	"larder/internal/platform/pg"
	"larder/internal/shop"
)

const cleanupTimeout = 5 * time.Minute

// A Drill works in a scratch database beside the shop's. It calls no outside service, and changes no file.
type Drill struct {
	Archive backup.Archive
	Keys    *keyring.Keyring
	Zone    *time.Location
	// Migrations bring a backup from before an upgrade up to date.
	Migrations fs.FS
}

// A Report is what a drill that passed has seen.
type Report struct {
	Backup                backup.Manifest
	Restored, Total       time.Duration
	Orders, Sealed, Files int
}

// Run drills with the named backup or, if name is empty, with the latest.
func (d Drill) Run(ctx context.Context, live *pgtool.Database, name string) (r Report, err error) {
	started := time.Now()
	err = withScratch(ctx, live, func(scratch *pgtool.Database) (err error) {
		if r.Backup, err = d.Archive.Restore(ctx, scratch, name); err != nil {
			return err
		}
		r.Restored = time.Since(started)
		if err := d.examine(ctx, live, scratch, &r); err != nil {
			return fmt.Errorf("backup %s was restored, but: %w", r.Backup.Name, err)
		}
		return nil
	})
	if err != nil {
		return r, err
	}
	r.Total = time.Since(started)
	return r, backup.MarkSucceeded(ctx, live, backup.DrillJob, d.Archive.Now())
}

func (d Drill) examine(ctx context.Context, live, scratch *pgtool.Database, r *Report) error {
	if _, err := pg.Migrate(ctx, scratch.Pool, d.Migrations); err != nil {
		return err
	}
	// It has no cache: the shop's Valkey must not hear of it.
	env := &shop.Env{
		Database: &pg.Database{Pool: scratch.Pool}, Pool: scratch.Pool, DB: db.New(scratch),
		Keys: d.Keys, Log: slog.New(slog.DiscardHandler), Zone: d.Zone, Clock: d.Archive.Now,
	}
	if err := secret.Check(ctx, env.DB, d.Keys); err != nil {
		return err
	}
	_, replayErr := restore.New(env, d.Archive).Replay(ctx)
	countErr := scratch.QueryRow(ctx, "SELECT count(*) FROM orders").Scan(&r.Orders)
	if countErr != nil {
		countErr = fmt.Errorf("count the restored orders: %w", countErr)
	}
	sealed, sealedErr := rotate.Verify(ctx, env)
	files, filesErr := compareFiles(ctx, d.Archive.Uploads, live, scratch)
	copiesErr := checkCopies(ctx, d.Archive, live, scratch)
	r.Sealed, r.Files = sealed.All, files
	return errors.Join(replayErr, countErr, sealedErr, filesErr, copiesErr, trade(ctx, env), checkBooks(ctx, env))
}

func checkBooks(ctx context.Context, env *shop.Env) error {
	report, err := reconcile.CheckBooks(ctx, env)
	if found := report.Discrepancies; err == nil && len(found) > 0 {
		return fmt.Errorf("the books do not balance; discrepancies: %d, the first being %s", len(found), found[0])
	}
	return err
}

// withScratch gives work an empty database, and drops it whatever happens. Each shop
// has one name for it, under a lock, so the next drill drops what a killed one left.
func withScratch(ctx context.Context, live *pgtool.Database, work func(*pgtool.Database) error) (err error) {
	holder, err := pgx.ConnectConfig(ctx, live.Config().ConnConfig)
	if err != nil {
		return err
	}
	defer func() { _ = holder.Close(ctx) }() // however it closes, the lock is freed
	var name string
	var locked bool
	if err := holder.QueryRow(ctx, `
		SELECT 'larder_drill_' || oid, pg_try_advisory_lock(hashtext('larder drill')) FROM pg_database WHERE datname = current_database()`,
	).Scan(&name, &locked); err != nil {
		return fmt.Errorf("take the drill's lock: %w", err)
	}
	if !locked {
		return errors.New("another drill is running")
	}

	drop := func() error {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), cleanupTimeout)
		defer cancel()
		// Only a superuser may force autovacuum out, but a plain drop sends it away by itself.
		_, err := live.Exec(ctx, "DROP DATABASE IF EXISTS "+name)
		if err != nil {
			_, err = live.Exec(ctx, "DROP DATABASE IF EXISTS "+name+" WITH (FORCE)")
		}
		if err != nil {
			return fmt.Errorf("drop the scratch database: %w", err)
		}
		return nil
	}
	if err := drop(); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, drop()) }()
	// Not cancelled, or it might finish after the drop.
	if _, err := holder.Exec(context.WithoutCancel(ctx), "CREATE DATABASE "+name+" TEMPLATE template0"); err != nil {
		return fmt.Errorf("create a scratch database, for which the role needs CREATEDB: %w", err)
	}
	scratch, err := live.Sibling(ctx, name)
	if err != nil {
		return err
	}
	defer scratch.Close()
	return work(scratch)
}
