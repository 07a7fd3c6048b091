package money_test

import "larder/internal/dev/shoptest"

// The random trading includes one flash sale, small enough to sell out again and again.
const flashUnits, flashLimit = 9, 4

type flashSale struct {
	shoptest.FlashSale
	price int
}

func (r *trading) startFlashSale() {
	r.sale.price = 1 + r.IntN(min(500, max(r.goods[0].price-1, 1)))
	terms := object{"perCustomer": flashLimit, "endsAt": r.shop.Now().AddDate(1, 0, 0)}
	r.sale.FlashSale = r.shop.FlashSale(r.goods[0].Product, r.sale.price, flashUnits, terms)
}

// flashSold returns the units that the model says a customer has, or with nil all of them.
func (r *trading) flashSold(buyer *shoptest.Customer) (units int) {
	for _, o := range r.orders {
		if o.status != "CANCELLED" && (buyer == nil || o.Customer == buyer) {
			units += o.flashUnits
		}
	}
	return units
}

// tryFlashSale returns some units that the buyer can have. If they want more, the shop must refuse them for the
// model's reason.
func (r *trading) tryFlashSale(buyer *shoptest.Customer) int {
	var refusal string
	units := r.IntN(3)
	switch {
	case units == 0:
		return 0
	case r.flashSold(buyer)+units > flashLimit:
		refusal = "LIMIT_REACHED"
	case r.flashSold(nil)+units > flashUnits:
		refusal = "OUT_OF_STOCK"
	default:
		return units
	}
	buyer.TryPlace(buyer.Basket(r.sale.Times(units))).Refused(refusal)
	return 0
}
