//go:build full

package full

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/prometheus/client_golang/prometheus"

	"larder/db"
	"larder/internal/demo/cluster"
	"larder/internal/demo/localstack"
	"larder/internal/flow/checkout"
	"larder/internal/platform/embedding/embeddingtest"
	"larder/internal/shop"
	"larder/internal/shop/backup"
)

// An archivedShop is a cluster whose PostgreSQL archives its WAL as the docs say.
type archivedShop struct {
	*cluster.Cluster
	t *testing.T
	// db is a superuser's.
	db *pgxpool.Pool
	// dir is open to PostgreSQL's account.
	dir      string
	customer shop.Actor
	basket   checkout.Basket
}

// newArchivedShop has a superuser add the extensions before the shop is migrated.
func newArchivedShop(t *testing.T, extensions ...string) *archivedShop {
	t.Helper()
	dir, err := os.MkdirTemp(filepath.Dir(binary), "backups-") //nolint:usetesting // PostgreSQL, run as nobody, cannot enter a test's own folder
	must(t, err)
	s := &archivedShop{t: t, dir: dir}
	for _, folder := range []string{"", "files", "files/backups", "files/backups/postgres", "files/backups/postgres/wal"} {
		must(t, errors.Join(os.MkdirAll(s.path(folder), 0o700), os.Chmod(s.path(folder), 0o777)))
	}
	storage := "file://" + s.path("files")
	must(t, errors.Join(os.WriteFile(s.path("storage-url"), []byte(storage+"\n"), 0o600), os.Chmod(s.path("storage-url"), 0o644)))

	stack, err := localstack.Start(t.Context(), localstack.Options{Dir: s.path("live")})
	must(t, err)
	for _, name := range extensions {
		execute(t, connect(t, stack.DatabaseURL), "CREATE EXTENSION "+name)
	}
	must(t, stack.Stop())
	must(t, os.WriteFile(s.path("live/postgres/postgresql.auto.conf"),
		fmt.Appendf(nil, "archive_mode = on\narchive_command = '%s wal push --storage-file %s %%p'\n", binary, s.path("storage-url")), 0o600))

	s.Cluster = newCluster(t, cluster.Options{
		Stack:    localstack.Options{Dir: s.path("live")},
		Settings: cluster.Settings{"LARDER_STORAGE_URL": storage, "LARDER_SEARCH_MODEL": embeddingtest.Write(t, 1, "肉 meat"), "LARDER_LOG_LEVEL": "warn"},
		KeepLogs: true,
	})
	s.db = connect(t, s.Stack.DatabaseURL)
	customers, err := s.SignUp(t.Context(), 1)
	must(t, err)
	s.customer = shop.Actor{ID: customers[0].ID, Role: shop.Customer}
	_, err = s.App.Users.SetPhone(t.Context(), s.customer, "13800138000")
	must(t, err)
	belly, err := s.Stock(t.Context(), db.Product{Code: "belly", Name: "五花肉", PriceFen: 2580, Unit: "份"}, 10)
	must(t, err)
	s.basket = checkout.Basket{Lines: []checkout.Line{{ProductID: belly.ID, Quantity: 1}}, Fulfilment: db.FulfilmentPickup}
	return s
}

func (s *archivedShop) path(name string) string { return filepath.Join(s.dir, name) }

func (s *archivedShop) holds(condition string) (holds bool) {
	s.t.Helper()
	must(s.t, s.db.QueryRow(s.t.Context(), "SELECT coalesce(("+condition+"), false)").Scan(&holds))
	return holds
}

func (s *archivedShop) order() (orderNo string) {
	s.t.Helper()
	placed, err := s.App.Checkout.Place(s.t.Context(), s.customer, shop.NewID().String(), checkout.Wish{Basket: s.basket})
	must(s.t, err)
	return placed.OrderNo
}

const forBackups = "DATABASE_URL STORAGE_URL POSTGRES_BIN"

