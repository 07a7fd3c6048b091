package money_test

import (
	"testing"
	"time"

	"larder/internal/dev/shoptest"
)

func deliver(shop *shoptest.Shop, order *shoptest.Order) *shoptest.Order {
	return order.Pay().Pack().Deliver(shop.Rider())
}

func TestEachLineRefundsWhatWasPaidForItAndNothingIsClawedBack(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	buyer := shop.Customer()
	coupon := buyer.Coupon(object{"amountOff": 1000, "minSpend": 10000})
	order := deliver(shop, buyer.OrderWithCoupon(coupon, shop.Product(6000, 5).Times(1), shop.Product(4000, 5).Times(1)))
	order.Get("refundable lines { refundable }").Has("refundable", 9000, "lines.#.refundable", []int{5400, 3600})

	shop.ApproveAfterSale(order.OpenAfterSale(order.Units(1, 1))).
		Has("afterSale.amount", 3600, "afterSale.status", "APPROVED")
	shop.ApproveAfterSale(order.OpenAfterSale(order.Units(0, 1))).
		Has("afterSale.amount", 5400) // while the first is on its way
	shop.Work()
	order.Get("status refunded coupon { status } afterSales { status }").
		Has("status", "DELIVERED", "refunded", 9000, "coupon.status", "USED",
			"afterSales.#.status", []string{"DONE", "DONE"})
	order.TryAfterSale().Refused("REFUND_TOO_LARGE")
	shop.WantMoney(9000, 9000)
}

func TestUnitsAddUpToTheirLineAndTheLastBringsTheDeliveryFee(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	shop.SetDeliveryFee(500)
	buyer := shop.Customer()
	order := deliver(shop, buyer.OrderWithCoupon(buyer.Coupon(object{"amountOff": 200}), shop.Product(400, 5).Times(3)))
	for _, fen := range []int{333, 333, 334 + 500} {
		shop.ApproveAfterSale(order.OpenAfterSale(order.Units(0, 1))).Has("afterSale.amount", fen)
	}
	shop.Work()
	shop.WantMoney(1500, 1500)
}

func TestWhatAnOpenAfterSaleAsksForIsSetAsideUntilItIsWithdrawnOrRejected(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	shop.SetDeliveryFee(500)
	buyer := shop.Customer()
	order := deliver(shop, buyer.Order(shop.Product(1000, 5).Times(3)))
	wantLeft := func(fen, units int) {
		t.Helper()
		order.Get("refundable lines { refundableQuantity }").Has("refundable", fen, "lines.0.refundableQuantity", units)
	}
	first := order.OpenAfterSale(order.Units(0, 2))
	wantLeft(1500, 1)
	order.TryAfterSale(object{"lines": []object{order.Units(0, 2)}}).Refused("REFUND_TOO_LARGE", "input.lines.0.quantity")
	order.TryAfterSale(object{"amount": 1501}).Refused("REFUND_TOO_LARGE", "input.amount")
	last := order.TryAfterSale().Has("afterSale.amount", 1500).Text("afterSale.id")

	shop.Customer().Mutate("afterSaleWithdraw(id: ?)", first).Refused("NOT_FOUND")
	for range 2 {
		buyer.Mutate("afterSaleWithdraw(id: ?) { afterSale { status } }", first).Has("afterSale.status", "WITHDRAWN")
	}
	shop.ApproveAfterSale(first).Refused("WRONG_STATE")
	shop.ApproveAfterSale(last).Has("afterSale.amount", 1000) // no longer the last unit, so without the fee
	buyer.Mutate("afterSaleWithdraw(id: ?)", last).Refused("WRONG_STATE")

	rejected := order.OpenAfterSale()
	wantLeft(0, 0)
	shop.Owner.Mutate("afterSaleReject(id: ?, reason: ?)", rejected, "已食用").OK()
	buyer.Query("afterSale(id: ?) { status staffRemark }", rejected).Has("status", "REJECTED", "staffRemark", "已食用")
	shop.ApproveAfterSale(rejected).Refused("WRONG_STATE")
	wantLeft(2500, 2)
}

func TestAnAmountMayBeApprovedInPartAndCountsAgainstLaterAfterSales(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	order := deliver(shop, shop.Customer().Order(shop.Product(1000, 5).Times(2)))
	order.TryAfterSale(object{"amount": 0}).Refused("INVALID")
	order.TryAfterSale(object{"amount": 1, "lines": []object{order.Units(0, 1)}}).Refused("INVALID")
	afterSale := order.TryAfterSale(object{"amount": 800}).OK().Text("afterSale.id")
	shop.ApproveAfterSale(afterSale, object{"amount": 801}).Refused("REFUND_TOO_LARGE")
	shop.ApproveAfterSale(afterSale, object{"amount": 300}).Has("afterSale.amount", 300)
	shop.ApproveAfterSale(order.OpenAfterSale()).Has("afterSale.amount", 1700)
	shop.Work()
	shop.WantMoney(2000, 2000)
}

func TestAfterSalesMadeAtOnceCannotShareAUnit(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	order := shop.Customer().Order(shop.Product(1000, 5).Times(3)).Pay()
	codes := shoptest.Concurrently(8, func(int) shoptest.Response {
		return order.TryAfterSale(object{"lines": []object{order.Units(0, 1)}})
	})
	if codes[""] != 3 || codes["REFUND_TOO_LARGE"] != 5 {
		t.Errorf("responses = %v", codes)
	}
}

func TestAfterSalesAreTakenFromPaymentUntilTheTimeLimit(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	order := shop.Customer().Order(shop.Product(1000, 5).Times(2))
	order.TryAfterSale().Refused("WRONG_STATE")
	deliver(shop, order).Get("afterSaleBy").Has("afterSaleBy", shop.Now().AddDate(0, 0, 7))

	shop.Advance(7*24*time.Hour - time.Second)
	inTime := order.OpenAfterSale(order.Units(0, 1))
	shop.Advance(time.Second)
	order.TryAfterSale().Refused("WRONG_STATE")
	shop.ApproveAfterSale(inTime).Has("afterSale.amount", 1000)
}
