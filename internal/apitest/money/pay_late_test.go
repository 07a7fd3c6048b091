package money_test

import (
	"testing"

	"larder/internal/dev/shoptest"
)

func TestAPaymentThatLandsOnACancelledOrderIsRefundedOnceAndTakesNothing(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly, buyer := shop.Product(2580, 10), shop.Customer()
	order := buyer.OrderWithCoupon(buyer.Coupon(object{"amountOff": 500}), belly.Times(2))
	sheet := order.StartPayment()
	order.Cancel().PayWithoutNotification(sheet)
	notification := shop.WeChat.TakeHeld()[0]
	shop.WeChat.SetNotificationsHeld(false)

	for range 2 {
		shop.Must(shop.WeChat.Deliver(t.Context(), notification))
		shop.Work()
	}
	order.WantRefunds("4660 SUCCEEDED").
		Get("status paidAt refundable coupon { status } payment { status } refunds { cause } deliveryTask { id }").Has(
		"status", "CANCELLED", "paidAt", nil, "refundable", 0, "coupon.status", "UNUSED", "payment.status", "PAID",
		"refunds.0.cause", "LATE_PAYMENT", "deliveryTask", nil)
	shop.WantStock(belly.BatchNo, 10, 0)
	shop.WantMoney(4660, 4660)
}
