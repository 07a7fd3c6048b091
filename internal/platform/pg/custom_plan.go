package pg

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// customPlanQueries is more than there are of them. Each connection sets memory aside for that many descriptions.
const customPlanQueries = 96

// CustomPlanPool is a pool whose queries are planned for their arguments each time.
// A prepared statement may settle on one plan for all, which suits some very badly.
type CustomPlanPool struct{ Pool }

// Query runs sql as an unnamed statement.
func (r CustomPlanPool) Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error) {
	return r.Pool.Query(ctx, sql, append([]any{pgx.QueryExecModeCacheDescribe}, args...)...)
}

// QueryRow runs sql as an unnamed statement.
func (r CustomPlanPool) QueryRow(ctx context.Context, sql string, args ...any) pgx.Row {
	return r.Pool.QueryRow(ctx, sql, append([]any{pgx.QueryExecModeCacheDescribe}, args...)...)
}
