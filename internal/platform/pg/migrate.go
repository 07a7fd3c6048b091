package pg

import (
	"context"
	"errors"
	"fmt"
	"io/fs"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"
)

// Migrate applies the migrations that the database lacks and returns how many
// those were. Several processes may call it at once.
func Migrate(ctx context.Context, pool *pgxpool.Pool, migrations fs.FS) (int, error) {
	const retrySeconds, retries = 1, 3600
	locker, err := lock.NewPostgresSessionLocker(lock.WithLockTimeout(retrySeconds, retries))
	if err != nil {
		return 0, fmt.Errorf("set up the migration lock: %w", err)
	}
	database := stdlib.OpenDBFromPool(pool)
	provider, err := goose.NewProvider(goose.DialectPostgres, database, migrations, goose.WithSessionLocker(locker))
	if err != nil {
		return 0, fmt.Errorf("load the migrations: %w", err)
	}
	applied, err := provider.Up(ctx)
	return len(applied), errors.Join(err, provider.Close())
}

// IsMigrated reports whether the database has every migration. Unlike goose's
// own check, it writes nothing.
func IsMigrated(ctx context.Context, pool *pgxpool.Pool, migrations fs.FS) (bool, error) {
	files, err := fs.Glob(migrations, "*.sql")
	if err != nil {
		return false, fmt.Errorf("list the migrations: %w", err)
	}
	wanted, err := goose.NumericComponent(files[len(files)-1])
	if err != nil {
		return false, fmt.Errorf("read the last migration's number: %w", err)
	}
	var version int64
	err = pool.QueryRow(ctx, "SELECT max(version_id) FROM "+goose.DefaultTablename).Scan(&version)
	if HasCode(err, undefinedTable) {
		return false, nil
	}
	if err != nil {
		return false, fmt.Errorf("read the latest migration: %w", err)
	}
	return version >= wanted, nil
}
