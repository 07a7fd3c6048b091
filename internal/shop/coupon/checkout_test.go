package coupon_test

import (
	"testing"
	"time"

	"larder/internal/dev/shoptest"
)

func TestEachKindOfCouponTakesOffWhatItPromises(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	shop.Fee(500)
	buyer := shop.Customer()
	porkID := shop.Owner.Mutate("categoryCreate(input: ?) { category { id } }", shoptest.Object{"code": "pork", "name": "猪肉"}).OK().Text("category.id")
	pork, beef, mince := shop.Product(1500, 50, shoptest.Object{"categoryId": porkID}), shop.Product(3000, 50), shop.Product(1995, 50).Times(1)
	both, three := []shoptest.Object{pork.Times(1), beef.Times(1)}, []shoptest.Object{mince, mince, mince}
	percent := shoptest.Object{"type": shoptest.Enum("DISCOUNT"), "percentOff": 10}

	for _, c := range []struct {
		terms, basket shoptest.Object
		shares        []int
		discount, fee int
		total         int
	}{
		{percent, shoptest.Object{"lines": three, "fulfilment": shoptest.Enum("PICKUP")}, []int{200, 200, 199}, 599, 0, 5386},
		{percent.With(shoptest.Object{"maxOff": 100}), buyer.Basket(three...), []int{34, 33, 33}, 100, 500, 6385},
		{shoptest.Object{"amountOff": 2000, "categoryIds": []string{porkID}}, buyer.Basket(both...), []int{1500, 0}, 1500, 500, 3500},
		{percent.With(shoptest.Object{"productIds": []string{beef.ID}}), buyer.Basket(both...), []int{0, 300}, 300, 500, 4700},
		{shoptest.Object{"amountOff": 9000, "minSpend": 4500}, buyer.Basket(both...), []int{1500, 3000}, 4500, 500, 500},
		{shoptest.Object{"type": shoptest.Enum("FREE_SHIPPING")}, buyer.Basket(both...), []int{0, 0}, 0, 0, 4500},
	} {
		basket := c.basket.With(shoptest.Object{"couponId": buyer.Coupon(c.terms)})
		buyer.Query("checkout(input: ?) { total }", basket).Has("total", c.total)
		placed := buyer.TryPlace(basket).Has("order.lines.#.discount", c.shares, "order.discount", c.discount, "order.deliveryFee", c.fee, "order.total", c.total)
		buyer.Mutate("orderCancel(orderNo: ?)", placed.Text("order.orderNo")).OK()
	}
}

func TestCheckoutListsTheBestCouponFirstAndSaysWhyOthersDoNotApply(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	pork, beef, buyer := shop.Product(4000, 10), shop.Product(3000, 10), shop.Customer()
	buyer.Coupon(shoptest.Object{"amountOff": 300})
	buyer.Coupon(shoptest.Object{"amountOff": 900, "minSpend": 4001})
	buyer.Coupon(shoptest.Object{"amountOff": 900, "productIds": []string{beef.ID}})
	buyer.Coupon(shoptest.Object{"type": shoptest.Enum("FREE_SHIPPING")})
	buyer.OrderWithCoupon(buyer.Coupon(shoptest.Object{"amountOff": 900}), beef.Times(1))
	early := shop.CouponTemplate(shoptest.Object{"amountOff": 900, "startsAt": shop.Now().Add(time.Hour)})
	shop.Owner.Mutate("couponGrant(input: ?)", shoptest.Object{"templateId": early, "customerId": buyer.ID, "reason": "预发", "idempotencyKey": "key"}).OK()
	buyer.Coupon(shoptest.Object{"type": shoptest.Enum("DISCOUNT"), "percentOff": 15})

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
