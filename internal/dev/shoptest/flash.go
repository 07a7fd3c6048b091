package shoptest

import "time"

// A FlashSale runs for a day from when it was made.
type FlashSale struct {
	ID      string
	Product Product

	shop *Shop
}

// FlashSale starts a sale of one unit for each customer. Fields override those of flashSaleCreate.
func (s *Shop) FlashSale(p Product, priceFen, units int, fields ...Object) FlashSale {
	s.t.Helper()
	input := Object{
		"productId": p.ID,
		"price":     priceFen,
		"quantity":  units,
		"startsAt":  s.Now(),
		"endsAt":    s.Now().Add(24 * time.Hour),
	}.With(fields...)
	created := s.Owner.Mutate("flashSaleCreate(input: ?) { flashSale { id } }", input).OK()
	return FlashSale{ID: created.Text("flashSale.id"), Product: p, shop: s}
}

// Times returns an order line of the sale.
func (f FlashSale) Times(quantity int) Object {
	return f.Product.Times(quantity).With(Object{"flashSaleId": f.ID})
}

// WantRemaining requires how many units the sale has left.
func (f FlashSale) WantRemaining(units int) {
	f.shop.t.Helper()
	sales := f.shop.Owner.Query("flashSaleHistory(first: 100) { nodes { id remaining } }")
	sales.Has(`nodes.#(id=="`+f.ID+`").remaining`, units)
}
