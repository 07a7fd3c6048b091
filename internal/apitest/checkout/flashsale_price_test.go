package checkout_test

import (
	"testing"

	"larder/internal/dev/shoptest"
)

const createLevel = `memberLevelCreate(input: {name: "会员", minSpend: 0}) { level { id } }`

func TestASpecialPriceAboveTheOrdinaryPriceIsRefused(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly := shop.Product(2980, 9)
	terms := object{
		"productId": belly.ID,
		"price":     29_800,
		"quantity":  5,
		"startsAt":  shop.Now(),
		"endsAt":    shop.Now().AddDate(0, 0, 1),
	}
	level := shop.Owner.Mutate(createLevel).OK().Text("level.id")

	shop.Owner.Mutate("flashSaleCreate(input: ?)", terms).Refused("INVALID", "input.price")
	shop.Owner.Mutate("flashSaleUpdate(id: ?, input: {price: 2981})", shop.FlashSale(belly, 2680, 5).ID).
		Refused("INVALID", "input.price")
	shop.Owner.Mutate("memberPriceSet(levelId: ?, productId: ?, price: 2981)", level, belly.ID).
		Refused("INVALID", "price")
}

func TestAFlashLineNeverCostsMoreThanTheUsualWay(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly, buyer := shop.Product(2980, 9), shop.Customer()
	sale := shop.FlashSale(belly, 2680, 5, object{"perCustomer": 5})

	shop.Owner.Mutate("productUpdate(id: ?, input: {price: 1980})", belly.ID).OK()
	shop.Anyone.Query("flashSales { price }").Has("#.price", []int{1980})
	shop.Owner.Mutate("flashSaleUpdate(id: ?, input: {quantity: 6})", sale.ID).OK()
	try(buyer, sale, 1).Has("order.total", 1980)
	withCoupon := buyer.Basket(sale.Times(1)).With(object{"couponId": buyer.Coupon(object{"amountOff": 100})})
	buyer.TryPlace(withCoupon).Has("order.total", 1880)

	shop.Owner.Mutate("productUpdate(id: ?, input: {price: 2980})", belly.ID).OK()
	try(buyer, sale, 1).Has("order.total", 2680)

	level := shop.Owner.Mutate(createLevel).OK().Text("level.id")
	shop.Owner.Mutate("memberPriceSet(levelId: ?, productId: ?, price: 2500)", level, belly.ID).OK()
	try(buyer, sale, 1).Has("order.total", 2500)
}
