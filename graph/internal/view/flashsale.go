package view

import (
	"larder/db"
	"larder/graph/model"
	"larder/internal/shop/flashsale"
)

func (v *View) FlashSale(s db.FlashSale) *model.FlashSale {
	v.products.note(s.ProductID)
	return &model.FlashSale{
		ID: s.ID, ProductID: s.ProductID, SaleFen: s.PriceFen, Quantity: s.Quantity, Remaining: s.Quantity - s.Sold, PerCustomer: s.PerCustomer,
		StartsAt: s.StartsAt, EndsAt: s.EndsAt, Phase: upper[model.FlashSalePhase](flashsale.PhaseAt(s, v.app.Now())), Version: s.TermsVersion,
	}
}
