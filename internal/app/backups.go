package app

import (
	"context"
	"fmt"
	"time"

	"larder/db"
	"larder/internal/flow/drill"
	"larder/internal/platform/blob"
	"larder/internal/platform/config"
	"larder/internal/platform/keyring"
	"larder/internal/platform/pg"
	"larder/internal/platform/pgtool"
	"larder/internal/shop"
	"larder/internal/shop/backup"
	"larder/internal/shop/secret"
	"larder/migrations"
)

// Backups are the archive and what is done with it. Unlike an [App] they ask
// nothing of the database, which may be empty, or older than this program.
type Backups struct {
	backup.Archive
	settings config.Settings
	options  Options
}

// OpenBackups makes no connection.
func OpenBackups(s config.Settings, o Options) (b Backups, err error) {
	b = Backups{Archive: backup.Archive{Store: &blob.Folder{Dir: s.Storage.Dir}, Now: o.Clock}, settings: s, options: o}
	if o.Clock == nil {
		b.Now = time.Now
	}
	if s.Storage.Dir == "" {
		if b.Store, err = blob.NewBucket(s.Storage); err != nil {
			return b, fmt.Errorf("LARDER_STORAGE_URL: %w", err)
		}
	}
	return b, nil
}

// Dump backs the database up.
func (b Backups) Dump(ctx context.Context) (backup.Manifest, error) {
	return connected(ctx, b, func(live *pgtool.Database) (backup.Manifest, error) { return b.Archive.Dump(ctx, live) })
}

// Base backs its whole server up.
func (b Backups) Base(ctx context.Context) (backup.Manifest, error) {
	return connected(ctx, b, func(live *pgtool.Database) (backup.Manifest, error) { return b.Archive.Base(ctx, live) })
}

// Drill tries the named backup or, if name is empty, the latest.
func (b Backups) Drill(ctx context.Context, name string) (drill.Report, error) {
	keys, err := keyring.New(b.settings.Secret, b.settings.SpareSecret)
	if err != nil {
		return drill.Report{}, err
	}
	d := drill.Drill{Archive: b.Archive, Keys: keys, Zone: b.settings.Zone, Migrations: migrations.FS}
	return connected(ctx, b, func(live *pgtool.Database) (drill.Report, error) { return d.Run(ctx, live, name) })
}

// Restored is the outcome of a restore that worked.
type Restored struct {
	backup.Manifest
	// Warnings must be seen to before the shop starts.
	Warnings []error
}

// Restore fills the empty database from the named backup or, if name is empty, from the latest.
func (b Backups) Restore(ctx context.Context, name string) (Restored, error) {
	return connected(ctx, b, func(into *pgtool.Database) (r Restored, err error) {
		if r.Manifest, err = b.Archive.Restore(ctx, into, name); err != nil {
			return r, err
		}
		if err := b.checkSecret(ctx, into); err != nil {
			r.Warnings = append(r.Warnings, err)
		}
		if err := b.clearCache(ctx, into); err != nil {
			r.Warnings = append(r.Warnings, fmt.Errorf("for five minutes Valkey may hold copies from after the backup: %w", err))
		}
		return r, nil
	})
}

func (b Backups) checkSecret(ctx context.Context, restored *pgtool.Database) (err error) {
	var keys *keyring.Keyring
	if b.settings.Secret != "" {
		if keys, err = keyring.New(b.settings.Secret, b.settings.SpareSecret); err != nil {
			return err
		}
	}
	return secret.Check(ctx, db.New(restored), keys)
}

// clearCache is needed since the new database may have the lost one's prefix.
func (b Backups) clearCache(ctx context.Context, restored *pgtool.Database) error {
	copies, err := openCache(ctx, &shop.Env{Pool: restored.Pool, Log: b.options.Log}, b.settings)
	if err != nil {
		return err
	}
	defer copies.Close()
	return copies.Clear(ctx)
}

// connected goes past any pooler, and has no limit on a statement's time.
func connected[T any](ctx context.Context, b Backups, work func(*pgtool.Database) (T, error)) (none T, err error) {
	database, err := pgtool.Connect(ctx, b.settings.Database().Session(), b.settings.PostgresBin)
	if err != nil {
		return none, err
	}
	defer database.Close()
	if b.options.Clock == nil { // a wrong one would misdate this backup, and prune good ones
		if err := pg.CompareClock(ctx, database.Pool); err != nil {
			return none, err
		}
	}
	return work(database)
}
