package payment

import (
	"fmt"

	"larder/db"
	"larder/internal/platform/money"
	"larder/internal/platform/rows"
)

// ShareRefund returns how much of a refund each payment gives back. It fails if they hold less than that.
//
// Payments give back in proportion to what they paid of the order. It is the running total of the refunds that is
// shared, so rounding never piles up, and several refunds come to the same as one of their sum. A payment that is
// ahead of its share, as after a refund made outside Larder, gives nothing until the others have caught up.
func (ps Payments) ShareRefund(fen int64) ([]int64, error) {
	// These two cover the payments that have not had their turn.
	applied, held := rows.Sum(ps, appliedFen), ps.HeldFen()
	if fen < 0 || fen > held {
		return nil, fmt.Errorf("a refund of %d fen, where %d are held", fen, held)
	}
	shares := make([]int64, len(ps))
	for i, p := range ps {
		runningTotal := applied - held + fen
		behind := money.Portion(runningTotal, appliedFen(p), applied) - returnedFen(p)
		applied -= appliedFen(p)
		held -= heldFen(p)

		least := max(fen-held, 0) // the later payments cannot give more than they hold
		most := min(fen, heldFen(p))
		shares[i] = min(max(behind, least), most)
		fen -= shares[i]
	}
	return shares, nil
}

// returnedFen returns what has been promised back of a payment, apart from its surplus.
func returnedFen(p db.Payment) int64 { return appliedFen(p) - heldFen(p) }
