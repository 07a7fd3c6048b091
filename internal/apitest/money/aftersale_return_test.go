package money_test

import (
	"testing"

	"larder/internal/dev/shoptest"
)

func TestAReturnIsRefundedOnReceiptAndRestockedOrWrittenOff(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	ribs := shop.Product(1000, 5)
	order := shop.Customer().Order(ribs.Times(3)).Pay().Pack()
	oneBack := object{"type": enum("RETURN"), "lines": []object{order.Units(0, 1)}}
	order.TryAfterSale(oneBack).Refused("WRONG_STATE")
	order.Deliver(shop.Rider())

	for i, c := range []struct {
		restock bool
		newest  object
	}{
		{true, object{"type": "REFUND_ROLLBACK", "quantity": 1, "totalAfter": 3}},
		{false, object{"type": "ADJUST", "quantity": -1, "totalAfter": 3}},
	} {
		id := order.TryAfterSale(oneBack).OK().Text("afterSale.id")
		receive := func() shoptest.Response {
			input := object{"id": id, "restock": c.restock, "reason": "已收到"}
			return shop.Owner.Mutate("afterSaleReceive(input: ?) { afterSale { restocked } }", input)
		}
		receive().Refused("WRONG_STATE")
		shop.Owner.Mutate("afterSaleAwaitReturn(id: ?, reason: ?) { afterSale { status } }", id, "请送回").
			Has("afterSale.status", "AWAITING_RETURN")
		shop.ApproveAfterSale(id).Refused("WRONG_STATE")
		shop.Work()
		shop.WantMoney(3000, int64(i)*1000)

		receive().Has("afterSale.restocked", c.restock)
		receive().Refused("WRONG_STATE")
		shop.Owner.Query("batch(batchNo: ?) { movements { nodes { type quantity totalAfter } } }", ribs.BatchNo).
			Has("movements.nodes.0", c.newest)
	}
	shop.Owner.Mutate("afterSaleAwaitReturn(id: ?, reason: ?)", order.OpenAfterSale(), "请送回").Refused("WRONG_STATE")
	order.SendRefundsNow()
	shop.Work()
	shop.WantMoney(3000, 2000)
}
