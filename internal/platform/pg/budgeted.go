package pg

import (
	"cmp"
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"larder/internal/platform/budget"
)

// columnBytes is about the memory that a value takes besides its content.
const columnBytes = 24

// budgeted is a pool whose statements count against the budget of their context, if it has one.
type budgeted struct{ Pool }

func (p budgeted) Exec(ctx context.Context, sql string, args ...any) (pgconn.CommandTag, error) {
	done, err := startStatement(ctx, budget.Of(ctx))
	if err != nil {
		return pgconn.CommandTag{}, err
	}
	defer done()
	return p.Pool.Exec(ctx, sql, args...)
}

func (p budgeted) QueryRow(ctx context.Context, sql string, args ...any) pgx.Row {
	b := budget.Of(ctx)
	if b == nil {
		return p.Pool.QueryRow(ctx, sql, args...)
	}
	return scanner(func(into ...any) error {
		done, err := startStatement(ctx, b)
		if err != nil {
			return err
		}
		defer done()
		return p.Pool.QueryRow(ctx, sql, args...).Scan(into...)
	})
}

func (p budgeted) Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error) {
	b := budget.Of(ctx)
	if b == nil {
		return p.Pool.Query(ctx, sql, args...)
	}
	done, err := startStatement(ctx, b)
	if err != nil {
		return nil, err
	}
	found, err := p.Pool.Query(ctx, sql, args...)
	if err != nil {
		done()
		return nil, err
	}
	return &budgetedRows{Rows: found, budget: b, done: done}, nil
}

// startStatement waits until the budget allows one more connection. Calling done frees it, and counts the time.
func startStatement(ctx context.Context, b *budget.Budget) (done func(), err error) {
	release, err := b.AcquireConnection(ctx)
	if err != nil {
		return nil, err
	}
	started := time.Now()
	return func() {
		release()
		b.SpendSince(started)
	}, nil
}

// budgetedRows end, with an error, at the row that the budget has no room for.
type budgetedRows struct {
	pgx.Rows
	budget *budget.Budget
	// done is nil once the rows are closed.
	done func()
	err  error
}

func (r *budgetedRows) Next() bool {
	if !r.Rows.Next() {
		r.Close()
		return false
	}
	r.err = r.budget.CountLoaded(rowBytes(r.RawValues()))
	if r.err != nil {
		r.Close()
		return false
	}
	return true
}

func (r *budgetedRows) Err() error { return cmp.Or(r.err, r.Rows.Err()) }

func (r *budgetedRows) Close() {
	if r.done != nil {
		r.Rows.Close()
		r.done()
		r.done = nil
	}
}

func rowBytes(values [][]byte) int {
	size := columnBytes * len(values)
	for _, value := range values {
		size += len(value)
	}
	return size
}
