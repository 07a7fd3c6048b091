package delivery_test

import (
	"testing"
	"time"

	"larder/internal/dev/shoptest"
)

var halfKilo = object{"unitGrams": 500}

func weigh(shop *shoptest.Shop, order *shoptest.Order, grams int, confirmed bool, missing ...object) shoptest.Response {
	weight := object{"lineId": order.LineIDs[0], "grams": grams}
	return shop.Owner.Mutate(
		"orderPack(orderNo: ?, weights: [?], missing: ?, confirmed: ?)", order.No, weight, missing, confirmed,
	)
}

func packWithout(shop *shoptest.Shop, order *shoptest.Order, missing ...object) shoptest.Response {
	return shop.Owner.Mutate("orderPack(orderNo: ?, missing: ?) { order { status } }", order.No, missing)
}

func TestAShortWeightRefundsItselfAndExtraWeightIsFree(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	ribs, buyer, rider := shop.Product(3980, 10, halfKilo), shop.Customer(), shop.Rider()
	short := buyer.OrderWithCoupon(buyer.Coupon(object{"amountOff": 500}), ribs.Times(2)).Pay()
	weigh(shop, short, 930, false).OK()
	weigh(shop, short, 930, false).Refused("WRONG_STATE")
	short.Deliver(rider).Get("total refundable lines { grams shortfall refundable }").
		Has("total", 7460, "refundable", 6937, "lines.0", object{"grams": 930, "shortfall": 523, "refundable": 6937})
	shop.ApproveAfterSale(short.OpenAfterSale()).Has("afterSale.amount", 6937)
	shop.Work()
	short.WantRefunds("523 SUCCEEDED", "6937 SUCCEEDED")

	heavy := buyer.OrderWithCoupon(buyer.Coupon(object{"amountOff": 500}), ribs.Times(2)).Pay()
	weigh(shop, heavy, 1060, false).OK()
	heavy.WantRefunds().Get("total refundable").Has("total", 7460, "refundable", 7460)
	shop.WantMoney(14920, 7460)
}

func TestAWeightFarFromThePromiseNeedsConfirming(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	buyer := shop.Customer()
	order := buyer.Order(shop.Product(3980, 10, halfKilo).Times(2)).Pay()
	for _, grams := range []int{93, 699, 1301, 9300} {
		weigh(shop, order, grams, false).Refused("NEEDS_CONFIRMATION", "weights.0.grams")
	}
	weigh(shop, order, 0, true).Refused("INVALID")
	order.WantStatus("PAID").WantRefunds()
	weigh(shop, order, 500, true).OK()
	order.WantRefunds("3980 PENDING")

	weigh(shop, buyer.Order(shop.Product(100, 1).Times(1)).Pay(), 500, true).Refused("INVALID", "weights.0.lineId")
}

func TestWhatCannotBeFilledIsRefundedAndTheRestShips(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	shop.SetDeliveryFee(500)
	ribs, eggs := shop.Product(1000, 10, halfKilo), shop.Product(700, 10)
	order := shop.Customer().Order(ribs.Times(3), eggs.Times(1)).Pay()
	packWithout(shop, order, order.Units(1, 2)).Refused("REFUND_TOO_LARGE", "missing.0.quantity")

	weigh(shop, order, 901, false, order.Units(0, 1), order.Units(1, 1)).OK()
	order.Deliver(shop.Rider()).Get("lines { packedQuantity }").Has("lines.#.packedQuantity", []int{2, 0})
	shop.WantStock(ribs.BatchNo, 7, 0)
	shop.WantStock(eggs.BatchNo, 9, 0)
	shop.ApproveAfterSale(order.OpenAfterSale(order.Units(0, 1))).OK()
	shop.ApproveAfterSale(order.OpenAfterSale(order.Units(0, 1))).OK()
	shop.Work()
	order.WantRefunds("1898 SUCCEEDED", "901 SUCCEEDED", "1401 SUCCEEDED")
	shop.WantMoney(4200, 4200)
}

func TestAnOrderOfWhichNothingCanBeFilledIsCancelled(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	shop.SetDeliveryFee(500)
	ribs, buyer := shop.Product(1000, 10), shop.Customer()
	order := buyer.OrderWithCoupon(buyer.Coupon(object{"amountOff": 300}), ribs.Times(2)).Pay()
	packWithout(shop, order, order.Units(0, 2)).Has("order.status", "CANCELLED")
	shop.Work()
	order.WantRefunds("2200 SUCCEEDED").Get("coupon { status }").Has("coupon.status", "UNUSED")
	shop.WantStock(ribs.BatchNo, 8, 0)
}

func TestAnExpiredOrRecalledBatchIsNotPacked(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	buyer := shop.Customer()
	for _, spoil := range []func(batchNo string){
		func(batchNo string) { shop.Owner.Mutate("batchRecall(batchNo: ?, reason: ?)", batchNo, "检疫").OK() },
		func(string) { shop.Advance(3 * time.Hour) },
	} {
		ribs := shop.Product(1000, 5)
		spoiled := shop.Batch(ribs, 1, shop.Now().Add(3*time.Hour))
		order := buyer.Order(ribs.Times(3)).Pay()
		spoil(spoiled)

		packWithout(shop, order).Refused("NOT_ON_SALE")
		order.WantStatus("PAID").WantRefunds()
		packWithout(shop, order, order.Units(0, 1)).Has("order.status", "PACKED")
		order.WantRefunds("1000 PENDING")
		shop.WantStock(spoiled, 0, 0)
		shop.WantStock(ribs.BatchNo, 3, 0)
	}
}
