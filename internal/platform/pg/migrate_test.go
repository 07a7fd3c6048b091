package pg_test

import (
	"io/fs"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/jackc/pgx/v5/pgxpool"

	"larder/internal/dev/pgtest"
	"larder/internal/platform/pg"
	"larder/migrations"
)

func migrationCount(t *testing.T) int {
	t.Helper()
	files, err := fs.Glob(migrations.FS, "*.sql")
	if err != nil {
		t.Fatal(err)
	}
	return len(files)
}

func wantApplied(t *testing.T, pool *pgxpool.Pool, files fs.FS, want int) {
	t.Helper()
	if got, err := pg.Migrate(t.Context(), pool, files); got != want || err != nil {
		t.Fatalf("Migrate = %d, %v; want %d", got, err, want)
	}
}

func wantMigrated(t *testing.T, pool *pgxpool.Pool, files fs.FS, want bool) {
	t.Helper()
	if got, err := pg.IsMigrated(t.Context(), pool, files); got != want || err != nil {
		t.Errorf("IsMigrated = %t, %v; want %t", got, err, want)
	}
}

func TestMigrateTwice(t *testing.T) {
	t.Parallel()
	pool := connect(t, pgtest.New(t))

	wantMigrated(t, pool, migrations.FS, false)
	if got := number(t, pool, "SELECT count(*) FROM pg_tables WHERE schemaname = 'public'"); got != 0 {
		t.Errorf("IsMigrated made %d tables", got)
	}

	wantApplied(t, pool, migrations.FS, migrationCount(t))
	wantApplied(t, pool, migrations.FS, 0)
	wantMigrated(t, pool, migrations.FS, true)
}

func TestMigrateFromSeveralAtOnce(t *testing.T) {
	t.Parallel()
	url := pgtest.New(t)
	pools := []*pgxpool.Pool{connect(t, url), connect(t, url), connect(t, url)}

	var applied atomic.Int64
	var wg sync.WaitGroup
	for _, pool := range pools {
		wg.Go(func() {
			n, err := pg.Migrate(t.Context(), pool, migrations.FS)
			if err != nil {
				t.Error(err)
			}
			applied.Add(int64(n))
			wantMigrated(t, pool, migrations.FS, true)
		})
	}
	wg.Wait()

	if got, want := int(applied.Load()), migrationCount(t); got != want {
		t.Errorf("%d migrations applied in all, want %d", got, want)
	}
}

func TestUpgrade(t *testing.T) {
	t.Parallel()
	up := func(sql string) *fstest.MapFile { return &fstest.MapFile{Data: []byte("-- +goose Up\n" + sql)} }
	older := fstest.MapFS{"00001_a.sql": up("CREATE TABLE a ();")}
	broken := fstest.MapFS{"00001_a.sql": older["00001_a.sql"], "00002_b.sql": up("CREATE TABLE b ();\nSELECT 1 / 0;")}
	newer := fstest.MapFS{"00001_a.sql": older["00001_a.sql"], "00002_b.sql": up("CREATE TABLE b ();")}
	pool := connect(t, pgtest.New(t))
	wantApplied(t, pool, older, 1)

	if _, err := pg.Migrate(t.Context(), pool, broken); err == nil {
		t.Error("a broken migration passed")
	}
	wantMigrated(t, pool, newer, false)

	wantApplied(t, pool, newer, 1)
	wantMigrated(t, pool, newer, true)
	wantMigrated(t, pool, older, true) // a server that has yet to be replaced keeps running
}
