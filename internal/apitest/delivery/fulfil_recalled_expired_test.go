package delivery_test

import (
	"testing"
	"time"

	"larder/internal/dev/shoptest"
)

// onTheRoad returns an order of a batch that is good for five hours, and the rider who has it.
func onTheRoad(shop *shoptest.Shop) (o *shoptest.Order, rider *shoptest.Client, batchNo string) {
	belly, rider := shop.Product(2580, 0), shop.Rider()
	batchNo = shop.Batch(belly, 5, shop.Now().Add(5*time.Hour))
	o = shop.Customer().Order(belly.Times(2)).Pay().Pack()
	rider.Mutate("deliveryTaskClaim(id: ?)", o.TaskID()).OK()
	rider.Mutate("deliveryTaskPickUp(id: ?)", o.TaskID()).OK()
	return o, rider, batchNo
}

func recordHandOver(shop *shoptest.Shop, o *shoptest.Order, at time.Time) shoptest.Response {
	return shop.Owner.Mutate(
		`orderHandOverRecord(orderNo: ?, at: ?, reason: "当时没有信号") { order { status afterSaleBy } }`, o.No, at,
	)
}

func TestARiderCannotDeliverRecalledOrExpiredGoods(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	recalled, rider, batchNo := onTheRoad(shop)
	shop.Owner.Mutate(`batchRecall(batchNo: ?, reason: "检出问题")`, batchNo).OK()
	rider.Mutate("deliveryTaskDeliver(id: ?)", recalled.TaskID()).Refused("NOT_ON_SALE")
	recalled.Get("status deliveryTask { status recalled expired }").
		Has("status", "DELIVERING", "deliveryTask", object{"status": "PICKED_UP", "recalled": true, "expired": false})

	expired, rider, _ := onTheRoad(shop)
	shop.Advance(5 * time.Hour)
	rider.Mutate("deliveryTaskDeliver(id: ?)", expired.TaskID()).Refused("NOT_ON_SALE")
	expired.Get("status deliveryTask { expired }").Has("status", "DELIVERING", "deliveryTask.expired", true)
}

func TestARidersRetryStillSucceedsAfterARecall(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	o, rider, batchNo := onTheRoad(shop)
	rider.Mutate("deliveryTaskDeliver(id: ?)", o.TaskID()).OK()
	shop.Owner.Mutate(`batchRecall(batchNo: ?, reason: "检出问题")`, batchNo).OK()
	shop.Advance(6 * time.Hour)

	rider.Mutate("deliveryTaskDeliver(id: ?) { task { status expired } }", o.TaskID()).
		Has("task.status", "DELIVERED", "task.expired", false)
}

func TestStaffRecordAHandOverThatHadAlreadyHappened(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	o, _, batchNo := onTheRoad(shop)
	packedAt, handedAt := shop.Now(), shop.Now().Add(20*time.Minute)
	shop.Advance(time.Hour)
	shop.Owner.Mutate(`batchRecall(batchNo: ?, reason: "检出问题")`, batchNo).OK()

	recordHandOver(shop, o, packedAt.Add(-time.Minute)).Refused("INVALID", "at")
	recordHandOver(shop, o, shop.Now().Add(time.Minute)).Refused("INVALID", "at")
	for range 2 {
		recordHandOver(shop, o, handedAt).Has("order.status", "DELIVERED", "order.afterSaleBy", handedAt.AddDate(0, 0, 7))
	}

	o.Get("deliveryTask { status }").Has("deliveryTask.status", "DELIVERED")
	const audited = "SELECT count(*) FROM audit_logs WHERE action = 'orderHandOverRecord' AND reason = '当时没有信号'"
	if n := shop.Count(audited); n != 1 {
		t.Errorf("%d audit entries, want 1", n)
	}
	shop.ApproveAfterSale(o.OpenAfterSale()).Has("afterSale.amount", 5160)
}

