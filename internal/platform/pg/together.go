package pg

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"strings"
)

var errOutOfStep = errors.New("a step may neither copy, nor run a statement after its query")

// Together runs steps that do not need each other's answers in one round trip, and returns the first error.
//
// Each step is ordinary code, which pauses at its query. When all have paused or
// ended, their statements are sent at once, and each goes on to read its answer.
// PostgreSQL thus runs the same statements in the same order, locks and all, as
// if the steps had been called in turn. So that this always holds, a step's query
// must be its last statement; a call of Together counts as one query.
//
// A statement that sqlc marks :exec does not pause. If no step does, nothing is
// sent yet, and an error comes from the transaction's next statement or its commit.
func (tx *Tx) Together(ctx context.Context, steps ...func() error) (err error) {
	if tx.sent != nil {
		return errOutOfStep
	}
	outer, errs := tx.pause, make([]error, len(steps))
	var paused []func() (struct{}, bool)
	for i, step := range steps {
		run, stop := iter.Pull(func(yield func(struct{}) bool) {
			tx.pause = func() bool { return yield(struct{}{}) }
			errs[i] = step()
		})
		defer stop()
		if _, waits := run(); waits {
			paused = append(paused, run)
		}
	}

	switch tx.pause = nil; {
	case len(paused) == 0:
		tx.pause = outer
	case outer == nil:
		tx.sent = tx.send(ctx)
		defer func() { err, tx.sent = cmp.Or(err, tx.finish(tx.sent)), nil }()
	case !outer():
		return errOutOfStep
	}
	for _, run := range paused {
		run()
	}
	return cmp.Or(errs...)
}

// wantsNoAnswer reads the first line that sqlc gives each statement.
func wantsNoAnswer(sql string) bool {
	name, _, _ := strings.Cut(sql, "\n")
	return strings.HasSuffix(name, " :exec")
}
