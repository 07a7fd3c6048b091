package pg_test

import (
	"testing"

	"github.com/jackc/pgx/v5"

	"larder/internal/dev/pgtest"
	"larder/internal/platform/pg"
)

func TestACustomPlanQueryLeavesNoPreparedStatement(t *testing.T) {
	t.Parallel()
	conn, err := connect(t, pgtest.New(t)).Acquire(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Release()

	for kept, q := range []pg.Pool{pg.CustomPlanPool{Pool: conn}, conn} {
		rows, _ := q.Query(t.Context(), "SELECT 1 AS probe") // the rows have the error too
		if _, err := pgx.CollectRows(rows, pgx.RowTo[int]); err != nil {
			t.Fatal(err)
		}
		number(t, q, "SELECT 2 AS probe")
		got := number(t, conn, "SELECT count(*) FROM pg_prepared_statements WHERE statement LIKE '% AS probe'")
		if got != 2*kept {
			t.Errorf("%T left %d prepared statements, want %d", q, got, 2*kept)
		}
	}
}
