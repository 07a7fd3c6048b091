package cluster

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"syscall"
)

// Main is the main function of a benchmark. Its context ends at an interrupt.
func Main(run func(context.Context) error) {
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx)
	stop()
	exitOn(err)
}

// WithBinary builds larder in a scratch folder, for as long as use runs. Unlike a test's own
// folder, that one is open to the user "nobody", as whom root runs PostgreSQL.
func WithBinary(use func(binary string)) { exitOn(withBinary(use)) }

func withBinary(use func(string)) (err error) {
	dir, err := os.MkdirTemp("", "larder-binary-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	if err := os.Chmod(dir, 0o755); err != nil { //nolint:gosec // see above
		return err
	}
	binary := filepath.Join(dir, "larder")
	build := exec.CommandContext(context.Background(), "go", "build", "-o", binary, "larder/cmd/larder")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("build: %w\n%s", err, out)
	}
	use(binary)
	return nil
}

func exitOn(err error) {
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
