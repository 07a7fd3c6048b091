package delivery_test

import (
	"testing"

	"larder/internal/dev/shoptest"
)

const (
	cancelAndRestock = "orderCancel(orderNo: ?, restock: true) { order { status awaitingReturn } }"
	returnGoods      = "orderGoodsReturn(orderNo: ?, restock: ?) { order { awaitingReturn } }"
	awaitingReturn   = "orders(filter: {awaitingReturn: true}) { nodes { orderNo } }"
)

func TestGoodsThatARiderHasAreRestockedOnlyWhenTheyAreBack(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	ribs, buyer, rider := shop.Product(4000, 10), shop.Customer(), shop.Rider()
	sound := buyer.Order(ribs.Times(2)).Pay().Pack().Dispatch(rider)
	spoiled := buyer.Order(ribs.Times(3)).Pay().Pack().Dispatch(rider)
	shop.Owner.Mutate(returnGoods, sound.No, true).Refused("WRONG_STATE")

	for _, order := range []*shoptest.Order{sound, spoiled} {
		shop.Owner.Mutate(cancelAndRestock, order.No).Has("order", object{"status": "CANCELLED", "awaitingReturn": true})
	}
	shop.Work()
	shop.WantMoney(20000, 20000)
	shop.WantStock(ribs.BatchNo, 5, 0)
	shop.Owner.Query(awaitingReturn).Has("nodes.#.orderNo", []string{spoiled.No, sound.No})
	shop.CheckBooks().Has("discrepancies.#", 0)

	codes := shoptest.Concurrently(3, func(int) shoptest.Response {
		return shop.Owner.Mutate(returnGoods, sound.No, true)
	})
	if codes[""] != 1 || codes["WRONG_STATE"] != 2 {
		t.Errorf("three returns at once gave %v, want one to take effect", codes)
	}
	shop.Owner.Mutate(returnGoods, spoiled.No, false).Has("order.awaitingReturn", false)
	shop.WantStock(ribs.BatchNo, 7, 0)
	shop.Owner.Query(awaitingReturn).Has("nodes.#", 0)
}

func TestAnAfterSaleRestocksNothingThatARiderHas(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	ribs, restock := shop.Product(4000, 10), object{"restock": true}
	order := shop.Customer().Order(ribs.Times(2)).Pay().Pack().Dispatch(shop.Rider())

	part := order.OpenAfterSale(order.Units(0, 1))
	shop.ApproveAfterSale(part, restock).Refused("WRONG_STATE", "input.restock")
	shop.ApproveAfterSale(part).OK()
	shop.ApproveAfterSale(order.OpenAfterSale(), restock).OK()
	order.Get("status awaitingReturn").Has("status", "CANCELLED", "awaitingReturn", true)
	shop.WantStock(ribs.BatchNo, 8, 0)

	shop.Owner.Mutate(returnGoods, order.No, true).OK()
	shop.WantStock(ribs.BatchNo, 9, 0) // staff chose not to restock the first unit
}

func TestARiderReadsTheRemarkWhileTheTaskIsTheirs(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	buyer, rider := shop.Customer(), shop.Rider()
	order := buyer.Place(buyer.Basket(shop.Product(4000, 10).Times(1)), object{"remark": "别按门铃"}).Pay().Pack()
	const remarks = "deliveryTasks { nodes { remark } }"
	rider.Query(remarks).Has("nodes.0.remark", nil)

	id := order.Dispatch(rider).TaskID()
	rider.Mutate("deliveryTaskNobodyHome(id: ?)", id).OK()
	rider.Query(remarks).Has("nodes.0.remark", "别按门铃")

	rider.Mutate("deliveryTaskTryAgain(id: ?)", id).OK()
	rider.Mutate("deliveryTaskDeliver(id: ?)", id).OK()
	rider.Query(remarks).Has("nodes.0.remark", nil)
}

func TestGoodsThatAreToComeBackNameTheirRiderAndStayOnARecallsList(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	ribs, rider := shop.Product(4000, 10), shop.Rider()
	order := shop.Customer().Order(ribs.Times(2)).Pay().Pack().Dispatch(rider)
	shop.Owner.Mutate("deliveryTaskAssign(id: ?, riderId: ?)", order.TaskID(), shop.Rider().ID).OK()
	shop.Owner.Mutate(cancelAndRestock, order.No).OK()
	order.Get("deliveryTask { carrierName }").
		Has("deliveryTask.carrierName", rider.Query("myAccount { name }").Text("name"))

	shop.Owner.Mutate(`batchRecall(batchNo: ?, reason: "抽检不合格")`, ribs.BatchNo).OK()
	const buyers = "recallBuyers(batchNo: ?) { nodes { order { orderNo } } }"
	shop.Owner.Query(buyers, ribs.BatchNo).Has("nodes.#.order.orderNo", []string{order.No})
	shop.Owner.Mutate(returnGoods, order.No, false).OK()
	shop.Owner.Query(buyers, ribs.BatchNo).Has("nodes.#", 0)
}
