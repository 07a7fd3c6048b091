package pg

import (
	"cmp"
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"larder/internal/platform/budget"
)

const rollbackTimeout = 5 * time.Second

// A Mode is the statements that begin a transaction.
type Mode []string

var (
	// Writing frees the locks of a process that has frozen or lost its machine, which nothing else would notice.
	Writing = Mode{"begin", "set local idle_in_transaction_session_timeout = '30s'"}
	// Snapshot cannot write, and sees the database as it was at one moment.
	Snapshot = Mode{"begin isolation level repeatable read read only"}
)

// A Tx is a transaction that spares round trips. It holds back a statement for whose
// answer nobody waits, such as its own BEGIN, and sends it in front of the next.
type Tx struct {
	conn *pgxpool.Conn
	held *pgx.Batch
	// sent is the batch whose answers are being read.
	sent *answers
	// pause is set while a step of [Tx.Together] runs up to its query.
	pause func() bool
	// failed ends the transaction. Its BEGIN may never have run, so no statement may follow.
	failed error
}

// InTx runs work in a transaction, and commits unless it fails.
func InTx(ctx context.Context, pool *pgxpool.Pool, mode Mode, work func(*Tx) error) error {
	release, err := budget.Of(ctx).Connection(ctx)
	if err != nil {
		return fmt.Errorf("begin: %w", err)
	}
	defer release()
	conn, err := pool.Acquire(ctx)
	if err != nil {
		return fmt.Errorf("begin: %w", err)
	}
	tx := &Tx{conn: conn, held: new(pgx.Batch)}
	defer tx.release(ctx)
	for _, sql := range mode {
		tx.held.Queue(sql)
	}
	if err := work(tx); err != nil {
		return err
	}
	tag, err := tx.Exec(ctx, "commit")
	if err == nil && tag.String() == "ROLLBACK" {
		err = pgx.ErrTxCommitRollback
	}
	if err != nil {
		return fmt.Errorf("commit: %w", err)
	}
	return nil
}

// release rolls back what is still open. If that fails the pool closes the connection, which also rolls back.
func (tx *Tx) release(ctx context.Context) {
	defer tx.conn.Release()
	tx.finish()
	tx.fail(pgx.ErrTxClosed)
	if tx.conn.Conn().PgConn().TxStatus() != 'I' {
		// Under a cancelled context the connection would always be lost.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), rollbackTimeout)
		defer cancel()
		_, _ = tx.conn.Exec(ctx, "rollback")
	}
}

// Exec runs a statement that returns no rows.
func (tx *Tx) Exec(ctx context.Context, sql string, args ...any) (tag pgconn.CommandTag, err error) {
	switch {
	case tx.clear():
		return tx.conn.Exec(ctx, sql, args...)
	case tx.pause != nil && wantsNoAnswer(sql):
		tx.held.Queue(sql, args...)
		return tag, tx.failed
	}
	done, err := tx.ask(ctx, sql, args)
	if err == nil {
		tag, err = tx.sent.Exec()
	}
	done()
	return tag, cmp.Or(err, tx.failed)
}

// Query runs a statement whose rows the caller must close.
func (tx *Tx) Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error) {
	if tx.clear() {
		return tx.conn.Query(ctx, sql, args...)
	}
	var found pgx.Rows
	done, err := tx.ask(ctx, sql, args)
	if err == nil {
		found, err = tx.sent.Query()
	}
	if err != nil {
		done()
		return nil, err
	}
	return lastRows{found, sync.OnceFunc(done)}, nil
}

// QueryRow runs a statement whose row the caller must scan.
func (tx *Tx) QueryRow(ctx context.Context, sql string, args ...any) pgx.Row {
	if tx.clear() {
		return tx.conn.QueryRow(ctx, sql, args...)
	}
	return scanner(func(into ...any) error {
		done, err := tx.ask(ctx, sql, args)
		defer done()
		if err != nil {
			return err
		}
		return tx.sent.QueryRow().Scan(into...)
	})
}

// CopyFrom needs a round trip of its own.
func (tx *Tx) CopyFrom(ctx context.Context, table pgx.Identifier, columns []string, rows pgx.CopyFromSource) (int64, error) {
	if tx.pause != nil {
		tx.fail(errOutOfStep)
	}
	if tx.ready() == nil {
		tx.sent = tx.send(ctx)
		tx.finish()
	}
	if tx.failed != nil {
		return 0, tx.failed
	}
	return tx.conn.CopyFrom(ctx, table, columns, rows)
}

func (tx *Tx) fail(err error) { tx.failed = cmp.Or(tx.failed, err) }

// ready returns why no statement may be added now.
func (tx *Tx) ready() error {
	if tx.sent != nil {
		tx.fail(errOutOfStep)
	}
	return tx.failed
}

// clear reports whether a statement can simply be run.
func (tx *Tx) clear() bool { return tx.ready() == nil && tx.held.Len() == 0 && tx.pause == nil }

// ask sends a statement behind those held, and returns when its answer is the next in tx.sent.
// Whatever happens, the caller must call done once it has read what it wants.
func (tx *Tx) ask(ctx context.Context, sql string, args []any) (done func(), err error) {
	done = func() {}
	if tx.failed != nil {
		return done, tx.failed
	}
	place := tx.held.Len()
	tx.held.Queue(sql, args...)
	if tx.pause == nil {
		tx.sent, done = tx.send(ctx), tx.finish
	} else if !tx.pause() {
		return done, pgx.ErrTxClosed
	}
	tx.fail(tx.sent.skipTo(place))
	tx.sent.read++
	return done, tx.failed
}

func (tx *Tx) send(ctx context.Context) *answers {
	batch := tx.held
	tx.held = new(pgx.Batch)
	return &answers{BatchResults: tx.conn.SendBatch(ctx, batch), asked: batch.QueuedQueries}
}

// finish reads what is left of the batch that was sent, if there is one.
func (tx *Tx) finish() {
	if tx.sent != nil {
		tx.fail(tx.sent.Close())
		tx.sent = nil
	}
}

// answers are the results of a batch, which can only be read in order.
type answers struct {
	pgx.BatchResults
	asked []*pgx.QueuedQuery
	read  int
}

// skipTo passes over the answers for which nobody waits, up to a place in the batch.
func (a *answers) skipTo(place int) error {
	for ; a.read < place; a.read++ {
		if _, err := a.Exec(); err != nil {
			return fmt.Errorf("batch, read as far as %q: %w", firstLine(a.asked[a.read].SQL), err)
		}
	}
	return nil
}

// lastRows are those with which a batch may end.
type lastRows struct {
	pgx.Rows
	done func()
}

func (r lastRows) Close() {
	r.Rows.Close()
	r.done()
}
