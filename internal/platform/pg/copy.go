package pg

import (
	"context"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"
)

// namedCopies is a transaction that says which table a failed COPY was filling.
// sqlc names every other kind of statement in its error, but not this one.
type namedCopies struct{ pgx.Tx }

func (tx namedCopies) CopyFrom(
	ctx context.Context, table pgx.Identifier, columns []string, rows pgx.CopyFromSource,
) (int64, error) {
	copied, err := tx.Tx.CopyFrom(ctx, table, columns, rows)
	if err != nil {
		return copied, fmt.Errorf("copy into %s: %w", strings.Join(table, "."), err)
	}
	return copied, nil
}
