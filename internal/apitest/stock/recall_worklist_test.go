package stock_test

import (
	"testing"

	"larder/internal/dev/shoptest"
)

func pickup(buyer *shoptest.Customer, lines ...object) *shoptest.Order {
	return buyer.Place(object{"lines": lines, "fulfilment": enum("PICKUP")}).Pay()
}

func TestTheWorklistHasEveryCutAndEveryoneWhoHadTheGoods(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	side := shop.Product(90000, 2)
	belly := shop.Product(2580, 0)
	mince := shop.Product(1980, 0)
	ribs := shop.Product(3980, 5)
	cutFrom(shop, side.BatchNo, belly, "BELLY").OK()
	cutFrom(shop, "BELLY", mince, "MINCE").OK()
	shop.Batch(belly, 10, shop.Now().AddDate(0, 2, 0))
	buyer, rider := shop.Customer(), shop.Rider()

	eaten := buyer.Order(mince.Times(1)).Pay().Pack().Deliver(rider)
	returned := buyer.Order(belly.Times(1)).Pay().Pack().Deliver(rider)
	shop.ApproveAfterSale(returned.OpenAfterSale(returned.Units(0, 1)), object{"restock": true}).
		Has("afterSale.restocked", true)
	repacked := buyer.Order(belly.Times(1)).Pay().Pack()
	swap(shop, repacked, "BELLY", object{}).OK()

	// These never had any.
	buyer.Order(belly.Times(1)).Pay().Cancel()
	swappedInTime := buyer.Order(belly.Times(1)).Pay()
	swap(shop, swappedInTime, "BELLY", object{}).OK()
	swappedInTime.Pack().Deliver(rider)
	leftOut := buyer.Order(belly.Times(1), ribs.Times(1)).Pay()
	shop.Owner.Mutate("orderPack(orderNo: ?, missing: ?)", leftOut.No, []object{leftOut.Units(0, 1)}).OK()
	leftOut.Deliver(rider)

	recall(shop, side.BatchNo).
		Has("batch.orders.totalCount", 2, "batch.orders.nodes.#.orderNo", []string{returned.No, eaten.No})
	shop.Work()

	shop.Owner.Query("recallBatches(batchNo: ?) { batchNo }", side.BatchNo).
		Has("#.batchNo", []string{side.BatchNo, "BELLY", "MINCE"})
	const page = "{ totalCount pageInfo { endCursor } nodes { goods batchNo order { orderNo } } }"
	first := shop.Owner.Query("recallBuyers(batchNo: ?, first: 2)"+page, side.BatchNo).Has(
		"totalCount", 3,
		"nodes.#.order.orderNo", []string{repacked.No, returned.No},
		"nodes.#.goods", []string{"SWAPPED", "RETURNED"})
	shop.Owner.Query("recallBuyers(after: ?)"+page, first.Text("pageInfo.endCursor")).Has(
		"nodes", []object{{"goods": "HELD", "batchNo": "MINCE", "order": object{"orderNo": eaten.No}}})
	returned.Get("timeline { kind note }").Has(`timeline.#(kind=="RECALLED")#.note`, []string{"BELLY"})
}

func TestAPickupBuyerCanBeReachedByWhoeverMaySeeNumbers(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly := shop.Product(2580, 10)
	withAddress, bound, unknown := shop.Customer(), shop.Customer(), shop.Customer()
	bound.Mutate(`phoneBind(code: "13900139000")`).OK()
	unknown.Mutate("addressDelete(id: ?)", unknown.AddressID).OK()
	for _, buyer := range []*shoptest.Customer{unknown, bound, withAddress} {
		pickup(buyer, belly.Times(1))
	}
	recall(shop, belly.BatchNo).OK()

	const numbers = "recallBuyers { nodes { phone contact } }"
	shop.Staff("ORDERS", "CUSTOMERS").Query(numbers).
		Has("nodes.#.phone", []any{shoptest.Phone, "13900139000", nil}, "nodes.2.contact", nil)
	shop.Staff("ORDERS", "INVENTORY").Query(numbers).Has("nodes.#.phone", []any{"138****8000", "139****9000", nil})
}

func TestStaffMarkWhoHasBeenTold(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly, ribs, buyer := shop.Product(2580, 10), shop.Product(3980, 10), shop.Customer()
	both, other := pickup(buyer, belly.Times(1), ribs.Times(1)), pickup(buyer, ribs.Times(1))
	mark := func(o *shoptest.Order, told bool) shoptest.Response {
		return shop.Owner.Mutate("recallBuyerMark(batchNo: ?, orderNo: ?, told: ?)", belly.BatchNo, o.No, told)
	}

	mark(both, true).Refused("WRONG_STATE", "batchNo")
	recall(shop, belly.BatchNo).OK()
	mark(other, true).Refused("NOT_FOUND", "batchNo")
	mark(both, true).OK()
	mark(both, true).OK()
	shop.Owner.Query("recallBuyers(told: true) { totalCount nodes { toldBy } }").
		Has("totalCount", 1, "nodes.#.toldBy", []string{"Owner"})

	// Having been told of one recall says nothing of the next.
	recall(shop, ribs.BatchNo).OK()
	shop.Owner.Query("recallBuyers(told: false) { nodes { batchNo } }").
		Has("nodes.#.batchNo", []string{ribs.BatchNo, ribs.BatchNo})
	mark(both, false).OK()
	shop.Owner.Query("recallBuyers(told: false) { totalCount }").Has("totalCount", 3)
	shop.Owner.Query(`auditLog(action: "recallBuyerMark") { totalCount }`).Has("totalCount", 2)
}
