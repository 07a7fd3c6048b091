//go:build full

package localstack

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// dataFolder returns a folder that nobody can reach, with an awkward path:
// spaces, Chinese, and too long for a Unix socket.
func dataFolder(t *testing.T) string {
	t.Helper()
	user, err := serverAccount()
	must(t, err)
	parent, err := makeTempDir(t.Context(), user)
	must(t, err)
	t.Cleanup(func() { must(t, os.RemoveAll(parent)) })
	must(t, os.Chmod(parent, 0o755))
	return filepath.Join(parent, strings.Repeat("鲜肉 shop ", 10)+"data")
}

func start(t *testing.T, dir string) *Stack {
	t.Helper()
	stack, err := Start(t.Context(), Options{Dir: dir, Log: t.Output()})
	if errors.Is(err, errNoPostgres) && os.Getenv("LARDER_TEST_DATABASE_URL") != "" {
		t.Skip("the tests were given a database, and this machine cannot run one")
	}
	must(t, err)
	t.Cleanup(func() { must(t, stack.Stop()) })
	return stack
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// query runs statements and returns the last one's first value.
func query(t *testing.T, databaseURL, sql string) (value string) {
	t.Helper()
	must(t, withConn(t.Context(), databaseURL, func(conn *pgx.Conn) error {
		results, err := conn.PgConn().Exec(t.Context(), sql).ReadAll()
		if err == nil {
			value = string(results[len(results)-1].Rows[0][0])
		}
		return err
	}))
	return value
}

func listening(t *testing.T, rawURL string) bool {
	t.Helper()
	u, err := url.Parse(rawURL)
	must(t, err)
	conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", u.Host)
	return err == nil && conn.Close() == nil
}

func TestMain(m *testing.M) {
	if err := os.Unsetenv(databaseSetting); err != nil {
		panic(err)
	}
	if dir := os.Getenv(victimSetting); dir != "" {
		runVictim(dir)
		return
	}
	m.Run()
}

func TestStack(t *testing.T) {
	dir := dataFolder(t)
	stack := start(t, dir)

	t.Run("settings", func(t *testing.T) {
		for name, want := range map[string]string{
			"server_encoding":  "UTF8",
			"listen_addresses": "127.0.0.1",
			"max_connections":  "400",
		} {
			if got := query(t, stack.DatabaseURL, "SHOW "+name); got != want {
				t.Errorf("%s = %s, want %s", name, got, want)
			}
		}
	})

	t.Run("wrong password", func(t *testing.T) {
		u, err := url.Parse(stack.DatabaseURL)
		must(t, err)
		u.User = url.UserPassword(role, "wrong")
		err = pingPostgres(t.Context(), u.String())
		if refusal, ok := errors.AsType[*pgconn.PgError](err); !ok || refusal.Code != "28P01" {
			t.Errorf("got %v, want invalid_password", err)
		}
	})

	t.Run("folder in use", func(t *testing.T) {
		if _, err := Start(t.Context(), Options{Dir: dir}); !errors.Is(err, ErrInUse) {
			t.Errorf("got %v, want ErrInUse", err)
		}
		must(t, pingPostgres(t.Context(), stack.DatabaseURL))
	})

	t.Run("as an external database", func(t *testing.T) {
		t.Setenv(databaseSetting, stack.DatabaseURL+"&pool_max_conns=4")
		guest := start(t, "")
		if !guest.External || guest.DatabaseURL != os.Getenv(databaseSetting) {
			t.Errorf("External = %t, DatabaseURL = %s; want the setting's", guest.External, guest.DatabaseURL)
		}
		must(t, guest.Stop())
		must(t, pingPostgres(t.Context(), stack.DatabaseURL))
		if _, err := os.Stat(guest.site.dir); err == nil {
			t.Error("the temporary folder outlived Stop")
		}
	})

	query(t, stack.DatabaseURL, "CREATE TABLE cuts AS SELECT '五花🥓' AS name; SELECT 1")
	must(t, stack.Stop())
	if listening(t, stack.DatabaseURL) || listening(t, stack.ValkeyURL) {
		t.Error("a server outlived Stop")
	}

	// A lock file whose number now belongs to another process.
	stale := fmt.Sprintf("%d\n", os.Getppid())
	must(t, os.WriteFile(filepath.Join(dir, clusterDir, "postmaster.pid"), []byte(stale), 0o600))
	if got := query(t, start(t, dir).DatabaseURL, "SELECT name FROM cuts"); got != "五花🥓" {
		t.Errorf("after a restart, name = %q", got)
	}
}

func TestBadExternalDatabaseNamesTheSetting(t *testing.T) {
	t.Setenv(databaseSetting, "postgres://larder:secret@127.0.0.1:port/larder")
	_, err := Start(t.Context(), Options{})
	if err == nil || !strings.Contains(err.Error(), databaseSetting) || strings.Contains(err.Error(), "secret") {
		t.Errorf("got %v, want the setting's name and no password", err)
	}
}

func TestMissingVersionSaysWhatToInstall(t *testing.T) {
	t.Parallel()
	dir := dataFolder(t)
	must(t, makeDirs(filepath.Join(dir, clusterDir)))
	must(t, os.WriteFile(filepath.Join(dir, clusterDir, "PG_VERSION"), []byte("99\n"), 0o600))

	_, err := Start(t.Context(), Options{Dir: dir})
	if !errors.Is(err, errNoPostgres) || !strings.Contains(err.Error(), "install PostgreSQL 99") {
		t.Errorf("got %v, want advice to install PostgreSQL 99", err)
	}
}

func TestCancelledStart(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Start(ctx, Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want context.Canceled", err)
	}
}

func TestValkeyComesBackAtTheSameURL(t *testing.T) {
	t.Parallel()
	first, err := StartValkey(t.Context(), 0)
	if errors.Is(err, ErrNoValkey) {
		t.Skip(err)
	}
	must(t, err)
	if _, err := StartValkey(t.Context(), first.Port); err == nil {
		t.Error("a second Valkey started on a port in use")
	}
	must(t, first.Stop())
	if listening(t, first.URL) {
		t.Error("Valkey outlived Stop")
	}

	second, err := StartValkey(t.Context(), first.Port)
	must(t, err)
	if second.URL != first.URL {
		t.Errorf("URL = %s, want %s", second.URL, first.URL)
	}
	must(t, second.Stop())
}

func TestDataDirObeysXDG(t *testing.T) {
	xdg := dataFolder(t)
	t.Setenv("XDG_DATA_HOME", xdg)
	if got, err := DataDir(); err != nil || got != filepath.Join(xdg, "larder") {
		t.Errorf("DataDir() = %q, %v; want larder in %q", got, err, xdg)
	}
}
