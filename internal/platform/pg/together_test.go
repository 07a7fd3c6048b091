package pg_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"pgregory.net/rapid"

	"larder/internal/dev/proptest"
	"larder/internal/platform/pg"
)

const (
	mark     = "-- name: Mark :exec\nINSERT INTO marks VALUES ($1)"
	divide   = "-- name: Divide :exec\nSELECT 1 / $1::int"
	allMarks = "SELECT n FROM marks ORDER BY ctid"
)

func write(ctx context.Context, tx *pg.Tx, sql string, n int) func() error {
	return func() error { _, err := tx.Exec(ctx, sql, n); return err }
}

func read(ctx context.Context, tx *pg.Tx) func() error {
	return func() error { _, err := numbers(ctx, tx, allMarks); return err }
}

func hasCode(err error, code string) bool {
	pgErr, ok := errors.AsType[*pgconn.PgError](err)
	return ok && pgErr.Code == code
}

// Marks are numbered in the order of the steps, so each answer must show exactly those before it.
func TestStepsSeeWhatTheyWouldIfCalledInTurn(t *testing.T) {
	t.Parallel()
	ctx, pool := t.Context(), withMarks(t)
	proptest.Check(t, func(r *rapid.T) {
		exec(t, pool, "TRUNCATE marks")
		var written []int
		var drawn, ended int
		var step func(tx *pg.Tx, depth int) func() error
		step = func(tx *pg.Tx, depth int) func() error {
			var parts []func() error
			for range rapid.IntRange(0, 2).Draw(r, "writes") {
				parts, written = append(parts, write(ctx, tx, mark, len(written))), append(written, len(written))
			}
			want := slices.Clone(written)
			switch rapid.IntRange(0, 3+min(depth, 1)*3).Draw(r, "ending") {
			case 0:
			case 1:
				parts = append(parts, func() error {
					got, err := numbers(ctx, tx, allMarks)
					return errors.Join(err, differ(len(got), len(want)))
				})
			case 2:
				parts = append(parts, func() error {
					var got int
					err := tx.QueryRow(ctx, "SELECT count(*) FROM marks").Scan(&got)
					return errors.Join(err, differ(got, len(want)))
				})
			case 3:
				parts = append(parts, func() error {
					tag, err := tx.Exec(ctx, "-- name: Count :execrows\nSELECT FROM marks")
					return errors.Join(err, differ(int(tag.RowsAffected()), len(want)))
				})
			default:
				inner := make([]func() error, rapid.IntRange(0, 3).Draw(r, "steps"))
				for i := range inner {
					inner[i] = step(tx, depth-1)
				}
				parts = append(parts, func() error { return tx.Together(ctx, inner...) })
			}
			drawn++
			return func() (err error) {
				for _, part := range parts {
					err = errors.Join(err, part())
				}
				ended++
				return err
			}
		}

		err := pg.InTx(ctx, pool, pg.Writing, func(tx *pg.Tx) error {
			return errors.Join(tx.Together(ctx, step(tx, 3), step(tx, 3)), step(tx, 3)())
		})

		found, _ := pool.Query(ctx, allMarks)
		if got, _ := pgx.CollectRows(found, pgx.RowTo[int]); err != nil || ended != drawn || !slices.Equal(got, written) {
			r.Fatalf("error %v, %d of %d steps ended, and the marks are %v, want %v", err, ended, drawn, got, written)
		}
	})
}

func differ(got, want int) error {
	if got != want {
		return errors.New("a step got another's answer")
	}
	return nil
}

func TestAFailingStepUndoesAllAndKeepsTheConnection(t *testing.T) {
	t.Parallel()
	ctx, pool, errRefused := t.Context(), withMarks(t), errors.New("refused")
	backend := number(t, pool, "SELECT pg_backend_pid()")
	byZero := func(err error) bool { return hasCode(err, "22012") }
	named := func(err error) bool { return byZero(err) && strings.Contains(err.Error(), "Divide") }
	outOfStep := func(err error) bool { return err != nil && !pg.IsUnavailable(err) && !byZero(err) }
	inTurn := func(first, second func() error) func() error {
		return func() error { return errors.Join(first(), second()) }
	}
	for name, c := range map[string]struct {
		steps func(*pg.Tx) []func() error
		want  func(error) bool
	}{
		"a write before a query": {func(tx *pg.Tx) []func() error { return []func() error{write(ctx, tx, divide, 0), read(ctx, tx)} }, named},
		"a write after a query":  {func(tx *pg.Tx) []func() error { return []func() error{read(ctx, tx), write(ctx, tx, divide, 0)} }, byZero},
		"a write for the commit": {func(tx *pg.Tx) []func() error { return []func() error{write(ctx, tx, divide, 0)} }, named},
		"a refusal": {func(tx *pg.Tx) []func() error {
			return []func() error{read(ctx, tx), func() error { return errRefused }, read(ctx, tx)}
		}, func(err error) bool { return errors.Is(err, errRefused) }},
		"a second query":          {func(tx *pg.Tx) []func() error { return []func() error{inTurn(read(ctx, tx), read(ctx, tx))} }, outOfStep},
		"a write after its query": {func(tx *pg.Tx) []func() error { return []func() error{inTurn(read(ctx, tx), write(ctx, tx, mark, 2))} }, outOfStep},
		"a copy": {func(tx *pg.Tx) []func() error {
			return []func() error{func() error {
				_, err := tx.CopyFrom(ctx, pgx.Identifier{"marks"}, []string{"n"}, pgx.CopyFromRows([][]any{{2}}))
				return err
			}}
		}, outOfStep},
	} {
		err := pg.InTx(ctx, pool, pg.Writing, func(tx *pg.Tx) error {
			_ = tx.Together(ctx, append([]func() error{write(ctx, tx, mark, 1)}, c.steps(tx)...)...) // even if it is ignored
			return nil
		})

		if marks := number(t, pool, "SELECT count(*) FROM marks"); !c.want(err) || marks != 0 {
			t.Errorf("%s: error %v and %d marks", name, err, marks)
		}
		if number(t, pool, "SELECT pg_backend_pid()") != backend {
			t.Fatalf("%s: the connection was thrown away", name)
		}
	}
}

func TestAPanicInAStepEndsTheOthersAndUndoesAll(t *testing.T) {
	t.Parallel()
	ctx, pool := t.Context(), withMarks(t)
	for _, answered := range []bool{false, true} {
		var cause any
		ended := 0
		func() {
			defer func() { cause = recover() }()
			_ = pg.InTx(ctx, pool, pg.Writing, func(tx *pg.Tx) error {
				other := func() error { defer func() { ended++ }(); return read(ctx, tx)() }
				return tx.Together(ctx, write(ctx, tx, mark, 1), other, func() error {
					if answered {
						return tx.Together(ctx, func() error { _ = read(ctx, tx)(); panic("oops") }, other)
					}
					return tx.Together(ctx, other, func() error { panic("oops") })
				})
			})
		}()

		if marks := number(t, pool, "SELECT count(*) FROM marks"); cause != "oops" || ended != 2 || marks != 0 || pool.Stat().AcquiredConns() != 0 {
			t.Errorf("answered %v: panic %v, %d other steps ended, %d marks, %d connections held", answered, cause, ended, marks, pool.Stat().AcquiredConns())
		}
	}
}
