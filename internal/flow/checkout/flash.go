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
	return s.gate.Check(ctx, flashsale.Attempt{CustomerID: customerID, Key: key}, b.flashUnits())
}

// flashUnits adds up the basket's flash lines by sale.
func (b Basket) flashUnits() []flashsale.Demand {
	var wants []flashsale.Demand
	for i, line := range b.Lines {
		if line.FlashSaleID == nil {
			continue
		}
		at := slices.IndexFunc(wants, func(w flashsale.Demand) bool { return w.SaleID == *line.FlashSaleID })
		if at >= 0 {
			wants[at].Units += line.Quantity
			continue
		}
		path := []any{"checkout", "lines", i}
		wants = append(wants, flashsale.Demand{SaleID: *line.FlashSaleID, Units: line.Quantity, Path: path})
	}
	return wants
}

// flashPrice counts the line at index i against its sale, and returns the sale's price.
// It is nil if the line names no sale, or none of its product.
func (st *shopState) flashPrice(d *Draft, i int, line Line) *int64 {
	if line.FlashSaleID == nil {
		return nil
	}
	saleID := *line.FlashSaleID
	if d.flash == nil {
		d.flash = map[uuid.UUID]int{}
	}
	d.flash[saleID] += line.Quantity
	fen, refusal := st.sales.Price(saleID, line.ProductID, d.Order.UserID, d.flash[saleID])
	d.refuse(refusal, "lines", i)
	return fen
}
