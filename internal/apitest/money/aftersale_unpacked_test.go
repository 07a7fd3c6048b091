package money_test

import (
	"testing"

	"larder/internal/dev/shoptest"
)

func TestUnitsRefundedBeforePackingGoBackOnSaleAndTheLastCancelsTheOrder(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	shop.SetDeliveryFee(500)
	ribs := shop.Product(1000, 5)
	order := shop.Customer().Order(ribs.Times(3)).Pay()
	shop.ApproveAfterSale(order.OpenAfterSale(order.Units(0, 1))).Has("afterSale.restocked", true)
	shop.WantStock(ribs.BatchNo, 3, 0)
	shop.ApproveAfterSale(order.OpenAfterSale()).OK()
	shop.Work()
	order.WantStatus("CANCELLED").WantRefunds("1000 SUCCEEDED", "2500 SUCCEEDED")
	shop.WantStock(ribs.BatchNo, 5, 0)
}

func TestUnitsThatWillNeverBePackedAreRefundedInFull(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	order := shop.Customer().Order(shop.Product(1000, 5).Times(3)).Pay()
	afterSale := order.OpenAfterSale(order.Units(0, 1))
	shop.ApproveAfterSale(afterSale, object{"amount": 999}).Refused("INVALID", "input.amount")
	shop.ApproveAfterSale(afterSale, object{"amount": 1000}).OK()
	order.Pack().Get("lines { packedQuantity }").Has("lines.0.packedQuantity", 2)
	shop.ApproveAfterSale(order.OpenAfterSale(order.Units(0, 1)), object{"amount": 400}).Has("afterSale.amount", 400)
}

func TestAnAfterSaleForUnitsThatPackingHasSinceRefundedPaysNothingMore(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	order := shop.Customer().Order(shop.Product(1000, 5).Times(1), shop.Product(700, 5).Times(1)).Pay()
	afterSale := order.OpenAfterSale(order.Units(0, 1))
	shop.Owner.Mutate("orderPack(orderNo: ?, missing: [?])", order.No, order.Units(0, 1)).OK()
	shop.ApproveAfterSale(afterSale).Has("afterSale.amount", 0, "afterSale.status", "DONE")
	shop.Work()
	shop.WantMoney(1700, 1000)
}
