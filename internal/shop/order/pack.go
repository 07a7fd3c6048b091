package order

import (
	"github.com/google/uuid"

	"larder/internal/platform/money"
	"larder/internal/shop"
)

const (
	// A weight further than this from the promise is more likely a slip than a cut.
	doubtPercent = 30
	maxGrams     = 100_000_000
)

var (
	errNotWeighed = shop.Refuse(shop.Invalid, "该商品无需称重", "Nothing on this line is to be weighed.")
	errOddWeight  = shop.Refuse(shop.NeedsConfirmation, "称重 %d 克，与应有的 %d 克相差较大，请确认",
		"The scale reads %d g where %d g were promised. Please confirm.")
)

// A Weight is what all the packed units of a line weigh together.
type Weight struct {
	LineID uuid.UUID
	Grams  int
}

// A Packing is what the packer reports.
type Packing struct {
	// Weights may leave lines out: those are taken to weigh what was promised.
	Weights []Weight
	// Missing are the units that could not be filled.
	Missing []Units
	// Confirmed accepts weights that are far from the promise.
	Confirmed bool
}

// Pack notes on the lines what went into the parcel, and returns what goes back
// for missing units and short weight. Extra weight is never charged.
func (a *Account) Pack(p Packing) (fen int64, err error) {
	a.takeWithUnassigned(func() { fen, err = a.pack(p) })
	return a.Offset(fen), err
}

func (a *Account) pack(p Packing) (int64, error) {
	fen, refused := a.Refund(p.Missing)
	if len(refused) > 0 {
		return 0, refused.At("missing")
	}
	for i := range a.Lines {
		a.Lines[i].PackedQty = new(a.Lines[i].Quantity - a.Lines[i].RefundedQty)
	}

	var c shop.Check
	for i, w := range p.Weights {
		line := a.line(w.LineID)
		if !c.That(line != nil, ErrNoLine, "weights", i, "lineId") ||
			!c.That(line.UnitGrams != nil && *line.PackedQty > 0, errNotWeighed, "weights", i, "lineId") ||
			!c.That(line.Grams == nil, errLineTwice, "weights", i, "lineId") ||
			!c.Int(w.Grams, 1, maxGrams, "weights", i, "grams") {
			continue
		}
		promised := *line.UnitGrams * *line.PackedQty
		off := max(w.Grams-promised, promised-w.Grams)
		c.That(p.Confirmed || off*100 <= promised*doubtPercent, errOddWeight.With(w.Grams, promised), "weights", i, "grams")

		paid := PaidFor(*line) - refundFor(*line, line.RefundedQty)
		line.Grams = &w.Grams
		line.ShortFen = paid - money.Portion(paid, int64(min(w.Grams, promised)), int64(promised))
		fen += a.take(line.ShortFen)
	}
	return fen, c.Err()
}
