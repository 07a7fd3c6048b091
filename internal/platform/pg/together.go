package pg

import (
	"context"
	"errors"
	"iter"
	"strings"

	"github.com/jackc/pgx/v5"
)

var errOutOfStep = errors.New("a step may neither copy, nor run a statement after its query")

// Together runs steps that do not need each other's answers in one round trip.
// It returns the first error, after which the transaction can only roll back.
//
// Each step is ordinary code, which pauses at its query. When all have paused or
// ended, their statements are sent at once, and each goes on to read its answer.
// PostgreSQL thus runs the same statements in the same order, locks and all, as
// if the steps had been called in turn. So that this always holds, a step's query
// must be its last statement; a call of Together counts as one query.
//
// A statement that sqlc marks :exec is no query, and does not pause. If no step does,
// nothing is sent yet, and an error comes from the transaction's next statement or its commit.
func (tx *Tx) Together(ctx context.Context, steps ...func() error) error {
	if err := tx.ready(); err != nil {
		return err
	}
	outer := tx.pause
	var paused []func() (struct{}, bool)
	for _, step := range steps {
		run, stop := iter.Pull(func(yield func(struct{}) bool) {
			tx.pause = func() bool { return yield(struct{}{}) }
			tx.fail(step())
		})
		defer stop()
		if _, waits := run(); waits {
			paused = append(paused, run)
		}
	}
	if len(paused) == 0 || tx.failed != nil {
		tx.pause = outer
		return tx.failed
	}

	tx.pause = nil
	if outer == nil {
		tx.sent = tx.send(ctx)
	} else if !outer() {
		return pgx.ErrTxClosed
	}
	for _, run := range paused {
		run()
	}
	if outer == nil {
		tx.finish()
	}
	return tx.failed
}

// wantsNoAnswer reads the first line that sqlc gives each statement.
func wantsNoAnswer(sql string) bool { return strings.HasSuffix(firstLine(sql), " :exec") }

func firstLine(sql string) string {
	line, _, _ := strings.Cut(sql, "\n")
	return line
}
