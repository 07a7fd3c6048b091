//go:build full

package full

import (
	"context"
	"log/slog"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"larder/internal/demo/localstack"
	"larder/internal/dev/cluster"
	"larder/internal/platform/pg"
)

func behindPgBouncer(s *site) {
	bouncer, err := localstack.StartPgBouncer(s.t.Context(), s.DatabaseURL)
	must(s.t, err)
	s.t.Cleanup(func() { must(s.t, bouncer.Stop()) })
	s.open(cluster.Settings{"LARDER_DATABASE_URL": bouncer.URL, "LARDER_DIRECT_URL": s.DatabaseURL})

	s.scene("staff search and read reports", func(*testing.T) {
		s.wantOwnWrites()
		for _, query := range replicaQueries {
			until(s.t, query+" finds the product", func() bool {
				return strings.Contains(s.ask("server1", s.owner, query).Raw, "五花肉")
			})
		}
	})

	s.scene("a server does not start without the direct URL", func(t *testing.T) {
		out, err := s.larder(cluster.Settings{"LARDER_DATABASE_URL": bouncer.URL, "LARDER_LISTEN": "127.0.0.1:0"}, "serve")
		if err == nil || !strings.Contains(out, "LARDER_DIRECT_URL") {
			t.Errorf("serve: %v\n%s", err, out)
		}
	})

	s.scene("two migrate at once", func(t *testing.T) {
		execute(t, s.App.Pool, "CREATE DATABASE other")
		pooled, direct := parseURL(t, bouncer.URL), parseURL(t, s.DatabaseURL)
		pooled.Path, direct.Path = "/other", "/other"
		settings := cluster.Settings{"LARDER_DATABASE_URL": pooled.String(), "LARDER_DIRECT_URL": direct.String()}
		var migrating errgroup.Group
		for range 2 {
			migrating.Go(func() error {
				_, err := s.larder(settings, "migrate")
				return err
			})
		}
		must(t, migrating.Wait())
		until(t, "the lock is free", func() bool {
			return s.count(`SELECT FROM pg_locks JOIN pg_database ON oid = database
				WHERE datname = 'other' AND locktype = 'advisory'`) == 0
		})
	})

	// Through the pooler, pg_dump would leave an empty search_path on a connection that shoppers are lent next.
	s.scene("it is backed up and drilled", func(t *testing.T) {
		for _, command := range []string{"backup", "drill"} {
			if out, err := s.larder(s.settings, command); err != nil {
				t.Fatalf("%s: %v\n%s", command, err, out)
			}
		}
		if s.count("SELECT FROM backup_jobs WHERE name IN ('dump', 'drill') AND succeeded_at IS NOT NULL") != 2 {
			t.Error("the successes are not noted")
		}
		if s.count("SELECT FROM pg_database WHERE datname LIKE 'larder_drill%'") > 0 {
			t.Error("the scratch database is left")
		}
	})

	s.scene("a statement ends with its request", func(t *testing.T) {
		const sleep, sleepers = "SELECT pg_sleep(600)", "SELECT FROM pg_stat_activity WHERE wait_event = 'PgSleep'"
		urls := pg.URLs{Primary: bouncer.URL, Direct: s.DatabaseURL}
		database, err := pg.Open(t.Context(), urls, pg.Options{Log: slog.New(slog.DiscardHandler)})
		must(t, err)
		defer database.Close()
		request, end := context.WithCancel(t.Context())
		defer end()
		go func() { _, _ = database.Pool.Exec(request, sleep) }() // what counts is what PostgreSQL does
		s.until("it runs", sleepers)
		end()
		until(t, "it is cancelled", func() bool { return s.count(sleepers) == 0 })
	})

	s.scene("a scheduled job runs once among three workers", func(t *testing.T) {
		s.add("second", s.AddWorker)
		s.add("third", s.AddWorker)
		s.wantHealthy()
		const runs = "SELECT FROM outbox_events WHERE type LIKE '%overdue-orders'"
		done := s.count(runs + " AND status = 'done'")
		until(t, "the next minute's run is done", func() bool { return s.count(runs+" AND status = 'done'") > done })
		s.untilSold() // by now every worker has looked at its clock
		const repeated = runs + " GROUP BY date_trunc('minute', created_at) HAVING count(*) > 1 OR max(attempts) > 1"
		if n := s.count(repeated); n > 0 {
			t.Errorf("the job ran more than once in %d minutes", n)
		}
	})
}
