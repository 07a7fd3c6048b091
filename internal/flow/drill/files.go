package drill

import (
	"context"
	"fmt"
	"iter"

	"github.com/jackc/pgx/v5"

	"larder/internal/platform/blob"
	"larder/internal/platform/pgtool"
)

// compareFiles requires a file of the right size for each restored asset that
// the shop has not removed since, and returns how many assets there are.
func compareFiles(ctx context.Context, store blob.Store, live, scratch *pgtool.Database) (assets int, err error) {
	// The listing may be too long for memory.
	if _, err := scratch.Exec(ctx, "CREATE UNLOGGED TABLE stored_files (key text, bytes bigint)"); err != nil {
		return 0, err
	}
	next, stop := iter.Pull2(store.List(ctx, ""))
	defer stop()
	if _, err := scratch.CopyFrom(ctx, pgx.Identifier{"stored_files"}, []string{"key", "bytes"}, pgx.CopyFromFunc(func() ([]any, error) {
		file, err, more := next()
		if err != nil || !more {
			return nil, err
		}
		return []any{file.Key, file.Bytes}, nil
	})); err != nil {
		return 0, fmt.Errorf("list the files: %w", err)
	}

	var unmatched []string
	if err := scratch.QueryRow(ctx, `
		SELECT count(*), array_agg(a.key) FILTER (WHERE f.key IS NULL) FROM assets a LEFT JOIN stored_files f USING (key, bytes)`,
	).Scan(&assets, &unmatched); err != nil {
		return 0, err
	}
	var lost int
	var example string
	if err := live.QueryRow(ctx, "SELECT count(*), coalesce(min(key), '') FROM assets WHERE key = ANY($1)", unmatched).Scan(&lost, &example); err != nil || lost == 0 {
		return assets, err
	}
	return assets, fmt.Errorf("files that storage lacks, or has with another size: %d, such as %s", lost, example)
}
