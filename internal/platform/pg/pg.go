// Package pg connects to PostgreSQL, migrates it, listens to it and reads from its replica.
package pg

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

const (
	defaultConnections = 16
	connectTimeout     = 5 * time.Second
)

// A Pool runs statements outside any transaction.
type Pool interface {
	Exec(ctx context.Context, sql string, args ...any) (pgconn.CommandTag, error)
	Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error)
	QueryRow(ctx context.Context, sql string, args ...any) pgx.Row
	CopyFrom(ctx context.Context, table pgx.Identifier, columns []string, rows pgx.CopyFromSource) (int64, error)
}

// Connect opens a plain pool and checks that the database answers. The tracer may be nil.
func Connect(ctx context.Context, url string, tracer pgx.QueryTracer) (*pgxpool.Pool, error) {
	config, err := parse(url, tracer)
	if err != nil {
		return nil, err
	}
	return connect(ctx, config)
}

func parse(url string, tracer pgx.QueryTracer) (*pgxpool.Config, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		return nil, err
	}
	if !strings.Contains(url, "pool_max_conns") {
		config.MaxConns = defaultConnections
	}
	c := config.ConnConfig
	c.ConnectTimeout, c.Tracer = cmp.Or(c.ConnectTimeout, connectTimeout), tracer
	if c.ValidateConnect == nil && NamesSeveralHosts(config) {
		c.ValidateConnect = pgconn.ValidateConnectTargetSessionAttrsReadWrite
	}
	config.AfterConnect = useUUIDCodec
	return config, nil
}

// NamesSeveralHosts reports whether a URL leaves a choice of servers.
func NamesSeveralHosts(config *pgxpool.Config) bool {
	c := config.ConnConfig
	return slices.ContainsFunc(c.Fallbacks, func(f *pgconn.FallbackConfig) bool { return f.Host != c.Host || f.Port != c.Port })
}

func connect(ctx context.Context, config *pgxpool.Config) (*pgxpool.Pool, error) {
	pool, err := pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		return nil, err
	}
	if err := pool.Ping(ctx); err != nil {
		pool.Close()
		return nil, err
	}
	return pool, nil
}

// IsDuplicate reports whether err is the violation of a unique constraint.
func IsDuplicate(err error) bool {
	pgErr, ok := errors.AsType[*pgconn.PgError](err)
	return ok && pgErr.Code == "23505"
}

// IsUnavailable reports whether err says that the database is away, read-only or
// overloaded, so that the same request may work later.
func IsUnavailable(err error) bool {
	if _, refused := errors.AsType[*pgconn.ConnectError](err); refused {
		return true
	}
	if pgErr, ok := errors.AsType[*pgconn.PgError](err); ok {
		class := pgErr.Code[:2]
		return class == "08" || class == "53" || class == "57" || // connection, resources, shutdown or time
			pgErr.Code == "25P03" || pgErr.Code == readOnly || IsLockTimeout(err) // the first: left idle
	}
	_, network := errors.AsType[net.Error](err)
	return network || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, pgconn.ErrConnClosed) || pgconn.SafeToRetry(err)
}
