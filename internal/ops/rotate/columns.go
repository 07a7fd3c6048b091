package rotate

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"larder/internal/platform/keyring"
	"larder/internal/platform/pg"
	"larder/internal/platform/phone"
	"larder/internal/shop/delivery"
)

// hashes says how to compute each hash column, by which a sealed text is looked up.
var hashes = map[string]func(*keyring.Keyring, string) []byte{
	"phone_hash": func(keys *keyring.Keyring, number string) []byte {
		return keys.Hash(phone.WithoutExtension(number))
	},
	"phone_tail_hash": func(keys *keyring.Keyring, number string) []byte {
		return keys.Hash(phone.Tail(number))
	},
	"code_hash": func(keys *keyring.Keyring, code string) []byte {
		return delivery.CodeHashes(keys, code)[0]
	},
}

// A Column holds sealed text.
type Column struct {
	Table, Name string
	// Hashes are the columns beside it that are made from the same text.
	Hashes []string
}

// Columns lists the sealed columns. It asks the database, so that a new table,
// an archive or a partition is never left out.
func Columns(ctx context.Context, database pg.Pool) ([]Column, error) {
	found, err := database.Query(ctx, `
		SELECT c.oid::regclass::text, a.attname::text,
		       array(SELECT attname::text FROM pg_attribute WHERE attrelid = c.oid AND attname ~ '_hash$' ORDER BY 1)
		FROM pg_class c JOIN pg_attribute a ON a.attrelid = c.oid
		WHERE c.relkind = 'r' AND c.relnamespace = current_schema()::regnamespace AND a.attname ~ '_sealed$'
		ORDER BY 1, 2`)
	if err != nil {
		return nil, fmt.Errorf("list the sealed columns: %w", err)
	}
	columns, err := pgx.CollectRows(found, func(row pgx.CollectableRow) (c Column, err error) {
		err = row.Scan(&c.Table, &c.Name, &c.Hashes)
		c.Hashes = slices.DeleteFunc(c.Hashes, func(name string) bool {
			return hashes[name] == nil || !strings.HasPrefix(name, strings.TrimSuffix(c.Name, "sealed"))
		})
		return c, err
	})
	if err != nil {
		return nil, fmt.Errorf("list the sealed columns: %w", err)
	}
	return columns, nil
}

type sealedValue struct {
	// ctid is the row's physical address, which serves for any table whatever its key.
	ctid   string
	sealed []byte
	// text is empty until the value is opened.
	text string
}

// read calls handle with all of the column's values, a batch at a time.
func (c Column) read(ctx context.Context, tx pgx.Tx, handle func([]sealedValue) error) error {
	declare := fmt.Sprintf("DECLARE sealed CURSOR FOR SELECT ctid::text, %[2]s FROM ONLY %[1]s WHERE %[2]s IS NOT NULL",
		c.Table, pgx.Identifier{c.Name}.Sanitize())
	if _, err := tx.Exec(ctx, declare); err != nil {
		return fmt.Errorf("open a cursor on %s.%s: %w", c.Table, c.Name, err)
	}
	for {
		fetched, err := tx.Query(ctx, fmt.Sprintf("FETCH %d FROM sealed", batchSize), pgx.QueryExecModeExec)
		if err != nil {
			return fmt.Errorf("fetch from %s.%s: %w", c.Table, c.Name, err)
		}
		batch, err := pgx.CollectRows(fetched, func(row pgx.CollectableRow) (value sealedValue, err error) {
			err = row.Scan(&value.ctid, &value.sealed)
			return value, err
		})
		if err != nil {
			return fmt.Errorf("fetch from %s.%s: %w", c.Table, c.Name, err)
		}
		if err := handle(batch); err != nil {
			return err
		}
		if len(batch) < batchSize {
			if _, err := tx.Exec(ctx, "CLOSE sealed"); err != nil {
				return fmt.Errorf("close the cursor on %s.%s: %w", c.Table, c.Name, err)
			}
			return nil
		}
	}
}

// reseal replaces the values that are still as they were read, and returns how many
// those were. It skips rows that are locked, and so can deadlock with nobody.
func (c Column) reseal(
	ctx context.Context, pool *pgxpool.Pool, keys *keyring.Keyring, values []sealedValue,
) (done int, err error) {
	var set strings.Builder
	for i, hash := range c.Hashes {
		fmt.Fprintf(&set, ", %[1]s = CASE WHEN %[1]s IS NOT NULL THEN $%[2]d::bytea END", hash, 4+i)
	}
	update := fmt.Sprintf(`
		UPDATE ONLY %[1]s SET %[2]s = $3 %[3]s
		WHERE ctid = (SELECT ctid FROM ONLY %[1]s WHERE ctid = $1::text::tid AND %[2]s = $2 FOR UPDATE SKIP LOCKED)`,
		c.Table, pgx.Identifier{c.Name}.Sanitize(), set.String())

	var batch pgx.Batch
	for _, value := range values {
		args := []any{value.ctid, value.sealed, keys.Seal(value.text)}
		for _, hash := range c.Hashes {
			args = append(args, hashes[hash](keys, value.text))
		}
		batch.Queue(update, args...).Exec(func(tag pgconn.CommandTag) error {
			done += int(tag.RowsAffected())
			return nil
		})
	}
	if err := pool.SendBatch(ctx, &batch).Close(); err != nil {
		return 0, fmt.Errorf("seal %s.%s anew: %w", c.Table, c.Name, err)
	}
	return done, nil
}
