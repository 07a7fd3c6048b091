// Package pgtool runs PostgreSQL's own programs, such as pg_dump, on a database.
package pgtool

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"larder/internal/platform/pg"
)

// variables has libpq's name for each option of a URL that says how to connect. Others are for the pool, or for sessions.
var variables = map[string]string{
	"sslmode": "PGSSLMODE", "sslrootcert": "PGSSLROOTCERT", "sslcert": "PGSSLCERT", "sslkey": "PGSSLKEY", "sslsni": "PGSSLSNI",
	"channel_binding": "PGCHANNELBINDING", "require_auth": "PGREQUIREAUTH", "krbsrvname": "PGKRBSRVNAME",
	"target_session_attrs": "PGTARGETSESSIONATTRS",
}

var majorVersion = regexp.MustCompile(`\(PostgreSQL\) (\d+)`)

// A Database is one that both this process and the programs reach.
type Database struct {
	*pgxpool.Pool
	// URL holds the password.
	URL string

	dir string
}

// Connect returns the database at a URL, which must not be a pooler's. The programs are in dir or, if that is empty, on the PATH.
func Connect(ctx context.Context, databaseURL, dir string) (*Database, error) {
	if !strings.HasPrefix(databaseURL, "postgres://") && !strings.HasPrefix(databaseURL, "postgresql://") {
		return nil, errors.New("backups need the database as a URL, such as postgres://larder@127.0.0.1/larder")
	}
	pool, err := pg.Connect(ctx, databaseURL, nil)
	if err != nil {
		return nil, fmt.Errorf("connect to the database: %w", err)
	}
	return &Database{Pool: pool, URL: databaseURL, dir: dir}, nil
}

// Sibling connects to another database on the same server.
func (d *Database) Sibling(ctx context.Context, name string) (*Database, error) {
	address, options := splitURL(d.URL)
	options = slices.DeleteFunc(options, func(option string) bool { return strings.HasPrefix(option, "dbname=") })
	sibling, err := Connect(ctx, address+"?"+strings.Join(append(options, "dbname="+url.PathEscape(name)), "&"), d.dir)
	if err == nil && sibling.Config().ConnConfig.Database != name {
		sibling.Close()
		return nil, fmt.Errorf("the database's URL cannot be pointed at %s", name)
	}
	return sibling, err
}

// splitURL does without net/url, which knows neither a list of hosts nor that a plus sign is no space here.
func splitURL(text string) (address string, options []string) {
	address, query, _ := strings.Cut(text, "?")
	return address, strings.FieldsFunc(query, func(r rune) bool { return r == '&' })
}

// Run runs a program of the server's own major version: an older one cannot dump
// it, and what a newer one writes it cannot restore. Either stream may be nil.
func (d *Database) Run(ctx context.Context, stdin io.Reader, stdout io.Writer, program string, args ...string) error {
	var wanted int
	if err := d.QueryRow(ctx, "SELECT current_setting('server_version_num')::int / 10000").Scan(&wanted); err != nil {
		return fmt.Errorf("read PostgreSQL's version: %w", err)
	}
	advice := fmt.Sprintf("install PostgreSQL %[1]d's client programs (postgresql-client-%[1]d), and put their folder on the PATH or in LARDER_POSTGRES_BIN", wanted)
	path := filepath.Join(d.dir, program)
	version, err := exec.CommandContext(ctx, path, "--version").Output()
	if err != nil {
		return fmt.Errorf("cannot run %s (%w): %s", program, err, advice)
	}
	if found := majorVersion.FindSubmatch(version); found == nil || string(found[1]) != strconv.Itoa(wanted) {
		return fmt.Errorf("found %q, but the server is PostgreSQL %d: %s", strings.TrimSpace(string(version)), wanted, advice)
	}

	var complaints strings.Builder
	cmd := exec.CommandContext(ctx, path, append([]string{"--no-password"}, args...)...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.Env, cmd.WaitDelay = stdin, stdout, &complaints, d.environment(), time.Minute
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("%s failed (%w): %.2000s", program, errors.Join(context.Cause(ctx), err), strings.TrimSpace(complaints.String()))
	}
	return nil
}

// environment says where the database is. Unlike a command line, it is hidden from other accounts.
func (d *Database) environment() []string {
	config := d.Config()
	c := config.ConnConfig
	var hosts, ports []string
	for _, server := range slices.CompactFunc(append([]*pgconn.FallbackConfig{{Host: c.Host, Port: c.Port}}, c.Fallbacks...),
		func(a, b *pgconn.FallbackConfig) bool { return a.Host == b.Host && a.Port == b.Port }) {
		hosts, ports = append(hosts, server.Host), append(ports, strconv.Itoa(int(server.Port)))
	}
	env := append(slices.DeleteFunc(os.Environ(), func(setting string) bool { return strings.HasPrefix(setting, "LARDER_") }),
		"PGHOST="+strings.Join(hosts, ","), "PGPORT="+strings.Join(ports, ","), "PGDATABASE="+c.Database,
		"PGUSER="+c.User, "PGPASSWORD="+c.Password, fmt.Sprintf("PGCONNECT_TIMEOUT=%.0f", c.ConnectTimeout.Seconds()))
	if pg.NamesSeveralHosts(config) {
		env = append(env, "PGTARGETSESSIONATTRS=read-write")
	}
	_, options := splitURL(d.URL)
	for _, option := range options {
		name, escaped, _ := strings.Cut(option, "=")
		if value, err := url.PathUnescape(escaped); err == nil && variables[name] != "" {
			env = append(env, variables[name]+"="+value)
		}
	}
	return env
}
