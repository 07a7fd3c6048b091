package pg

import (
	"bytes"
	"context"
	"errors"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"larder/internal/platform/budget"
	"larder/internal/platform/rows"
)

// A router is the primary's pool, whose queries try the replica first.
type router struct{ *pgxpool.Pool }

func (r router) Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error) {
	var all pgx.Rows
	if TryReplica(ctx, func(ctx context.Context, replica *pgxpool.Pool) (err error) {
		all, err = fetch(ctx, replica, sql, args)
		return err
	}) {
		return all, nil
	}
	return r.Pool.Query(ctx, sql, args...)
}

func (r router) QueryRow(ctx context.Context, sql string, args ...any) pgx.Row {
	return scanner(func(into ...any) (err error) {
		if TryReplica(ctx, func(ctx context.Context, replica *pgxpool.Pool) error {
			if err = replica.QueryRow(ctx, sql, args...).Scan(into...); errors.Is(err, pgx.ErrNoRows) {
				return nil
			}
			return err
		}) {
			return err
		}
		return r.Pool.QueryRow(ctx, sql, args...).Scan(into...)
	})
}

type scanner func(into ...any) error

func (s scanner) Scan(into ...any) error { return s(into...) }

// fetched are rows that have all arrived, so that a replica which dies half way has handed out none.
type fetched struct {
	pgx.Rows // closed

	// conn is held for its types, which only one goroutine may use.
	conn    *pgxpool.Conn
	fields  []pgconn.FieldDescription
	current [][]byte
	rest    [][][]byte
}

func fetch(ctx context.Context, pool *pgxpool.Pool, sql string, args []any) (*fetched, error) {
	conn, err := pool.Acquire(ctx)
	if err != nil {
		return nil, err
	}
	f := &fetched{conn: conn}
	f.Rows, _ = conn.Query(ctx, sql, args...) // the rows have the error too
	f.fields = slices.Clone(f.Rows.FieldDescriptions())
	size, limited := 0, budget.Of(ctx) != nil
	f.rest, err = pgx.CollectRows(f.Rows, func(row pgx.CollectableRow) ([][]byte, error) {
		if size += rowBytes(row.RawValues()); limited && size > budget.MaxLoadedBytes {
			return nil, budget.ErrExceeded // the primary's rows are counted one by one
		}
		return rows.Map(row.RawValues(), bytes.Clone), nil
	})
	if err != nil {
		f.Close()
	}
	return f, err
}

func (f *fetched) Next() bool {
	if len(f.rest) == 0 {
		f.Close()
		return false
	}
	f.current, f.rest = f.rest[0], f.rest[1:]
	return true
}

func (f *fetched) Scan(into ...any) error {
	return pgx.ScanRow(f.conn.Conn().TypeMap(), f.fields, f.current, into...)
}

func (f *fetched) Values() ([]any, error) {
	values, into := make([]any, len(f.fields)), make([]any, len(f.fields))
	for i := range values {
		into[i] = &values[i]
	}
	return values, f.Scan(into...)
}

func (f *fetched) FieldDescriptions() []pgconn.FieldDescription { return f.fields }
func (f *fetched) RawValues() [][]byte                          { return f.current }
func (f *fetched) Close()                                       { f.conn.Release() }
