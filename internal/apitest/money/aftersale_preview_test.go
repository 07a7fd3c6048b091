package money_test

import (
	"testing"

	"larder/internal/dev/shoptest"
)

func TestAnOpenAfterSaleKeepsItsMoneyAndSaysWhatItIsWorthNow(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	order := shop.Customer().Order(shop.Product(4000, 5, object{"unitGrams": 500}).Times(2)).Pay()
	const preview = "afterSale(id: ?) { amount grantPreview { amount endsOrder orderStatus } }"
	part := order.OpenAfterSale(order.Units(0, 1))
	order.TryRefund(shop.Owner, 4001).Refused("REFUND_TOO_LARGE", "input.amount")

	shop.Owner.Mutate("orderPack(orderNo: ?, weights: [{lineId: ?, grams: 900}])", order.No, order.LineIDs[0]).OK()
	shop.Owner.Query(preview, part).
		Has("amount", 4000, "grantPreview", object{"amount": 3600, "endsOrder": false, "orderStatus": "PACKED"})
	shop.ApproveAfterSale(part, object{"amount": 3600}).OK()
	shop.Owner.Query(preview, part).Has("grantPreview", nil)
	shop.Owner.Query(preview, order.OpenAfterSale()).Has("grantPreview.amount", 3600, "grantPreview.endsOrder", true)
}
