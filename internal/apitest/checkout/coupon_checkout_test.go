package checkout_test

import (
	"testing"
	"time"

	"larder/internal/dev/shoptest"
)

func TestEachKindOfCouponTakesOffWhatItPromises(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	shop.SetDeliveryFee(500)
	buyer := shop.Customer()
	category := object{"code": "pork", "name": "猪肉"}
	porkID := shop.Owner.Mutate("categoryCreate(input: ?) { category { id } }", category).OK().Text("category.id")
	pork := shop.Product(1500, 50, object{"categoryId": porkID})
	beef := shop.Product(3000, 50)
	mince := shop.Product(1995, 50).Times(1)
	both, three := []object{pork.Times(1), beef.Times(1)}, []object{mince, mince, mince}
	porkOnly := []string{porkID}
	percent := object{"type": enum("DISCOUNT"), "percentOff": 10}

	for _, c := range []struct {
		terms, basket object
		shares        []int
		discount, fee int
		total         int
	}{
		{percent, object{"lines": three, "fulfilment": enum("PICKUP")}, []int{200, 200, 199}, 599, 0, 5386},
		{percent.With(object{"maxOff": 100}), buyer.Basket(three...), []int{34, 33, 33}, 100, 500, 6385},
		{object{"amountOff": 2000, "categoryIds": porkOnly}, buyer.Basket(both...), []int{1500, 0}, 1500, 500, 3500},
		{percent.With(object{"productIds": []string{beef.ID}}), buyer.Basket(both...), []int{0, 300}, 300, 500, 4700},
		{object{"amountOff": 9000, "minSpend": 4500}, buyer.Basket(both...), []int{1500, 3000}, 4500, 500, 500},
		{object{"type": enum("FREE_SHIPPING")}, buyer.Basket(both...), []int{0, 0}, 0, 0, 4500},
	} {
		basket := c.basket.With(object{"couponId": buyer.Coupon(c.terms)})
		buyer.Query("checkout(input: ?) { total }", basket).Has("total", c.total)
		placed := buyer.TryPlace(basket).Has(
			"order.lines.#.discount", c.shares,
			"order.discount", c.discount,
			"order.deliveryFee", c.fee,
			"order.total", c.total)
		buyer.Mutate("orderCancel(orderNo: ?)", placed.Text("order.orderNo")).OK()
	}
}

func TestCheckoutListsTheBestCouponFirstAndSaysWhyOthersDoNotApply(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	pork, beef, buyer := shop.Product(4000, 10), shop.Product(3000, 10), shop.Customer()
	buyer.Coupon(object{"amountOff": 300})
	buyer.Coupon(object{"amountOff": 900, "minSpend": 4001})
	buyer.Coupon(object{"amountOff": 900, "productIds": []string{beef.ID}})
	buyer.Coupon(object{"type": enum("FREE_SHIPPING")})
	buyer.OrderWithCoupon(buyer.Coupon(object{"amountOff": 900}), beef.Times(1))
	early := shop.CouponTemplate(object{"amountOff": 900, "startsAt": shop.Now().Add(time.Hour)})
	grant := object{"templateId": early, "customerId": buyer.ID, "reason": "预发", "idempotencyKey": "key"}
	shop.Owner.Mutate("couponGrant(input: ?)", grant).OK()
	buyer.Coupon(object{"type": enum("DISCOUNT"), "percentOff": 15})

	buyer.Query("checkout(input: ?) { total coupons { usable saving reason } }", buyer.Basket(pork.Times(1))).Has(
		"total", 4000,
		"coupons.#.saving", []int{600, 300, 0, 0, 0, 0, 0},
		"coupons.#.usable", []bool{true, true, false, false, false, false, false},
		"coupons.#.reason", []any{
			nil, nil,
			"Spend ¥0.01 more on the goods that this coupon covers.",
			"This coupon does not cover any of these goods.",
			"This order has no delivery fee.",
			"This coupon is already on another order.",
			"This coupon is not valid yet.",
		})
}
