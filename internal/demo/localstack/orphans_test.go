//go:build full

package localstack

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/gofrs/flock"
)

const victimSetting = "LOCALSTACK_TEST_VICTIM"

// runVictim is a process to be killed: it starts a stack, prints the
// database's URL, and never calls Stop.
func runVictim(dir string) {
	stack, err := Start(context.Background(), Options{Dir: dir})
	if err != nil {
		panic(err)
	}
	fmt.Println(stack.DatabaseURL)
	if _, err := io.Copy(io.Discard, os.Stdin); err != nil {
		panic(err)
	}
	runtime.KeepAlive(stack)
}

func TestRecoveryAfterKill(t *testing.T) {
	t.Parallel()
	dir := dataFolder(t)
	must(t, start(t, dir).Stop())

	victim := exec.CommandContext(t.Context(), os.Args[0])
	victim.Env = append(os.Environ(), victimSetting+"="+dir)
	victim.Stderr = t.Output()
	_, err := victim.StdinPipe()
	must(t, err)
	stdout, err := victim.StdoutPipe()
	must(t, err)
	must(t, victim.Start())
	url, err := bufio.NewReader(stdout).ReadString('\n')
	must(t, err)
	query(t, strings.TrimSpace(url), "CREATE TABLE cuts AS SELECT 'ribs' AS name; SELECT 1")

	must(t, victim.Process.Kill())
	if victim.Wait() == nil {
		t.Fatal("the victim ended by itself")
	}

	if runtime.GOOS == "linux" {
		ctx, cancel := context.WithTimeout(t.Context(), stopTimeout)
		defer cancel()
		alive := flock.New(filepath.Join(dir, "postgres"+pidSuffix))
		if _, err := alive.TryLockContext(ctx, pollInterval); err != nil {
			t.Errorf("PostgreSQL outlived its parent: %v", err)
		}
		must(t, alive.Unlock())
	}
	if got := query(t, start(t, dir).DatabaseURL, "SELECT name FROM cuts"); got != "ribs" {
		t.Errorf("name = %q, want ribs", got)
	}
}

func TestStartStopsOrphans(t *testing.T) {
	t.Parallel()
	dir := dataFolder(t)
	orphans := start(t, dir)
	must(t, orphans.site.lock.Unlock()) // all that a parent's death does on macOS

	heir := start(t, dir)

	if listening(t, orphans.DatabaseURL) || listening(t, orphans.ValkeyURL) {
		t.Error("an orphan is still running")
	}
	must(t, pingPostgres(t.Context(), heir.DatabaseURL))
}
