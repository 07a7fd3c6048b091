package payment

import (
	"fmt"

	"larder/db"
	"larder/internal/platform/money"
	"larder/internal/platform/rows"
)

// ShareRefund returns how much of a refund each payment gives back. It fails if they retain less than that.
//
// Payments give back in proportion to what they paid of the order. It is the running total of the refunds that is
// shared, so rounding never piles up, and several refunds come to the same as one of their sum. A payment that is
// ahead of its share, as after a refund made outside Larder, gives nothing until the others have caught up.
func (ps Payments) ShareRefund(fen int64) ([]int64, error) {
	// These two sums are over the payments whose shares are still to be worked out.
	applied := rows.Sum(ps, appliedFen)
	retained := ps.RetainedFen()
	if fen < 0 || fen > retained {
		return nil, fmt.Errorf("a refund of %d fen, where %d are held", fen, retained)
	}
	shares := make([]int64, len(ps))
	for i, p := range ps {
		runningTotal := applied - retained + fen
		behind := money.Portion(runningTotal, appliedFen(p), applied) - returnedFen(p)
		applied -= appliedFen(p)
		retained -= retainedFen(p)

		least := max(fen-retained, 0) // the later payments cannot give more than they retain
		most := min(fen, retainedFen(p))
		shares[i] = min(max(behind, least), most)
		fen -= shares[i]
	}
	return shares, nil
}

// returnedFen returns what has been promised back of a payment, apart from its surplus.
func returnedFen(p db.Payment) int64 { return appliedFen(p) - retainedFen(p) }
