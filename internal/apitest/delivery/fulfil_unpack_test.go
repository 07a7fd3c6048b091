package delivery_test

import (
	"testing"
	"time"

	"larder/internal/dev/shoptest"
)

func unpack(shop *shoptest.Shop, order *shoptest.Order) shoptest.Response {
	return shop.Owner.Mutate(
		`orderUnpack(orderNo: ?, reason: "称错了") { order { status lines { packedQuantity grams } } }`, order.No,
	)
}

func TestAnOrderThatHasNotLeftCanBeUnpackedAndPackedAgain(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	ribs, rider := shop.Product(4000, 10, halfKilo), shop.Rider()
	order := shop.Customer().Order(ribs.Times(2)).Pay().Pack()
	rider.Mutate("deliveryTaskClaim(id: ?)", order.TaskID()).OK()
	shop.Owner.Mutate(`orderUnpack(orderNo: ?, reason: "称错了", version: 1)`, order.No).Refused("STALE_VERSION")

	for range 2 {
		unpack(shop, order).Has("order.status", "PAID", "order.lines.0", object{"packedQuantity": nil, "grams": nil})
	}
	rider.Mutate("deliveryTaskPickUp(id: ?)", order.TaskID()).Refused("WRONG_STATE")
	shop.Owner.Query("ordersToPack { nodes { orderNo } }").Has("nodes.#.orderNo", []string{order.No})
	shop.Owner.Query("ordersUnacknowledged { orderNo }").Has("#", 0)
	shop.Owner.Query("batch(batchNo: ?) { onShelf }", ribs.BatchNo).Has("onShelf", 10)
	shop.Owner.Query(`auditLog(action: "orderUnpack") { nodes { reason } }`).Has("nodes.#.reason", []string{"称错了"})

	weigh(shop, order, 950, false).OK()
	order.Dispatch(rider)
	unpack(shop, order).Refused("WRONG_STATE")
	shop.Work()
	order.WantRefunds("400 SUCCEEDED")
}

func TestPackingAgainRefundsNoShortfallTwice(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	order := shop.Customer().Order(shop.Product(4000, 10, halfKilo).Times(2)).Pay()
	for _, grams := range []int{950, 950, 1000, 900} {
		unpack(shop, order).OK()
		weigh(shop, order, grams, false).OK()
		order.SendRefundsNow()
		shop.AdvanceAndWork(time.Minute)
	}
	order.WantRefunds("400 SUCCEEDED", "400 SUCCEEDED").Get("lines { grams shortfall }").
		Has("lines.0", object{"grams": 900, "shortfall": 800})

	unpack(shop, order).OK()
	shop.Advance(time.Minute)
	order.Cancel()
	shop.WantMoney(8000, 8000)
}

func TestAPaidOrderIsNewUntilSomebodyAcknowledgesOrPacksIt(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	ribs, buyer, packer := shop.Product(4000, 10), shop.Customer(), shop.Staff("ORDERS")
	seen := buyer.Order(ribs.Times(1)).Pay()
	packed := buyer.Order(ribs.Times(1)).Pay()
	unpaid := buyer.Order(ribs.Times(1))
	const fresh = "ordersUnacknowledged { orderNo }"
	packer.Query(fresh).Has("#.orderNo", []string{seen.No, packed.No})

	packed.Pack()
	for _, order := range []*shoptest.Order{seen, seen, packed, unpaid} {
		packer.Mutate("orderAcknowledge(orderNo: ?)", order.No).OK()
	}
	seen.Get("version timeline { kind }").Has("version", 2, "timeline.#.kind", []string{"PLACED", "PAID", "ACKNOWLEDGED"})
	shop.Owner.Query(fresh).Has("#", 0)
	unpaid.Pay()
	shop.Owner.Query(fresh).Has("#.orderNo", []string{unpaid.No})
}

func TestUnitsRefundedWhilePackedAreWrittenOffOnceOnUnpacking(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	ribs := shop.Product(4000, 10)
	order := shop.Customer().Order(ribs.Times(3)).Pay().Pack()
	shop.ApproveAfterSale(order.OpenAfterSale(order.Units(0, 1))).OK()
	for range 2 {
		unpack(shop, order).OK()
		shop.Owner.Query("batch(batchNo: ?) { onShelf }", ribs.BatchNo).Has("onShelf", 9)
		order.Pack()
	}
	shop.Owner.Mutate("orderCancel(orderNo: ?, restock: true)", order.No).OK()
	shop.WantStock(ribs.BatchNo, 9, 0)
}

func TestAWeighedLineIsWeighedAgainAfterASwap(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	ribs := shop.Product(4000, 2, halfKilo)
	order := shop.Customer().Order(ribs.Times(2)).Pay()
	weigh(shop, order, 1010, false).OK()
	shop.Batch(ribs, 2, shop.Now().AddDate(0, 2, 0))

	swap := object{"orderNo": order.No, "lineId": order.LineIDs[0], "fromBatchNo": ribs.BatchNo}
	shop.Owner.Mutate("orderBatchSwap(input: ?) { order { status lines { grams } } }", swap).
		Has("order.status", "PAID", "order.lines.0.grams", nil)
	shop.WantStock(ribs.BatchNo, 0, 0)
	weigh(shop, order, 950, false).OK()
	shop.Work()
	order.WantRefunds("400 SUCCEEDED")
}
