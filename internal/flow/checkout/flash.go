package checkout

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"larder/internal/shop/flashsale"
)

// CheckFlashSales refuses an order that the gate of a flash sale would turn away. It changes nothing.
func (s *Service) CheckFlashSales(ctx context.Context, customerID uuid.UUID, key string, b Basket) error {
	if len(b.checkLines()) > 0 {
		return nil // for Place to explain
	}
	return s.gate.Look(ctx, flashsale.Attempt{CustomerID: customerID, Key: key}, b.flashUnits())
}

// flashUnits adds up the basket's flash lines by sale.
func (b Basket) flashUnits() []flashsale.Want {
	var wants []flashsale.Want
	for i, line := range b.Lines {
		if line.FlashSaleID == nil {
			continue
		}
		at := slices.IndexFunc(wants, func(w flashsale.Want) bool { return w.SaleID == *line.FlashSaleID })
		if at >= 0 {
			wants[at].Units += line.Quantity
			continue
		}
		path := []any{"checkout", "lines", i}
		wants = append(wants, flashsale.Want{SaleID: *line.FlashSaleID, Units: line.Quantity, Path: path})
	}
	return wants
}

// flashPrice returns the price of the flash line at index i: its sale's, unless the customer's usual price is lower.
func (st *shopState) flashPrice(d *Draft, i int, line Line, usual int64) int64 {
	if d.flash == nil {
		d.flash = map[uuid.UUID]int{}
	}
	d.flash[*line.FlashSaleID] += line.Quantity
	fen, refusal := st.sales.Price(*line.FlashSaleID, line.ProductID, d.Order.UserID, d.flash[*line.FlashSaleID])
	d.refuse(refusal, "lines", i)
	if fen == nil {
		return usual
	}
	return flashsale.Charge(*fen, usual)
}
