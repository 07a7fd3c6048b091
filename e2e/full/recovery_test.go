//go:build full

package full

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/prometheus/client_golang/prometheus"

	"larder/internal/demo/cluster"
	"larder/internal/demo/localstack"
	"larder/internal/shop/backup"
)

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
