// Package pgtest gives each test a database of its own, on the server that
// LARDER_TEST_DATABASE_URL names.
package pgtest

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"larder/internal/platform/pg"
)

const setting = "LARDER_TEST_DATABASE_URL"

// New returns the URL of an empty database, which is dropped when the test ends.
func New(t testing.TB) string {
	t.Helper()
	return serverFor(t).clone(t, "template0")
}

// NewFrom is [New] with the migrations applied. They run once per server, into
// a template that outlives the test and is copied from then on.
func NewFrom(t testing.TB, migrations fs.FS) string {
	t.Helper()
	s := serverFor(t)
	return s.clone(t, s.template(t, migrations))
}

// template returns the name of a database that has the migrations applied.
func (s server) template(t testing.TB, migrations fs.FS) string {
	t.Helper()
	template, err := templateName(migrations)
	if err != nil {
		t.Fatalf("read the migrations: %v", err)
	}
	if err := s.ensureTemplate(t.Context(), template, migrations); err != nil {
		t.Fatalf("build the template database: %v", err)
	}
	return template
}

type server struct {
	url    url.URL
	config *pgx.ConnConfig
}

func serverFor(t testing.TB) server {
	t.Helper()
	text := os.Getenv(setting)
	if text == "" {
		t.Fatalf("%s is not set: run `make test`, which starts a PostgreSQL", setting)
	}
	u, urlErr := url.Parse(text)
	config, configErr := pgxpool.ParseConfig(text) // pgx.ParseConfig would send pool_max_conns to the server
	if urlErr != nil || configErr != nil || u.Scheme == "" || u.Query().Has("dbname") {
		t.Fatalf("%s is not usable: expected a URL such as postgres://larder@127.0.0.1/larder", setting)
	}
	return server{*u, config.ConnConfig}
}

func (s server) urlOf(database string) string {
	u := s.url
	u.Path = "/" + database
	return u.String()
}

func (s server) exec(ctx context.Context, sql string) error {
	conn, err := pgx.ConnectConfig(ctx, s.config)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close(ctx) }() // the statement has finished
	_, err = conn.Exec(ctx, sql)
	return err
}

func (s server) clone(t testing.TB, template string) string {
	t.Helper()
	name := "larder_test_" + strings.ToLower(rand.Text())
	if err := s.exec(t.Context(), "CREATE DATABASE "+name+" TEMPLATE "+template); err != nil {
		t.Fatalf("create a test database: %v", err)
	}
	t.Cleanup(func() {
		if err := s.exec(context.WithoutCancel(t.Context()), "DROP DATABASE "+name+" WITH (FORCE)"); err != nil {
			t.Errorf("drop the test database: %v", err)
		}
	})
	return s.urlOf(name)
}

func templateName(migrations fs.FS) (string, error) {
	files, err := fs.Glob(migrations, "*.sql")
	if err != nil {
		return "", err
	}
	hash := sha256.New()
	for _, file := range files {
		text, err := fs.ReadFile(migrations, file)
		if err != nil {
			return "", err
		}
		fmt.Fprintf(hash, "%s %d\n%s", file, len(text), text)
	}
	return fmt.Sprintf("larder_template_%x", hash.Sum(nil)[:12]), nil
}

// ensureTemplate builds under another name and renames at the end, so that a
// run that is killed half way leaves nothing that passes for a template.
func (s server) ensureTemplate(ctx context.Context, name string, migrations fs.FS) error {
	conn, err := pgx.ConnectConfig(ctx, s.config)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close(ctx) }() // however it closes, the lock is freed
	if _, err := conn.Exec(ctx, "SELECT pg_advisory_lock(hashtext($1))", name); err != nil {
		return err
	}
	var built bool
	const exists = "SELECT EXISTS (SELECT FROM pg_database WHERE datname = $1)"
	if err := conn.QueryRow(ctx, exists, name).Scan(&built); err != nil {
		return err
	}
	if built {
		return nil
	}

	draft := name + "_draft"
	if _, err := conn.Exec(ctx, "DROP DATABASE IF EXISTS "+draft+" WITH (FORCE)"); err != nil {
		return err
	}
	if _, err := conn.Exec(ctx, "CREATE DATABASE "+draft+" TEMPLATE template0"); err != nil {
		return err
	}
	if err := migrate(ctx, s.urlOf(draft), migrations); err != nil {
		return err
	}
	// A database cannot be copied while anyone is connected to it.
	const publish = "ALTER DATABASE %[1]s ALLOW_CONNECTIONS false; ALTER DATABASE %[1]s RENAME TO %s"
	_, err = conn.Exec(ctx, fmt.Sprintf(publish, draft, name))
	return err
}

func migrate(ctx context.Context, url string, migrations fs.FS) error {
	pool, err := pg.Connect(ctx, url, nil)
	if err != nil {
		return err
	}
	defer pool.Close()
	_, err = pg.Migrate(ctx, pool, migrations)
	return err
}
