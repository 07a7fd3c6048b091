// Scale times every screen of the mini-program, the console and the rider's page
// in two shops that differ only in how long they have been trading. It sends the
// screens' own queries, which it reads from web/, to a real server for each shop.
// It exits 1 if a query fails, or if the books of a shop that it has filled do not balance.
//
//	make bench-scale ARGS='-keep /var/tmp/larder-scale -only Order'
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"regexp"

	"larder/internal/dev/cluster"
)

var (
	binary = flag.String("binary", "bin/larder", "the program to run")
	small  = flag.Int("small", 100_000, "orders in the younger shop")
	large  = flag.Int("large", 1_000_000, "orders in the older shop")
	rounds = flag.Int("rounds", 25, "how often each query is timed in each shop")
	only   = flag.String("only", "", "time the screens whose names match this regular expression")
	keep   = flag.String("keep", "", "a folder in which to keep the databases for the next run")
)

func main() { cluster.Main(run) }

func run(ctx context.Context) (err error) {
	wanted, err := regexp.Compile(*only)
	if err != nil {
		return err
	}
	screens, err := readScreens(os.DirFS("web"))
	if err != nil {
		return err
	}
	var stores [2]store
	for i, orders := range []int{*small, *large} {
		if err := stores[i].start(ctx, orders); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, stores[i].Stop()) }()
		if err := stores[i].fill(ctx); err != nil {
			return fmt.Errorf("the shop of %d orders: %w", orders, err)
		}
	}
	// Only now, or the first shop's tokens could run out while the second is filled.
	if err := errors.Join(stores[0].open(ctx), stores[1].open(ctx)); err != nil {
		return err
	}

	var results []result
	for _, s := range screens {
		if !wanted.MatchString(s.name()) {
			continue
		}
		if r, failure := measure(ctx, s, &stores); failure != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w", s.name(), failure))
		} else {
			results = append(results, r)
		}
	}
	return errors.Join(err, report(results))
}
