// Flash replays a rush on a flash sale against real processes: two servers, a
// worker, PostgreSQL with fsync on, and Valkey. On the way it kills a server
// twice and takes Valkey away twice, and winners cancel so that units keep
// coming back. It exits 1 if a unit is oversold, stranded or unaccounted for.
//
//	make bench-flash ARGS='-rate 1000'
package main

import (
	"context"
	"errors"
	"flag"
	"os"

	"larder/internal/demo/localstack"
	"larder/internal/dev/cluster"
)

var (
	binary    = flag.String("binary", "bin/larder", "the program to run")
	attempts  = flag.Int("attempts", 100_000, "how many orders are tried")
	rate      = flag.Int("rate", 2000, "attempts a second, however slowly they are answered")
	units     = flag.Int("units", 300, "the sale's quantity")
	customers = flag.Int("customers", 20_000, "how many people try; each may have one unit")
	faults    = flag.Bool("faults", true, "kill a server and Valkey on the way")
)

func main() { cluster.Main(run) }

func run(ctx context.Context) (err error) {
	stack := localstack.Options{Durable: true, Log: os.Stderr}
	c, err := cluster.Start(ctx, cluster.Options{Binary: *binary, Stack: stack})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, c.Stop()) }()
	r := &rush{Cluster: c, outcomes: make([]outcome, *attempts)}
	if _, err := c.AddWorker(ctx, nil); err != nil {
		return err
	}
	for i := range r.servers {
		if r.servers[i], err = c.AddServer(ctx, nil); err != nil {
			return err
		}
	}
	if r.sale, err = prepare(ctx, c); err != nil {
		return err
	}
	if err := r.run(ctx); err != nil {
		return err
	}
	return r.report(ctx)
}
