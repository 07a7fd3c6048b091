package drill

import (
	"context"
	"fmt"
	"iter"

	"github.com/jackc/pgx/v5"

	"larder/internal/ops/backup"
	"larder/internal/ops/pgtool"
	"larder/internal/platform/blob"
)

// compareFiles requires a file of the right size for each restored asset that
// the shop has not removed since, and returns how many assets there are.
func compareFiles(ctx context.Context, store blob.Store, live, scratch *pgtool.Database) (assets int, err error) {
	// The listing may be too long for memory.
	if _, err := scratch.Exec(ctx, "CREATE UNLOGGED TABLE stored_files (key text, bytes bigint)"); err != nil {
		return 0, fmt.Errorf("create the table of stored files: %w", err)
	}
	next, stop := iter.Pull2(store.List(ctx, ""))
	defer stop()
	listing := pgx.CopyFromFunc(func() ([]any, error) {
		file, err, more := next()
		if err != nil {
			return nil, err
		}
		if !more {
			return nil, nil
		}
		return []any{file.Key, file.Bytes}, nil
	})
	if _, err := scratch.CopyFrom(ctx, pgx.Identifier{"stored_files"}, []string{"key", "bytes"}, listing); err != nil {
		return 0, fmt.Errorf("list the files: %w", err)
	}

	var unmatched []string
	var sizes []int64
	if err := scratch.QueryRow(ctx, `
		SELECT count(*), array_agg(a.key) FILTER (WHERE f.bytes IS DISTINCT FROM a.bytes),
		       array_agg(coalesce(f.bytes, 0)) FILTER (WHERE f.bytes IS DISTINCT FROM a.bytes)
		FROM assets a LEFT JOIN stored_files f USING (key)`,
	).Scan(&assets, &unmatched, &sizes); err != nil {
		return 0, fmt.Errorf("compare the restored assets with the stored files: %w", err)
	}
	// A picture may have been cleaned of its metadata since the backup, so the size that the shop now expects will do.
	var lost int
	var example string
	if err := live.QueryRow(ctx, `
		SELECT count(*), coalesce(min(key), '')
		FROM assets a JOIN unnest($1::text[], $2::bigint[]) AS f (key, bytes) USING (key) WHERE a.bytes <> f.bytes`,
		unmatched, sizes).Scan(&lost, &example); err != nil {
		return assets, fmt.Errorf("compare the live assets with the stored files: %w", err)
	}
	if lost > 0 {
		return assets, fmt.Errorf("files that storage lacks, or has with another size: %d, such as %s", lost, example)
	}
	return assets, nil
}

// checkCopies requires a copy that decrypts for each restored asset that the shop has not removed since.
func checkCopies(ctx context.Context, archive backup.Archive, live, scratch *pgtool.Database) error {
	checked, err := archive.CheckFiles(ctx, scratch)
	if err != nil {
		return err
	}
	var lost int
	var example string
	const stillInUse = "SELECT count(*), coalesce(min(key), '') FROM assets WHERE key = ANY($1)"
	err = live.QueryRow(ctx, stillInUse, checked.Lost).Scan(&lost, &example)
	if err != nil {
		return fmt.Errorf("look up the assets whose copies are lost: %w", err)
	}
	if lost > 0 {
		return fmt.Errorf("files of which the backups have no whole copy: %d, such as %s", lost, example)
	}
	return nil
}