func TestAHandOverIsRecordedWhateverStepsWereLeftOut(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly, buyer, rider := shop.Product(2580, 9), shop.Customer(), shop.Rider()
	pickup := buyer.Place(object{"lines": []object{belly.Times(1)}, "fulfilment": enum("PICKUP")}).Pay()
	delivery := buyer.Order(belly.Times(1)).Pay().Pack()
	cancelled := buyer.Order(belly.Times(1)).Cancel()

	untaken := buyer.Order(belly.Times(1))
	recordHandOver(shop, untaken, shop.Now()).Refused("WRONG_STATE")
	recordHandOver(shop, cancelled, shop.Now()).Refused("WRONG_STATE")
	recordHandOver(shop, untaken.Pay(), shop.Now()).Has("order.status", "DELIVERED")
	untaken.Get("lines { packedQuantity } deliveryTask { status }").
		Has("lines.0.packedQuantity", 1, "deliveryTask.status", "CANCELLED")
	rider.Mutate("deliveryTaskClaim(id: ?)", delivery.TaskID()).OK()
	recordHandOver(shop, delivery, shop.Now()).Has("order.status", "DELIVERED")
	recordHandOver(shop, pickup.Pack(), shop.Now()).Has("order.status", "DELIVERED")

	shop.Work()
	shop.Owner.Query("shippingReports(statuses: [REPORTED]) { totalCount }").Has("totalCount", 3)
}

func TestAPickupSaysUntilWhenAndItsExpiredGoodsCanBeSwapped(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	shop.Advance(11 * time.Hour) // 20:00
	belly, buyer, midnight := shop.Product(2580, 0), shop.Customer(), shop.Now().Add(4*time.Hour)
	tonights := shop.Batch(belly, 5, midnight)
	basket := object{"lines": []object{belly.Times(2)}, "fulfilment": enum("PICKUP")}

	buyer.Query("checkout(input: ?) { collectBy }", basket).Has("collectBy", midnight)
	buyer.Query("checkout(input: ?) { collectBy }", buyer.Basket(belly.Times(2))).Has("collectBy", nil)
	o := buyer.Place(basket).Pay().Pack()
	buyer.Query("order(orderNo: ?) { collectBy }", o.No).Has("collectBy", midnight)

	shop.AdvanceAndWork(12 * time.Hour)
	tomorrow := shop.Now().Add(24 * time.Hour)
	fresh := shop.Batch(belly, 5, tomorrow)
	shop.Owner.Mutate("orderHandOver(orderNo: ?)", o.No).Refused("NOT_ON_SALE")
	shop.Owner.Mutate("orderBatchSwap(input: ?) { order { status collectBy lines { batches { batchNo } } } }",
		object{"orderNo": o.No, "lineId": o.LineIDs[0], "fromBatchNo": tonights},
	).Has("order.status", "PACKED", "order.collectBy", tomorrow, "order.lines.0.batches.#.batchNo", []string{fresh})
	shop.Owner.Mutate("orderHandOver(orderNo: ?) { order { collectBy } }", o.No).Has("order.collectBy", nil)

	shop.WantStock(tonights, 0, 0)
	shop.WantStock(fresh, 3, 0)
}

func TestWhatIsSwappedOutOfAParcelIsWrittenOffUnlessStaffRestockIt(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly := shop.Product(2580, 5)
	later := shop.Batch(belly, 5, shop.Now().AddDate(0, 2, 0))
	o := shop.Customer().Order(belly.Times(3)).Pay().Pack()
	swapOne := func(restock bool) shoptest.Response {
		return shop.Owner.Mutate("orderBatchSwap(input: ?)", object{
			"orderNo": o.No, "lineId": o.LineIDs[0], "fromBatchNo": belly.BatchNo, "quantity": 1, "restock": restock,
		})
	}

	swapOne(false).OK()
	shop.WantStock(belly.BatchNo, 2, 0)
	swapOne(true).OK()
	shop.WantStock(belly.BatchNo, 3, 0)
	shop.WantStock(later, 3, 0)

	o.Deliver(shop.Rider())
	swapOne(true).Refused("WRONG_STATE")
}
