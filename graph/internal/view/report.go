package view

import (
	"larder/db"
	"larder/graph/model"
	"larder/internal/shop/rollup"
)

func HourSales(h db.SalesByHourRow) *model.HourSales {
	return &model.HourSales{StartsAt: h.StartsAt, Orders: int(h.Orders), Total: h.Total}
}

func (v *View) ProductSales(s rollup.ProductSales) *model.ProductSales {
	v.products.note(s.ProductID)
	return &model.ProductSales{ProductID: s.ProductID, Units: int(s.Units), Goods: s.Goods}
}
