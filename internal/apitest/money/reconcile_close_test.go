package money_test

import (
	"testing"
	"time"

	"larder/internal/dev/shoptest"
)

func TestMoneyCountsOnTheShopsDayOnWhichItWasPaid(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	ribs, buyer := shop.Product(1000, 10), shop.Customer()
	midnight := time.Date(2026, time.March, 24, 16, 0, 0, 0, time.UTC)
	for i, after := range []time.Duration{-time.Second / 2, 0, 5*time.Hour + 30*time.Minute} {
		shop.SetTime(midnight.Add(after))
		order := buyer.Order(ribs.Times(i + 1))
		order.PayWithoutNotification(order.StartPayment())
	}
	shop.Must(shop.WeChat.DeliverHeld(t.Context())) // the shop hears of all three on the 25th
	shop.AdvanceAndWork(48 * time.Hour)

	const closes = `dailyClose(from: "2026-03-24", to: "2026-03-25") {
		day orders receipts bill { payments openDifferences } }`
	shop.Owner.Query(closes).Has(
		"#.day", []string{"2026-03-24", "2026-03-25"}, "#.orders", []int{1, 2},
		"#.receipts", []int{1000, 5000}, "#.bill.payments", []int{1000, 5000}, "#.bill.openDifferences", []int{0, 0})
}

func TestTheDailyCloseAddsUpAndEqualsTheBill(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	shop.SetDeliveryFee(500)
	ribs, buyer := shop.Product(2000, 20), shop.Customer()
	buyer.OrderWithCoupon(buyer.Coupon(object{"amountOff": 300}), ribs.Times(2)).Pay().TryRefund(shop.Owner, 523).OK()
	buyer.OrderWithCoupon(buyer.Coupon(object{"type": enum("FREE_SHIPPING")}), ribs.Times(1)).Pay().Cancel()
	buyer.Place(object{
		"lines":      []object{ribs.Times(1)},
		"fulfilment": enum("PICKUP"),
		"couponId":   buyer.Coupon(object{"amountOff": 2000}),
	})
	buyer.Order(ribs.Times(5)).StartPayment()
	shop.AdvanceAndWork(untilBill)

	const figures = `dailyClose(from: ?, to: ?) {
		orders goods discounts deliveryFees latePayments receipts refunds refundsAccepted net
		bill { payments refunds openDifferences } }`
	shop.Owner.Query(figures, firstDay, firstDay).Has("0", object{
		"orders": 3, "goods": 8000, "discounts": 2300, "deliveryFees": 500, "latePayments": 0, "receipts": 6200,
		"refunds": 2523, "refundsAccepted": 2523, "net": 3677,
		"bill": object{"payments": 6200, "refunds": 2523, "openDifferences": 0},
	})
	shop.Owner.Query(figures, firstDay, "2026-03-09").Refused("GRAPHQL_VALIDATION_FAILED")
}
