package flashsale

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/platform/group"
	"larder/internal/platform/rows"
)

// Valkey may have lost or missed a successful attempt, and the gate would then refuse its retry. So before the gate
// refuses anybody it asks the ledger, in one statement for all who are about to be refused.

const (
	maxLookupGroup    = 1024
	maxLookupsWaiting = 8192
)

// A refusedAttempt is one that the gate of a sale would refuse.
type refusedAttempt struct {
	Attempt
	saleID uuid.UUID
}

// findSuccessful reports of each attempt whether it has bought from its sale before.
func (g *Gate) findSuccessful(attempts []refusedAttempt) ([]group.Result[bool], error) {
	ctx, cancel := context.WithTimeout(context.Background(), lookupTimeout)
	defer cancel()
	successful, err := g.env.DB.FlashAttemptsWon(ctx, db.FlashAttemptsWonParams{
		SaleIDs: rows.Map(attempts, func(a refusedAttempt) uuid.UUID { return a.saleID }),
		UserIDs: rows.Map(attempts, func(a refusedAttempt) uuid.UUID { return a.CustomerID }),
	})
	if err != nil {
		return nil, err
	}
	return rows.Map(attempts, func(a refusedAttempt) group.Result[bool] {
		return group.Result[bool]{Value: slices.Contains(successful, a.digest())}
	}), nil
}
