//go:build full

package ops_test

import (
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"larder/internal/app"
	"larder/internal/dev/embeddingtest"
	"larder/internal/dev/pgtest"
	"larder/internal/dev/shoptest"
	"larder/internal/ops/backup"
	"larder/internal/ops/pgtool"
	"larder/internal/platform/pg"
	"larder/migrations"
)

const day = 24 * time.Hour

type settings = shoptest.Settings

func newShop(t *testing.T, overrides ...settings) *shoptest.Shop {
	t.Helper()
	return shoptest.New(t, append(overrides, shoptest.PostgresBin(t))...)
}

func dump(t *testing.T, s *shoptest.Shop) backup.Manifest {
	t.Helper()
	m, err := s.App.Backups.Dump(t.Context())
	s.Must(err)
	return m
}

func dumpNames(t *testing.T, s *shoptest.Shop) []string {
	t.Helper()
	found, err := s.App.Backups.Names(t.Context(), backup.Dumps)
	s.Must(err)
	return found
}

func dumpPath(s *shoptest.Shop, file string) string {
	return filepath.Join(s.App.Settings.Storage.Dir, "backups", "postgres", "dumps", file)
}

func connect(t *testing.T, s *shoptest.Shop) *pgtool.Database {
	t.Helper()
	database, err := pgtool.Connect(t.Context(), s.Env["LARDER_DATABASE_URL"], s.Env["LARDER_POSTGRES_BIN"])
	s.Must(err)
	t.Cleanup(database.Close)
	return database
}

