package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"larder/internal/demo/localstack"
	"larder/internal/dev/cluster"
	"larder/internal/dev/webtest"
	"larder/internal/platform/cache"
)

// A store is the shop under test, and the people who use it. It is reached only through its commands, its
// API and a little SQL, so its binary may be of any release.
type store struct {
	*cluster.Cluster
	binary         string
	server, worker *cluster.Process
	metricsURL     string
	pool           *pgxpool.Pool
	cache          *cache.Cache
	knows          webtest.Vocabulary
	ops            operations

	categories, products []string
	customers            []customer
	slot                 string
	owner, rider         string // their tokens
	// ordered counts orders, to spread them evenly over the customers.
	ordered atomic.Int64
	// hasRegulars says that the first customers have been given some orders.
	hasRegulars bool
	// flashSales counts those that have been held.
	flashSales int
}

type customer struct{ token, address string }

// open starts a shop and fills it. The caller must close it, even after an error.
func (s *store) open(ctx context.Context) (err error) {
	fmt.Fprintln(os.Stderr, "Filling a shop for", s.binary)
	s.Cluster, err = cluster.Start(ctx, cluster.Options{
		Binary:   s.binary,
		BlackBox: true,
		Stack: localstack.Options{Durable: true, Log: os.Stderr, Parameters: []string{
			"shared_buffers=1GB", "max_wal_size=8GB", "checkpoint_timeout=30min", "random_page_cost=1.1", "jit=off",
			"shared_preload_libraries=pg_stat_statements",
			fmt.Sprint("pg_stat_statements.track_planning=", *queries > 0),
		}},
	})
	if err != nil {
		return err
	}
	if s.pool, err = pgxpool.New(ctx, s.DatabaseURL); err != nil {
		return err
	}
	if s.cache, err = cache.Open(s.Valkey.URL, "", time.Minute, slog.Default()); err != nil {
		return err
	}
	metrics, err := cluster.FreeAddress(ctx)
	if err != nil {
		return err
	}
	s.metricsURL = "http://" + metrics

	// No owner could type so fast, so the shop is filled without rate limits. It is measured with the defaults.
	s.Settings["LARDER_RATE_LIMITS"] = "false"
	s.Settings["LARDER_INTROSPECTION"] = "true"
	if s.server, err = s.AddServer(ctx, cluster.Settings{"LARDER_METRICS_LISTEN": metrics}); err != nil {
		return err
	}
	if err := s.fill(ctx); err != nil {
		return err
	}
	if *limits {
		delete(s.Settings, "LARDER_RATE_LIMITS")
	}
	delete(s.Settings, "LARDER_INTROSPECTION")
	s.server.Kill()
	if err := s.server.Start(ctx); err != nil {
		return err
	}
	// Staff sign in again, so that hashing their passwords counts in this server's memory.
	if err := s.withClient(ctx, s.signStaffIn); err != nil {
		return err
	}
	if s.worker, err = s.AddWorker(ctx, nil); err != nil {
		return err
	}
	if err := s.awaitOutbox(ctx); err != nil {
		return err
	}
	if s.has("counterSaleCreate") { // 0.1.0 has no such marks
		// The worker would have pruned those of the goods-in two minutes later.
		if _, err := s.pool.Exec(ctx, "DELETE FROM catalog_changes"); err != nil {
			return err
		}
	}
	_, err = s.pool.Exec(ctx, "VACUUM ANALYZE") // as autovacuum would have by opening time, the search index too
	return err
}

func (s *store) close() error {
	s.cache.Close()
	if s.pool != nil {
		s.pool.Close()
	}
	if s.Cluster == nil {
		return nil
	}
	return s.Stop()
}

func (s *store) withClient(ctx context.Context, work func(*client) error) error {
	c, err := dial(ctx, s.server.URL)
	if err != nil {
		return err
	}
	return errors.Join(work(c), c.conn.Close())
}

// awaitOutbox returns once no event is due or leased to a worker.
func (s *store) awaitOutbox(ctx context.Context) error {
	for {
		var busy bool
		// A lease ends within seconds, and the deadline of a new order in half an hour.
		const isBusy = `/* bench */ SELECT coalesce(min(due_at) < now() + '1 minute', false)
			FROM outbox_events WHERE status = 'pending'`
		if err := s.pool.QueryRow(ctx, isBusy).Scan(&busy); err != nil {
			return err
		}
		if !busy {
			return nil
		}
		if err := cluster.Pause(ctx, 25*time.Millisecond); err != nil {
			return err
		}
	}
}
