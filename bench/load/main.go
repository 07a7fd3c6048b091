// Load measures what each of the shop's main operations costs. It runs a real
// server, worker, PostgreSQL with fsync on and Valkey, and counts the processor
// time of them all, in units of one pgbench transaction on the same PostgreSQL.
// It exits 1 if any request fails, or if the books do not balance afterwards.
// It reads /proc, and so needs Linux.
//
//	make bench ARGS='-only checkout -queries'
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"regexp"
	"time"

	"larder/internal/demo/localstack"
	"larder/internal/dev/cluster"
)

var (
	binary   = flag.String("binary", "bin/larder", "the program to run")
	length   = flag.Duration("time", 6*time.Second, "how long each scenario is measured")
	clients  = flag.Int("clients", 32, "how many requests are under way at once")
	arrivals = flag.Int("rate", 500, "orders a second in the run at a fixed rate")
	only     = flag.String("only", "", "run the scenarios whose names match this regular expression")
	unit     = flag.Bool("unit", true, "run pgbench before and after each scenario, to give costs in units")
	queries  = flag.Bool("queries", false, "list each scenario's dearest SQL statements")
	profiles = flag.String("profiles", "", "a folder for the server's CPU profile of each scenario")
)

func main() { cluster.Main(run) }

func run(ctx context.Context) (err error) {
	wanted, err := regexp.Compile(*only)
	if err != nil {
		return err
	}
	if *profiles != "" {
		if err := os.MkdirAll(*profiles, 0o755); err != nil {
			return err
		}
	}
	c, err := cluster.Start(ctx, cluster.Options{
		Binary: *binary,
		Stack: localstack.Options{Durable: true, Log: os.Stderr, Parameters: []string{
			"shared_buffers=1GB", "max_wal_size=8GB", "checkpoint_timeout=30min", "random_page_cost=1.1", "jit=off",
			"shared_preload_libraries=pg_stat_statements", fmt.Sprint("pg_stat_statements.track_planning=", *queries),
		}},
	})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, c.Stop()) }()
	s, err := open(ctx, c)
	if err != nil {
		return err
	}
	if err := s.prepareUnit(ctx); err != nil {
		return err
	}

	// A shared machine changes speed within minutes, so each scenario has the unit of its own time.
	var r report
	before, err := s.measureUnit(ctx)
	if err != nil {
		return err
	}
	for _, scenario := range s.scenarios() {
		if !wanted.MatchString(scenario.name) {
			continue
		}
		fmt.Fprintln(os.Stderr, "Measuring", scenario.name)
		// Each scenario starts a new minute for the rate limits, which allow its customers 60,000 orders.
		if err := c.App.Cache.Clear(ctx); err != nil {
			return err
		}
		results, err := scenario.run(ctx, scenario.name)
		if err != nil {
			return fmt.Errorf("%s: %w", scenario.name, err)
		}
		after, err := s.measureUnit(ctx)
		if err != nil {
			return err
		}
		for _, measured := range results {
			r = append(r, line{measured, min(before, after)})
		}
		before = after
	}
	if err := r.print(); err != nil {
		return err
	}
	if err := c.Check(ctx); err != nil {
		return err
	}
	fmt.Println("larder check: the books balance")
	return nil
}
