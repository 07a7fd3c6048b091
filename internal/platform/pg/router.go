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
	served := TryReplica(ctx, func(ctx context.Context, replica *pgxpool.Pool) (err error) {
		all, err = fetch(ctx, replica, sql, args)
		return err
	})
	if served {
		return all, nil
	}
	return r.Pool.Query(ctx, sql, args...)
}

func (r router) QueryRow(ctx context.Context, sql string, args ...any) pgx.Row {
	return scanner(func(into ...any) (err error) {
		served := TryReplica(ctx, func(ctx context.Context, replica *pgxpool.Pool) error {
			err = replica.QueryRow(ctx, sql, args...).Scan(into...)
			if errors.Is(err, pgx.ErrNoRows) {
				return nil // that is a result, and the primary would give the same
			}
			return err
		})
		if served {
			return err
		}
		return r.Pool.QueryRow(ctx, sql, args...).Scan(into...)
	})
}

// A scanner is a [pgx.Row] whose query runs when it is scanned.
type scanner func(into ...any) error

func (s scanner) Scan(into ...any) error { return s(into...) }

// bufferedRows are rows that have all arrived, so that a replica which dies half way has handed out none.
type bufferedRows struct {
	pgx.Rows // closed

	// conn is held for its types, which only one goroutine may use.
	conn    *pgxpool.Conn
	fields  []pgconn.FieldDescription
	current [][]byte
	rest    [][][]byte
}

func fetch(ctx context.Context, pool *pgxpool.Pool, sql string, args []any) (*bufferedRows, error) {
	conn, err := pool.Acquire(ctx)
	if err != nil {
		return nil, err
	}
	f := &bufferedRows{conn: conn}
	f.Rows, _ = conn.Query(ctx, sql, args...) // the rows have the error too
	f.fields = slices.Clone(f.Rows.FieldDescriptions())
	limited := budget.Of(ctx) != nil
	size := 0
	f.rest, err = pgx.CollectRows(f.Rows, func(row pgx.CollectableRow) ([][]byte, error) {
		size += rowBytes(row.RawValues())
		if limited && size > budget.MaxLoadedBytes {
			return nil, budget.ErrExceeded // the primary's rows are counted one by one
		}
		return rows.Map(row.RawValues(), bytes.Clone), nil
	})
	if err != nil {
		f.Close()
	}
	return f, err
}

func (f *bufferedRows) Next() bool {
	if len(f.rest) == 0 {
		f.Close()
		return false
	}
	f.current, f.rest = f.rest[0], f.rest[1:]
	return true
}

func (f *bufferedRows) Scan(into ...any) error {
	return pgx.ScanRow(f.conn.Conn().TypeMap(), f.fields, f.current, into...)
}

func (f *bufferedRows) Values() ([]any, error) {
	values := make([]any, len(f.fields))
	into := make([]any, len(f.fields))
	for i := range values {
		into[i] = &values[i]
	}
	return values, f.Scan(into...)
}

func (f *bufferedRows) FieldDescriptions() []pgconn.FieldDescription { return f.fields }
func (f *bufferedRows) RawValues() [][]byte                          { return f.current }
func (f *bufferedRows) Close()                                       { f.conn.Release() }
