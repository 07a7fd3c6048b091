package view

import (
	"larder/db"
	"larder/graph/model"
	"larder/internal/shop/rollup"
)

func HourSales(h db.SalesByHourRow) *model.HourSales {
	return &model.HourSales{StartsAt: h.StartsAt, Orders: int(h.Orders), Total: h.Total}
}

func (v *View) ProductSales(sales rollup.ProductSales) *model.ProductSales {
	v.products.register(sales.ProductID)
	return &model.ProductSales{ProductID: sales.ProductID, Units: int(sales.Units), Goods: sales.Goods}
}