// larder runs a command with only the named settings of the cluster, and any given as NAME=value.
func (s *archivedShop) larder(settings string, args ...string) (output string, err error) {
	cmd := s.Command(s.t.Context(), args...)
	cmd.Env = []string{}
	for setting := range strings.FieldsSeq(settings) {
		if !strings.Contains(setting, "=") {
			setting += "=" + s.Settings["LARDER_"+setting]
		}
		cmd.Env = append(cmd.Env, "LARDER_"+setting)
	}
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func (s *archivedShop) want(text, settings string, args ...string) {
	s.t.Helper()
	out, err := s.larder(settings, args...)
	if s.t.Logf("larder %s\n%s", strings.Join(args, " "), out); err != nil || !strings.Contains(out, text) {
		s.t.Fatalf("error %v, want %q", err, text)
	}
}

func (s *archivedShop) wantRefusal(text, settings string, args ...string) {
	s.t.Helper()
	if out, err := s.larder(settings, args...); err == nil || !strings.Contains(out, text) {
		s.t.Fatalf("larder %s: error %v, want %q\n%s", strings.Join(args, " "), err, text, out)
	}
}

// switchWAL returns the name of the segment that it has finished.
func (s *archivedShop) switchWAL() (segment string) {
	s.t.Helper()
	must(s.t, s.db.QueryRow(s.t.Context(), "SELECT pg_walfile_name(pg_switch_wal()) FROM pg_logical_emit_message(false, '', '')").Scan(&segment))
	return segment
}

func (s *archivedShop) archiveIsFailing() bool {
	s.t.Helper()
	registry := prometheus.NewRegistry()
	registry.MustRegister(backup.Collector(s.App.Env))
	families, err := registry.Gather()
	must(s.t, err)
	for _, family := range families {
		if family.GetName() == "larder_wal_archive_failing" {
			return family.GetMetric()[0].GetGauge().GetValue() == 1
		}
	}
	return false
}

// recovered starts a PostgreSQL on what "larder wal recover" makes, and returns its orders once it takes writes.
func (s *archivedShop) recovered(name string, flags ...string) (orders []string, err error) {
	s.t.Helper()
	data := s.path(name + "/postgres")
	s.want("Unpacked the base backup", "STORAGE_URL", append([]string{"wal", "recover", "--copy", data}, flags...)...)
	must(s.t, os.Link(s.path("live/postgres.password"), s.path(name+"/postgres.password")))
	live, err := os.Stat(s.path("live/postgres"))
	must(s.t, err)
	owner := live.Sys().(*syscall.Stat_t)
	must(s.t, filepath.WalkDir(data, func(path string, _ fs.DirEntry, err error) error {
		return errors.Join(err, os.Chown(path, int(owner.Uid), int(owner.Gid)))
	}))

	stack, err := localstack.Start(s.t.Context(), localstack.Options{Dir: s.path(name)})
	if err != nil {
		return nil, err
	}
	defer func() { must(s.t, stack.Stop()) }()
	conn, err := pgx.Connect(s.t.Context(), stack.DatabaseURL)
	if err != nil {
		return nil, err
	}
	defer func() { _ = conn.Close(s.t.Context()) }() // it has only read
	recovering := true
	until(s.t, "the recovery is over", func() bool {
		err = conn.QueryRow(s.t.Context(), "SELECT pg_is_in_recovery(), array(SELECT order_no FROM orders ORDER BY id)").Scan(&recovering, &orders)
		return err != nil || !recovering
	})
	if err != nil {
		return nil, err
	}
	s.want("The books balance", "DATABASE_URL="+stack.DatabaseURL, "check")
	until(s.t, "the storage's address is out of the data folder", func() bool {
		left, err := filepath.Glob(filepath.Join(data, "larder-*"))
		return err == nil && len(left) == 0
	})
	return orders, nil
}

func TestRecoveryToAMomentBetweenTwoOrders(t *testing.T) {
	t.Parallel()
	s := newArchivedShop(t)
	s.wantRefusal("REPLICATION", forBackups, "wal", "base")
	execute(t, s.db, grantReplication)
	worker, err := s.AddWorker(t.Context(), cluster.Settings{"LARDER_BACKUPS": "true"})
	must(t, err)
	until(t, "the worker has backed up and drilled", func() bool {
		return s.holds("SELECT count(succeeded_at) = 3 FROM backup_jobs WHERE name IN ('dump', 'base', 'drill')")
	})
	until(t, "it says who can add pgvector", func() bool { return strings.Contains(worker.Log(), "have a superuser run") })
	worker.Kill()

	first := s.order()
	between := time.Now()
	// While storage is out of reach, the metric says so, and no WAL is lost.
	must(t, os.Rename(s.path("storage-url"), s.path("away")))
	middle := s.switchWAL()
	until(t, "the metric shows the failure", s.archiveIsFailing)
	must(t, os.Rename(s.path("away"), s.path("storage-url")))
	second := s.order()
	last := s.switchWAL()
	until(t, "all is archived", func() bool { return s.holds("SELECT last_archived_wal >= '" + last + "' FROM pg_stat_archiver") })
	if s.archiveIsFailing() {
		t.Error("the metric still shows a failure")
	}

	if got, err := s.recovered("between", "--to", between.Format(time.RFC3339Nano)); !slices.Equal(got, []string{first}) {
		t.Errorf("recovered to the moment between: %v, %v; want only %s", got, err, first)
	}
	if got, err := s.recovered("end", "--timeline", "1"); !slices.Equal(got, []string{first, second}) {
		t.Errorf("recovered to the end: %v, %v; want %s and %s", got, err, first, second)
	}

	segments, err := filepath.Glob(s.path("files/backups/postgres/wal/*/" + middle + ".gz"))
	must(t, err)
	must(t, os.Truncate(segments[0], 100))
	if got, err := s.recovered("damaged"); err == nil {
		t.Errorf("over a cut-off segment, PostgreSQL opened with the orders %v", got)
	}
}

func TestBackingUpAcrossAChangeOfTheSecret(t *testing.T) {
	t.Parallel()
	s := newArchivedShop(t, "vector")
	s.order()
	worker, err := s.AddWorker(t.Context(), nil)
	must(t, err)
	until(t, "search uses pgvector", func() bool {
		return s.holds("SELECT count(*) > 0 AND to_regclass('search_vectors_nearest') IS NOT NULL FROM search_vectors")
	})
	worker.Kill()

	// A backup is killed while pg_dump waits for a table.
	lock, err := s.App.Pool.Begin(t.Context())
	must(t, err)
	defer func() { _ = lock.Rollback(context.WithoutCancel(t.Context())) }() // it has been, unless the test has failed
	_, err = lock.Exec(t.Context(), "LOCK orders")
	must(t, err)
	killed := s.Command(t.Context(), "backup")
	must(t, killed.Start())
	until(t, "pg_dump waits", func() bool {
		return s.holds("SELECT count(*) > 0 FROM pg_stat_activity WHERE application_name = 'pg_dump' AND wait_event_type = 'Lock'")
	})
	must(t, errors.Join(killed.Process.Kill(), lock.Rollback(t.Context())))
	_ = killed.Wait() // it says that it was killed
	if out, err := s.larder("STORAGE_URL", "backup", "--list"); out != "" || err != nil {
		t.Errorf("after a killed backup, the list is %q, %v", out, err)
	}
	s.want("Made the backup", forBackups, "backup")
	s.want("backup 20", "STORAGE_URL", "backup", "--list")

	before := maps.Clone(s.Settings)
	s.Settings["LARDER_SECRET"], s.Settings["LARDER_SPARE_SECRET"] = strings.Repeat("new", 11), before["LARDER_SECRET"]
	const forRotation = "DATABASE_URL SECRET SPARE_SECRET"
	behind, err := s.AddServer(t.Context(), cluster.Settings{"LARDER_SECRET": before["LARDER_SECRET"], "LARDER_SPARE_SECRET": s.Settings["LARDER_SECRET"]})
	must(t, err)
	s.wantRefusal("still seals with the spare secret", forRotation, "secret", "rotate")
	behind.Kill()
	_, err = s.App.Pool.Exec(t.Context(), "UPDATE secrets SET used_at = used_at - interval '12 seconds'") // most of the wait
	must(t, err)
	s.want("Values sealed anew: 1.", forRotation, "secret", "rotate")

	s.wantRefusal("sealed under another secret", forBackups+" SECRET", "drill")
	s.want("The drill passed", forBackups+" SECRET SPARE_SECRET", "drill")

	execute(t, s.App.Pool, "CREATE DATABASE restored")
	toRestored := strings.NewReplacer("/larder?", "/restored?")
	execute(t, connect(t, toRestored.Replace(s.Stack.DatabaseURL)), "CREATE EXTENSION vector")
	s.Settings["LARDER_DATABASE_URL"] = toRestored.Replace(s.DatabaseURL)
	s.want("sealed under another secret", forBackups+" SECRET VALKEY_URL", "restore")
	must(t, s.Command(t.Context(), "migrate").Run())
	must(t, s.Check(t.Context()))
	delete(s.Settings, "LARDER_SPARE_SECRET")
	if out, err := s.Command(t.Context(), "serve").CombinedOutput(); err == nil || !strings.Contains(string(out), "LARDER_SPARE_SECRET") {
		t.Errorf("a server without the backup's secret: %s, %v", out, err)
	}
}
