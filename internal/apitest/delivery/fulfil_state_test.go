package delivery_test

import (
	"testing"

	"larder/internal/dev/shoptest"
)

func TestAnOrderFromPlacingToRefund(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	shop.SetDeliveryFee(500)
	belly := shop.Product(2580, 10)

	order := shop.Customer().Order(belly.Times(2))
	shop.WantStock(belly.BatchNo, 10, 2)
	order.Pay().WantStatus("PAID")
	shop.WantStock(belly.BatchNo, 8, 0)
	order.Pack().Deliver(shop.Rider()).WantStatus("DELIVERED")
	shop.ApproveAfterSale(order.OpenAfterSale(order.Units(0, 1))).Has("afterSale.amount", 2580)
	shop.Work()

	order.Get("total refunded afterSales { status } lines { batches { trace { farmName } } } timeline { kind }").Has(
		"total", 5660, "refunded", 2580, "afterSales.0.status", "DONE", "lines.0.batches.0.trace.farmName", "示例牧场",
		"timeline.#.kind", []string{
			"PLACED", "PAID", "PACKED", "CLAIMED", "DELIVERING", "DELIVERED",
			"AFTER_SALE_APPLIED", "AFTER_SALE_APPROVED", "REFUND_STARTED", "REFUNDED",
		})
	if received, refunded := shop.WeChat.ReceivedFen(), shop.WeChat.RefundedFen(); received != 5660 || refunded != 2580 {
		t.Errorf("WeChat received %d and refunded %d, want 5660 and 2580", received, refunded)
	}
}
