package flashsale

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/platform/group"
	"larder/internal/platform/rows"
)

// Valkey may have lost or missed a win, and would then take the winner's retry for a loser.
// So before the gate refuses anybody it asks the ledger, in one statement for all who are about to be refused.

const maxAsking, maxWaiting = 1024, 8192

// A refusedAttempt is one that the gate of a sale would turn away.
type refusedAttempt struct {
	Attempt
	saleID uuid.UUID
}

// findWinners reports of each attempt whether it has bought from its sale before.
func (g *Gate) findWinners(attempts []refusedAttempt) ([]group.Result[bool], error) {
	ctx, cancel := context.WithTimeout(context.Background(), winnersTimeout)
	defer cancel()
	won, err := g.env.DB.FlashAttemptsWon(ctx, db.FlashAttemptsWonParams{
		SaleIDs: rows.Map(attempts, func(a refusedAttempt) uuid.UUID { return a.saleID }),
		UserIDs: rows.Map(attempts, func(a refusedAttempt) uuid.UUID { return a.CustomerID }),
	})
	if err != nil {
		return nil, err
	}
	return rows.Map(attempts, func(a refusedAttempt) group.Result[bool] {
		return group.Result[bool]{Value: slices.Contains(won, a.digest())}
	}), nil
}
