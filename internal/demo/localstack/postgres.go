package localstack

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

const (
	clusterDir   = "postgres"
	passwordFile = "postgres.password"
	role         = "larder"
	database     = "larder"
)

// startPostgres runs the site's cluster, which it creates the first time, and
// returns the URL of its database.
func (s *site) startPostgres(ctx context.Context, opts Options) (server *process, url string, err error) {
	major, err := s.clusterMajor()
	if err != nil {
		return nil, "", err
	}
	bin, err := s.findPostgres(ctx, major)
	if err != nil {
		return nil, "", err
	}
	if major == 0 {
		err = s.createCluster(ctx, bin, opts.Durable)
	} else {
		err = s.clearStaleLock(ctx)
	}
	if err != nil {
		return nil, "", err
	}
	password, err := os.ReadFile(s.path(passwordFile))
	if err != nil {
		return nil, "", fmt.Errorf("read PostgreSQL's password: %w", err)
	}

	err = onPort(ctx, 0, func(port int) error {
		server, err = s.spawn(ctx, "postgres", "", filepath.Join(bin, "postgres"), s.postgresArgs(port, opts)...)
		if err != nil {
			return err
		}
		base := fmt.Sprintf("postgres://%s:%s@%s/", role, password, loopback(port))
		url = base + database + "?sslmode=disable"
		return server.awaitReady(ctx, func(ctx context.Context) error {
			return ensureDatabase(ctx, base+"postgres?sslmode=disable")
		})
	})
	return server, url, err
}

func (s *site) postgresArgs(port int, opts Options) []string {
	args := []string{
		"-D", s.path(clusterDir),
		"--port=" + strconv.Itoa(port),
		"--listen_addresses=127.0.0.1",
		// A socket's path may hold only about 100 bytes, so there is none.
		"--unix_socket_directories=",
	}
	if !opts.Durable {
		args = append(args, "--fsync=off", "--synchronous_commit=off", "--full_page_writes=off", "--max_connections=400")
	}
	for _, parameter := range opts.Parameters {
		args = append(args, "--"+parameter)
	}
	return args
}

// clusterMajor returns the version that made the cluster, or 0 if there is none.
func (s *site) clusterMajor() (int, error) {
	text, err := os.ReadFile(filepath.Join(s.path(clusterDir), "PG_VERSION"))
	if errors.Is(err, fs.ErrNotExist) {
		return 0, nil
	}
	if err != nil {
		return 0, err
	}
	return strconv.Atoi(strings.TrimSpace(string(text)))
}

// createCluster works under another name, so that an interrupted attempt is
// never taken for a cluster.
func (s *site) createCluster(ctx context.Context, bin string, durable bool) error {
	draft, password := s.path(clusterDir+".new"), s.path(passwordFile)
	if err := errors.Join(
		os.RemoveAll(draft), os.Mkdir(draft, 0o700), s.user.own(draft),
		os.WriteFile(password, []byte(rand.Text()), 0o600), s.user.own(password),
	); err != nil {
		return fmt.Errorf("prepare the cluster's folder: %w", err)
	}
	args := []string{
		"--pgdata", draft, "--username", role, "--pwfile", password, "--auth", "scram-sha-256",
		"--encoding", "UTF8", "--locale", "C", "--lc-ctype", s.characterLocale(ctx),
	}
	if !durable {
		args = append(args, "--no-sync")
	}
	initdb, err := s.spawn(ctx, "initdb", "", filepath.Join(bin, "initdb"), args...)
	if err != nil {
		return err
	}
	if err := initdb.wait(ctx); err != nil {
		return err
	}
	return os.Rename(draft, s.path(clusterDir))
}

// characterLocale prefers a locale that counts Chinese characters as letters.
// Under plain C, pg_trgm and text search pass over them.
func (s *site) characterLocale(ctx context.Context) string {
	if installed, err := s.user.command(ctx, s.dir, "locale", "-a").Output(); err == nil {
		for name := range strings.FieldsSeq(string(installed)) {
			switch name {
			case "C.utf8", "C.UTF-8", "en_US.utf8", "en_US.UTF-8":
				return name
			}
		}
	}
	return "C"
}

// clearStaleLock removes the postmaster.pid of a server that was killed.
// PostgreSQL would refuse to start if its number had been reused. Our own
// orphans are gone by now; a server started by hand answers, and keeps its lock.
func (s *site) clearStaleLock(ctx context.Context) error {
	file := filepath.Join(s.path(clusterDir), "postmaster.pid")
	text, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	const portLine = 3
	if lines := strings.Split(string(text), "\n"); len(lines) > portLine {
		if conn, err := new(net.Dialer).DialContext(ctx, "tcp", "127.0.0.1:"+lines[portLine]); err == nil {
			return conn.Close()
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return os.Remove(file)
}

func ensureDatabase(ctx context.Context, adminURL string) error {
	return withConn(ctx, adminURL, func(conn *pgx.Conn) error {
		var exists bool
		err := conn.QueryRow(ctx, "SELECT EXISTS (SELECT FROM pg_database WHERE datname = $1)", database).Scan(&exists)
		if err != nil {
			return err
		}
		if exists {
			return nil
		}
		_, err = conn.Exec(ctx, "CREATE DATABASE "+database)
		return err
	})
}

func pingPostgres(ctx context.Context, url string) error {
	return withConn(ctx, url, func(conn *pgx.Conn) error { return conn.Ping(ctx) })
}

func withConn(ctx context.Context, url string, use func(*pgx.Conn) error) error {
	// The pool's parser, because a URL meant for Larder may size its pool.
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		return err
	}
	dial, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	conn, err := pgx.ConnectConfig(dial, config.ConnConfig)
	if err != nil {
		return err
	}
	return errors.Join(use(conn), conn.Close(ctx))
}
