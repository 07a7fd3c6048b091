package pg

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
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
	// failed is the error of a batch. Its BEGIN may never have run, so nothing may follow it.
	failed error

	// pause is set while a step of [Tx.Together] runs up to its query, and sent while the steps read their answers.
	pause func() bool
	sent  *answers
}

// InTx runs work in a transaction, and commits unless it fails.
func InTx(ctx context.Context, pool *pgxpool.Pool, mode Mode, work func(*Tx) error) error {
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
	tx.failed = pgx.ErrTxClosed
	if tx.conn.Conn().PgConn().TxStatus() != 'I' {
		// Under a cancelled context the connection would always be lost.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), rollbackTimeout)
		defer cancel()
		_, _ = tx.conn.Exec(ctx, "rollback")
	}
}

// Exec runs a statement that returns no rows.
func (tx *Tx) Exec(ctx context.Context, sql string, args ...any) (pgconn.CommandTag, error) {
	switch {
	case tx.clear():
		return tx.conn.Exec(ctx, sql, args...)
	case tx.pause != nil && wantsNoAnswer(sql):
		tx.held.Queue(sql, args...)
		return pgconn.CommandTag{}, nil
	}
	results, done, err := tx.ask(ctx, sql, args)
	if err != nil {
		return pgconn.CommandTag{}, err
	}
	tag, err := results.Exec()
	return tag, cmp.Or(err, done())
}

// Query runs a statement whose rows the caller must close.
func (tx *Tx) Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error) {
	if tx.clear() {
		return tx.conn.Query(ctx, sql, args...)
	}
	results, done, err := tx.ask(ctx, sql, args)
	if err != nil {
		return nil, err
	}
	found, err := results.Query()
	if err != nil {
		return nil, cmp.Or(err, done())
	}
	return lastRows{found, done}, nil
}

// QueryRow runs a statement whose row the caller must scan.
func (tx *Tx) QueryRow(ctx context.Context, sql string, args ...any) pgx.Row {
	if tx.clear() {
		return tx.conn.QueryRow(ctx, sql, args...)
	}
	return scanner(func(into ...any) error {
		results, done, err := tx.ask(ctx, sql, args)
		if err != nil {
			return err
		}
		return cmp.Or(results.QueryRow().Scan(into...), done())
	})
}

// CopyFrom needs a round trip of its own.
func (tx *Tx) CopyFrom(ctx context.Context, table pgx.Identifier, columns []string, rows pgx.CopyFromSource) (int64, error) {
	if tx.pause != nil || tx.sent != nil {
		return 0, errOutOfStep
	}
	if tx.failed == nil {
		tx.failed = tx.send(ctx).Close()
	}
	if tx.failed != nil {
		return 0, tx.failed
	}
	return tx.conn.CopyFrom(ctx, table, columns, rows)
}

// clear reports whether a statement can simply be run.
func (tx *Tx) clear() bool {
	return tx.held.Len() == 0 && tx.failed == nil && tx.pause == nil && tx.sent == nil
}

// ask sends a statement behind those held, and returns results of which its own is the next. Having read that, call done.
func (tx *Tx) ask(ctx context.Context, sql string, args []any) (results pgx.BatchResults, done func() error, err error) {
	if tx.sent != nil {
		return nil, nil, errOutOfStep
	}
	if tx.failed != nil {
		return nil, nil, tx.failed
	}
	place := tx.held.Len()
	tx.held.Queue(sql, args...)
	if tx.pause != nil {
		if !tx.pause() {
			return nil, nil, pgx.ErrTxClosed
		}
		return tx.sent.at(place), func() error { return nil }, nil
	}
	results = tx.send(ctx).at(place)
	return results, func() error { return tx.finish(results) }, nil
}

func (tx *Tx) send(ctx context.Context) *answers {
	batch := tx.held
	tx.held = new(pgx.Batch)
	return &answers{BatchResults: tx.conn.SendBatch(ctx, batch)}
}

func (tx *Tx) finish(results pgx.BatchResults) error {
	tx.failed = cmp.Or(tx.failed, results.Close())
	return tx.failed
}

// answers are the results of a batch, which can only be read in order.
type answers struct {
	pgx.BatchResults
	read int
}

// at passes over the results before one. The error of any of them becomes that of all later ones.
func (a *answers) at(place int) pgx.BatchResults {
	for ; a.read < place; a.read++ {
		_, _ = a.Exec()
	}
	a.read++
	return a.BatchResults
}

// lastRows are those with which a batch may end.
type lastRows struct {
	pgx.Rows
	done func() error
}

func (r lastRows) Close() {
	r.Rows.Close()
	_ = r.done() // the transaction keeps it for its next statement
}
