package stock_test

import (
	"fmt"
	"testing"
	"time"

	"larder/internal/dev/shoptest"
)

func cutFrom(shop *shoptest.Shop, from string, into shoptest.Product, batchNo string) shoptest.Response {
	return shop.Owner.Mutate("batchCut(input: ?)", object{
		"batchNo": from, "quantity": 1, "pieces": []object{{"productId": into.ID, "batchNo": batchNo, "quantity": 100}},
	})
}

func recall(shop *shoptest.Shop, batchNo string) shoptest.Response {
	return shop.Owner.Mutate(
		`batchRecall(batchNo: ?, reason: "抽检不合格") { batch { orders { totalCount nodes { orderNo } } } }`, batchNo,
	)
}

func swap(shop *shoptest.Shop, o *shoptest.Order, from string, fields object) shoptest.Response {
	return shop.Owner.Mutate("orderBatchSwap(input: ?) { order { lines { batches { batchNo quantity } } } }",
		object{"orderNo": o.No, "lineId": o.LineIDs[0], "fromBatchNo": from}.With(fields))
}

func TestOneRecallStopsEveryCutAndTellsEachBuyerOnce(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	side := shop.Product(90000, 2)
	belly := shop.Product(2580, 0)
	mince := shop.Product(1980, 0)
	other := shop.Product(3980, 5)
	cutFrom(shop, side.BatchNo, belly, "BELLY").OK()
	cutFrom(shop, "BELLY", mince, "MINCE").OK()
	buyer := shop.Customer()
	eaten := buyer.Order(mince.Times(1)).Pay().Pack().Deliver(shop.Rider())
	waiting := buyer.Order(belly.Times(2)).Pay()
	gone := buyer.Order(belly.Times(1)).Pay().Cancel()
	safe := buyer.Order(other.Times(1)).Pay()
	unpaid := buyer.Order(belly.Times(1))
	dropped := buyer.Order(belly.Times(1)).Cancel()

	recall(shop, side.BatchNo).
		Has("batch.orders.totalCount", 3, "batch.orders.nodes.#.orderNo", []string{unpaid.No, waiting.No, eaten.No})
	recall(shop, side.BatchNo).OK()
	recall(shop, "MINCE").OK()
	unpaid.Pay()
	shop.Work()

	for _, p := range []shoptest.Product{side, belly, mince} {
		buyer.TryPlace(buyer.Basket(p.Times(1))).Refused("OUT_OF_STOCK")
	}
	shop.Anyone.Query(`trace(batchNo: "MINCE") { recalled }`).Has("recalled", true)
	cutFrom(shop, "BELLY", mince, "MORE").Refused("NOT_ON_SALE")
	notes := map[*shoptest.Order][]string{
		eaten: {"MINCE"}, waiting: {"BELLY"}, unpaid: {"BELLY"}, gone: {}, dropped: {}, safe: {},
	}
	for o, told := range notes {
		o.Get("timeline { kind note }").Has(`timeline.#(kind=="RECALLED")#.note`, told)
	}
	eaten.Get("lines { batches { recalled } }").Has("lines.0.batches.0.recalled", true)
}

func TestRecallingACutLeavesItsSourceOnSale(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	side, belly := shop.Product(90000, 2), shop.Product(2580, 0)
	cutFrom(shop, side.BatchNo, belly, "BELLY").OK()
	recall(shop, "BELLY").OK()
	shop.Owner.Query("batch(batchNo: ?) { onSale cuts { onSale } }", side.BatchNo).
		Has("onSale", true, "cuts.0.onSale", false)
}

func TestNoCutEscapesARecallThatRacesIt(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	side, belly := shop.Product(90000, 2), shop.Product(2580, 0)
	cutFrom(shop, side.BatchNo, belly, "BELLY").OK()
	shoptest.Concurrently(21, func(i int) shoptest.Response {
		if i == 10 {
			return recall(shop, side.BatchNo)
		}
		return cutFrom(shop, "BELLY", belly, fmt.Sprint("PIECE", i))
	})
	shop.Owner.Query("product(id: ?) { available }", belly.ID).Has("available", 0)
}

func TestARecalledOrderIsPackedOnlyAfterASwapOrARefund(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly, ribs := shop.Product(2580, 5), shop.Product(3980, 5)
	swapped := shop.Customer().Order(belly.Times(3)).Pay()
	refunded := shop.Customer().Order(belly.Times(2), ribs.Times(1)).Pay()
	recall(shop, belly.BatchNo).OK()
	shop.Owner.Mutate("orderPack(orderNo: ?)", swapped.No).Refused("NOT_ON_SALE")

	soon := shop.Batch(belly, 2, shop.Now().AddDate(0, 0, 1))
	later := shop.Batch(belly, 2, shop.Now().AddDate(0, 0, 2))
	swap(shop, swapped, belly.BatchNo, object{"toBatchNo": later}).Refused("OUT_OF_STOCK", "input.toBatchNo")
	swap(shop, swapped, belly.BatchNo, object{"toBatchNo": ribs.BatchNo}).Refused("OUT_OF_STOCK", "input.toBatchNo")
	swap(shop, swapped, belly.BatchNo, object{}).
		Has("order.lines.0.batches", []object{{"batchNo": soon, "quantity": 2}, {"batchNo": later, "quantity": 1}})
	swap(shop, swapped, soon, object{"toBatchNo": belly.BatchNo}).Refused("OUT_OF_STOCK")
	swapped.Pack().Deliver(shop.Rider())
	swap(shop, swapped, soon, object{"quantity": 1}).Refused("WRONG_STATE")
	shop.WantStock(belly.BatchNo, 3, 0)
	shop.Owner.Query("product(id: ?) { available }", belly.ID).Has("available", 1)

	shop.Owner.Mutate("orderPack(orderNo: ?, missing: ?)", refunded.No, []object{refunded.Units(0, 2)}).OK()
	shop.Work()
	refunded.Get("status refunded").Has("status", "PACKED", "refunded", 5160)
}