func migrate(t *testing.T, url string) {
	t.Helper()
	pool, err := pg.Connect(t.Context(), url, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer pool.Close()
	if _, err := pg.Migrate(t.Context(), pool, migrations.FS); err != nil {
		t.Fatal(err)
	}
}

// A target is an empty database to restore into.
type target struct {
	app.Backups
	url string
}

func newTarget(t *testing.T, s *shoptest.Shop, overrides settings) target {
	t.Helper()
	env := settings{"LARDER_DATABASE_URL": pgtest.New(t)}
	maps.Copy(env, overrides)
	return target{s.Backups(env), env["LARDER_DATABASE_URL"]}
}

func (d target) count(t *testing.T, from string) (n int) {
	t.Helper()
	pool, err := pg.Connect(t.Context(), d.url, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer pool.Close()
	if err := pool.QueryRow(t.Context(), "SELECT count(*) FROM "+from).Scan(&n); err != nil {
		t.Fatal(err)
	}
	return n
}

func (d target) wantEmpty(t *testing.T) {
	t.Helper()
	if n := d.count(t, "pg_tables WHERE schemaname = 'public'"); n != 0 {
		t.Errorf("the database has %d tables", n)
	}
}

// fakePgDump returns the setting for a pg_dump that is a script, in which $real is the true one.
func fakePgDump(t *testing.T, s *shoptest.Shop, script string) settings {
	t.Helper()
	dir := t.TempDir()
	text := fmt.Sprintf("#!/bin/sh\nreal='%s/pg_dump'\n%s\n", s.Env["LARDER_POSTGRES_BIN"], script)
	// A process that another test starts meanwhile must not inherit the open file.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	s.Must(os.WriteFile(filepath.Join(dir, "pg_dump"), []byte(text), 0o700))
	return settings{"LARDER_POSTGRES_BIN": dir}
}

func TestAShopComesBackFromItsBackup(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	belly, buyer := s.Product(2580, 5), s.CustomerWithCode("buyer")
	paid := buyer.Order(belly.Times(1)).Pay()
	older := dump(t, s)
	s.Advance(time.Second)
	buyer.Order(belly.Times(1))
	latest := dump(t, s)

	named, unnamed := newTarget(t, s, nil), newTarget(t, s, nil)
	if _, err := named.Restore(t.Context(), "../"+older.Name); !errors.Is(err, backup.ErrNotFound) {
		t.Errorf("an unknown name: %v", err)
	}
	r, err := named.Restore(t.Context(), older.Name)
	if err != nil || r.Unfinished != nil || named.count(t, "orders") != 1 {
		t.Fatalf("the named one: %+v, %v", r, err)
	}
	r, err = unnamed.Restore(t.Context(), "")
	if err != nil || r.Name != latest.Name || unnamed.count(t, "orders") != 2 {
		t.Fatalf("the latest: %+v, %v", r, err)
	}
	if _, err := named.Restore(t.Context(), ""); !errors.Is(err, backup.ErrNotEmpty) || named.count(t, "orders") != 1 {
		t.Errorf("over a shop: %v", err)
	}

	s.Env["LARDER_DATABASE_URL"] = named.url
	lost := s.Server
	defer func() { s.Server = lost }()
	s.Server = s.AddServer()
	restored := s.CustomerWithCode("buyer")
	restored.Query("order(orderNo: ?) { status address { phone } }", paid.No).
		Has("status", "PAID", "address.phone", shoptest.Phone)
	restored.Order(belly.Times(4))
}

func TestAnEmptyShopDoesNotBuryTheBackupsOfALostOne(t *testing.T) {
	t.Parallel()
	lost := newShop(t)
	dump(t, lost)
	replacement := newShop(t, settings{"LARDER_STORAGE_URL": lost.Env["LARDER_STORAGE_URL"]})
	_, err := replacement.App.Backups.Dump(t.Context())
	if err == nil || !strings.Contains(err.Error(), "restore one of those") {
		t.Errorf("the dump of the empty shop: %v, want a refusal", err)
	}
}

func TestADamagedBackupIsNeverRestored(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	m, into := dump(t, s), newTarget(t, s, nil)
	flip := func(content []byte) []byte {
		content[len(content)/2] ^= 1
		return content
	}
	for what, harm := range map[string]struct {
		suffix string
		change func([]byte) []byte
	}{
		"cut off":              {".dump.age", func(content []byte) []byte { return content[:len(content)-1] }},
		"emptied":              {".dump.age", func([]byte) []byte { return nil }},
		"a flipped bit":        {".dump.age", flip},
		"its manifest cut off": {".json", func(content []byte) []byte { return content[:len(content)/2] }},
	} {
		path := dumpPath(s, m.Name+harm.suffix)
		whole, err := os.ReadFile(path)
		s.Must(err)
		s.Must(os.WriteFile(path, harm.change(slices.Clone(whole)), 0o600))
		if _, err := into.Restore(t.Context(), ""); !errors.Is(err, backup.ErrDamaged) {
			t.Errorf("%s: %v", what, err)
		}
		s.Must(os.WriteFile(path, whole, 0o600))
	}
	into.wantEmpty(t)
}

func TestARestoreThatFailsLeavesNothing(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	// Rows come after all tables are made, and this one holds only in the database that it is in.
	const table = "CREATE TABLE zz (n int CHECK (current_database() = '%s')); INSERT INTO zz VALUES (1)"
	s.Exec(fmt.Sprintf(table, s.App.Pool.Config().ConnConfig.Database))
	dump(t, s)
	into := newTarget(t, s, nil)
	if _, err := into.Restore(t.Context(), ""); err == nil || !strings.Contains(err.Error(), "zz_check") {
		t.Errorf("restore: %v", err)
	}
	into.wantEmpty(t)
	if _, err := into.Dump(t.Context()); err == nil {
		t.Error("the empty database was backed up")
	}
}

func TestADumpThatFailsIsNoBackup(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	const version = `[ "$1" = --version ] && exec "$real" --version; `
	for want, with := range map[string]settings{
		"signal: killed":                        fakePgDump(t, s, version+`"$real" "$@" | head -c 50000; kill -9 $$`),
		`found "pg_dump (PostgreSQL) 9.6.24"`:   fakePgDump(t, s, `echo "pg_dump (PostgreSQL) 9.6.24"`),
		"cannot run pg_dump":                    {"LARDER_POSTGRES_BIN": t.TempDir()},
		"not a directory":                       {"LARDER_STORAGE_URL": "file://" + s.Env["LARDER_PAY_PRIVATE_KEY_FILE"]},
		"pg_dump failed (exit status 1): no go": fakePgDump(t, s, version+`echo no go >&2; exit 1`),
	} {
		if _, err := s.Backups(with).Dump(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want %s", err, want)
		}
	}
	for file, err := range s.App.Files.List(t.Context(), "backups/postgres/") {
		s.Must(err)
		t.Errorf("left in storage: %s", file.Key)
	}
	if at, ok := s.Metrics()["larder_backup_last_success_timestamp_seconds"]; at != 0 || !ok {
		t.Errorf("the last success is at %v", at)
	}
}

func TestPgDumpIsGivenNoSecretButByItsEnvironment(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	seen := filepath.Join(t.TempDir(), "arguments")
	with := fakePgDump(t, s, `echo "$@" "$PGSSLMODE" >> `+seen+`; exec "$real" "$@"`)
	// Nothing listens on the socket in an empty folder, and libpq knows no pool.
	address, err := url.Parse(s.Env["LARDER_DATABASE_URL"])
	s.Must(err)
	with["LARDER_DATABASE_URL"] = fmt.Sprintf("postgres://%s@%s,%s%s?sslmode=disable&pool_max_conns=3",
		address.User, url.PathEscape(t.TempDir()), address.Host, address.Path)
	_, err = s.Backups(with).Dump(t.Context())
	s.Must(err)

	arguments, err := os.ReadFile(seen)
	if want := "--no-password --format=custom disable\n"; err != nil || !strings.HasSuffix(string(arguments), "\n"+want) {
		t.Errorf("arguments %q, %v; want %q", arguments, err, want)
	}
}

func TestRestoreNeedsNoPgvector(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	if s.Count("SELECT count(*) FROM pg_available_extensions WHERE name = 'vector'") == 0 {
		t.Skip("this PostgreSQL has no pgvector")
	}
	s.Env["LARDER_SEARCH_MODEL"] = embeddingtest.Write(t, 1, "lamb")
	s.AddServer().App.Search.Prepare(t.Context())
	if s.Count("SELECT count(*) FROM pg_indexes WHERE indexdef ~ 'hnsw'") != 1 {
		t.Fatal("search has made no index")
	}
	dump(t, s)

	into := newTarget(t, s, nil)
	_, err := into.Restore(t.Context(), "")
	if err != nil || into.count(t, "pg_extension WHERE extname = 'vector'") != 0 {
		t.Errorf("restore: %v, or it installed pgvector", err)
	}
}

func TestRestoreDropsCachedValuesFromAfterTheBackup(t *testing.T) {
	t.Parallel()
	shoptest.NeedValkey(t)
	s := newShop(t)
	belly := s.Product(2580, 5)
	dump(t, s)
	s.Exec("UPDATE products SET price_fen = 9999")
	s.Batch(belly, 3, s.Now().AddDate(0, 0, 3))
	const product = "product(id: ?) { price available } now" // with "now", the stock is read through Valkey
	s.Anyone.Query(product, belly.ID).Has("price", 9999, "available", 8)

	s.Exec("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
	_, err := s.App.Backups.Restore(t.Context(), "")
	s.Must(err)
	s.App.Pool.Reset() // its statements name the types that are gone
	s.Anyone.On(s.AddServer()).Query(product, belly.ID).Has("price", 2580, "available", 5)
}

func TestBackupsAreNeverServed(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	key := "backups/postgres/dumps/" + dump(t, s).Name + ".dump.age"
	for _, address := range []string{
		s.URL + "/files/" + key,
		s.URL + "/files/products/..%2F" + strings.ReplaceAll(key, "/", "%2F"),
		s.App.Files.SignedURL(key, time.Hour),
	} {
		if got := s.Download(address); got.Status != http.StatusNotFound {
			t.Errorf("%s: status %d", address, got.Status)
		}
	}
}

func TestTheWorkerBacksUpEachNightAndDrillsEachMonth(t *testing.T) {
	t.Parallel()
	s := newShop(t, settings{"LARDER_BACKUPS": "true"})
	wantLast := func(backups int, backedUp, drilled time.Time) {
		t.Helper()
		m := s.Metrics()
		got := fmt.Sprint(len(dumpNames(t, s)),
			m["larder_backup_last_success_timestamp_seconds"],
			m["larder_drill_last_success_timestamp_seconds"],
			m["larder_wal_archive_failing"])
		if want := fmt.Sprint(backups, float64(backedUp.Unix()), float64(drilled.Unix()), 0); got != want {
			t.Errorf("at %s, backups and metrics are %s, want %s", s.Now(), got, want)
		}
	}
	s.Work()
	s.RestartWorker()
	s.AdvanceAndWork(19*time.Hour - time.Minute)
	wantLast(1, shoptest.StartTime, shoptest.StartTime)

	// At 04:00 the dump fails, and half an hour later it is tried again.
	s.Log.Expect("backup job failed")
	folder := dumpPath(s, "")
	s.Must(errors.Join(os.Rename(folder, folder+"-away"), os.WriteFile(folder, nil, 0o600)))
	s.AdvanceAndWork(time.Minute)
	s.Must(errors.Join(os.Remove(folder), os.Rename(folder+"-away", folder)))
	s.AdvanceAndWork(29 * time.Minute)
	wantLast(1, shoptest.StartTime, shoptest.StartTime)
	s.AdvanceAndWork(time.Minute)
	wantLast(2, s.Now(), shoptest.StartTime)

	s.SetTime(time.Date(2026, time.April, 1, 5, 0, 0, 0, shoptest.StartTime.Location()))
	s.Work()
	wantLast(3, s.Now(), s.Now())
}
