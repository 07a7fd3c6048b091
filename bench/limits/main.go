// Limits shows what one caller can do to a real server. It measures the server's
// resident memory under ten at once of each of the dearest requests, and the time
// of a checkout beside callers who take all that they can. It exits 1 if the memory
// passes 400 MB or an order fails. It reads /proc, and so needs Linux.
//
//	make bench-limits ARGS='-only checkout'
package main

import (
	"context"
	"errors"
	"flag"
	"os"
	"regexp"
	"time"

	"larder/internal/demo/localstack"
	"larder/internal/dev/cluster"
)

var (
	binary = flag.String("binary", "bin/larder", "the program to run")
	length = flag.Duration("time", 10*time.Second, "how long checkout is timed beside each kind of caller")
	only   = flag.String("only", "", "run the measurements whose names match this regular expression")
)

func main() { cluster.Main(run) }

func run(ctx context.Context) (err error) {
	wanted, err := regexp.Compile(*only)
	if err != nil {
		return err
	}
	c, err := cluster.Start(ctx, cluster.Options{Binary: *binary, Stack: localstack.Options{Log: os.Stderr}})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, c.Stop()) }()
	s, err := open(ctx, c)
	if err != nil {
		return err
	}
	memoryErr := s.measureMemory(ctx, wanted)
	checkoutErr := s.measureCheckout(ctx, wanted)
	return errors.Join(memoryErr, checkoutErr)
}
