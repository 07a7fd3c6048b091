//go:build full

package full

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"larder/internal/demo/cluster"
	"larder/internal/platform/pg"
	"larder/internal/platform/tick"
)

const patience = 2 * time.Minute

var binary string

func TestMain(m *testing.M) {
	if err := buildAndRun(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func buildAndRun(m *testing.M) (err error) {
	dir, err := os.MkdirTemp("", "larder-full-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	// Root runs PostgreSQL as nobody, who must be able to run the binary too.
	if err := os.Chmod(dir, 0o755); err != nil {
		return err
	}
	binary = filepath.Join(dir, "larder")
	if out, err := exec.CommandContext(context.Background(), "go", "build", "-o", binary, "../../cmd/larder").CombinedOutput(); err != nil {
		return fmt.Errorf("build: %w\n%s", err, out)
	}
	m.Run()
	return nil
}

// newCluster returns a cluster that lasts as long as the test, and whose shop is no superuser.
func newCluster(t *testing.T, o cluster.Options) *cluster.Cluster {
	t.Helper()
	o.Binary, o.Unprivileged = binary, true
	c, err := cluster.Start(t.Context(), o)
	must(t, err)
	t.Cleanup(func() { must(t, c.Stop()) })
	return c
}

// connect returns a pool that lasts as long as the test.
func connect(t *testing.T, url string) *pgxpool.Pool {
	t.Helper()
	db, err := pg.Connect(t.Context(), url, nil)
	must(t, err)
	t.Cleanup(db.Close)
	return db
}

func execute(t *testing.T, db *pgxpool.Pool, statement string) {
	t.Helper()
	_, err := db.Exec(t.Context(), statement)
	must(t, err)
}

func until(t *testing.T, what string, done func() bool) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	for range tick.NowAndEvery(ctx, 20*time.Millisecond) {
		if done() {
			return
		}
	}
	t.Fatalf("gave up waiting until %s", what)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