func TestAPackedOrderThatIsRecalledDoesNotLeave(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly, buyer, rider := shop.Product(2580, 5), shop.Customer(), shop.Rider()
	delivery := buyer.Order(belly.Times(1)).Pay().Pack()
	pickup := buyer.Place(object{"lines": []object{belly.Times(1)}, "fulfilment": enum("PICKUP")}).Pay().Pack()
	rider.Mutate("deliveryTaskClaim(id: ?)", delivery.TaskID()).OK()

	recall(shop, belly.BatchNo).OK()
	rider.Mutate("deliveryTaskPickUp(id: ?)", delivery.TaskID()).Refused("NOT_ON_SALE")
	shop.Owner.Mutate("orderHandOver(orderNo: ?)", pickup.No).Refused("NOT_ON_SALE")
	delivery.WantStatus("PACKED")
	pickup.WantStatus("PACKED")
}

func TestAPackingSlipThatNamesASwappedBatchIsNotPacked(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly := shop.Product(2580, 5)
	o := shop.Customer().Order(belly.Times(2)).Pay()
	printedVersion := o.Get("version").Get("version").Int()
	shop.Batch(belly, 5, shop.Now().AddDate(0, 0, 2))

	recall(shop, belly.BatchNo).OK()
	swap(shop, o, belly.BatchNo, object{}).OK()

	shop.Owner.Mutate("orderPack(orderNo: ?, version: ?)", o.No, printedVersion).Refused("STALE_VERSION")
	shop.Owner.Mutate("orderPack(orderNo: ?, version: ?)", o.No, printedVersion+1).OK()
}

func TestARecallReopensAfterSales(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly := shop.Product(2580, 5)
	ribs := shop.Product(3980, 5)
	buyer := shop.Customer()
	rider := shop.Rider()
	recalled := buyer.Order(belly.Times(1)).Pay().Pack().Deliver(rider)
	sound := buyer.Order(ribs.Times(1)).Pay().Pack().Deliver(rider)
	shop.AdvanceAndWork(8 * 24 * time.Hour)
	late := recalled.TryAfterSale().Code()

	recall(shop, belly.BatchNo).OK()

	sound.TryAfterSale().Refused(late)
	shop.ApproveAfterSale(recalled.OpenAfterSale()).OK()
	shop.Work()
	recalled.Get("refunded").Has("refunded", 2580)
}

func TestARiderSeesThatWhatTheyCarryIsRecalled(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly := shop.Product(2580, 5)
	ribs := shop.Product(3980, 5)
	buyer := shop.Customer()
	rider := shop.Rider()
	carried := buyer.Order(belly.Times(1)).Pay().Pack()
	rider.Mutate("deliveryTaskClaim(id: ?)", carried.TaskID()).OK()
	rider.Mutate("deliveryTaskPickUp(id: ?) { task { recalled } }", carried.TaskID()).Has("task.recalled", false)
	leftOut := buyer.Order(belly.Times(1), ribs.Times(1)).Pay()

	recall(shop, belly.BatchNo).OK()
	shop.Owner.Mutate("orderPack(orderNo: ?, missing: ?)", leftOut.No, []object{leftOut.Units(0, 1)}).OK()
	shop.Work()

	rider.Query("deliveryTasks { nodes { orderNo recalled } }").Has(
		"nodes", []object{{"orderNo": leftOut.No, "recalled": false}, {"orderNo": carried.No, "recalled": true}})
}

func TestThePackerRecordsThatAnotherBatchWasUsed(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly := shop.Product(2580, 5)
	used := shop.Batch(belly, 5, shop.Now().AddDate(0, 2, 0))
	order := shop.Customer().Order(belly.Times(3)).Pay()

	swap(shop, order, used, object{}).Refused("NOT_FOUND", "input.fromBatchNo")
	swap(shop, order, belly.BatchNo, object{"quantity": 4}).Refused("INVALID", "input.quantity")
	swap(shop, order, belly.BatchNo, object{"toBatchNo": used, "quantity": 1}).OK()
	swap(shop, order, belly.BatchNo, object{"toBatchNo": used, "quantity": 1}).Has(
		"order.lines.0.batches", []object{{"batchNo": belly.BatchNo, "quantity": 1}, {"batchNo": used, "quantity": 2}})
	shop.WantStock(belly.BatchNo, 4, 0)
	shop.WantStock(used, 3, 0)

	order.Cancel()
	shop.WantStock(belly.BatchNo, 5, 0)
	shop.WantStock(used, 5, 0)
}
