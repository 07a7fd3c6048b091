package checkout

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"larder/internal/shop/flashsale"
)

// Lost refuses an order that the gate of a flash sale would turn away. It changes nothing.
func (s *Service) Lost(ctx context.Context, customerID uuid.UUID, key string, b Basket) error {
	if len(b.checkLines()) > 0 {
		return nil // for Place to explain
	}
	return s.gate.Look(ctx, flashsale.Attempt{CustomerID: customerID, Key: key}, b.wants())
}

// wants adds up the basket's flash lines by sale.
func (b Basket) wants() (wants []flashsale.Want) {
	for i, line := range b.Lines {
		if line.FlashSaleID == nil {
			continue
		}
		if at := slices.IndexFunc(wants, func(w flashsale.Want) bool { return w.SaleID == *line.FlashSaleID }); at >= 0 {
			wants[at].Units += line.Quantity
		} else {
			wants = append(wants, flashsale.Want{SaleID: *line.FlashSaleID, Units: line.Quantity, Path: []any{"checkout", "lines", i}})
		}
	}
	return wants
}

// flashPrice returns the price of the flash line at index i: its sale's, unless the customer's usual price is lower.
func (c *counter) flashPrice(d *Draft, i int, line Line, usual int64) int64 {
	if d.flash == nil {
		d.flash = map[uuid.UUID]int{}
	}
	d.flash[*line.FlashSaleID] += line.Quantity
	fen, refusal := c.sales.Price(*line.FlashSaleID, line.ProductID, d.Order.UserID, d.flash[*line.FlashSaleID])
	d.That(refusal == nil, refusal, "lines", i)
	if fen == nil {
		return usual
	}
	return flashsale.Charge(*fen, usual)
}
