package delivery_test

import (
	"testing"
	"time"

	"larder/internal/dev/shoptest"
)

func TestOrdersArePackedSoonestDueFirst(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	ribs, buyer := shop.Product(1000, 20), shop.Customer()
	noon := shop.Slot(shop.Now().Add(3*time.Hour), 5)
	evening := shop.Slot(shop.Now().Add(8*time.Hour), 5)
	in := func(slot string) *shoptest.Order {
		return buyer.Place(buyer.Basket(ribs.Times(1)).With(object{"slotId": slot}))
	}
	last, second, third := in(evening).Pay(), in(noon).Pay(), in(noon).Pay()
	first := buyer.Place(object{"lines": []object{ribs.Times(1)}, "fulfilment": enum("PICKUP")}).Pay()
	in(noon).Pay().Pack()
	in(noon)

	page := shop.Owner.Query("ordersToPack(first: 2) { nodes { orderNo } pageInfo { endCursor } totalCount }").
		Has("nodes.#.orderNo", []string{first.No, second.No}, "totalCount", 4)
	shop.Owner.Query("ordersToPack(after: ?) { nodes { orderNo } }", page.Text("pageInfo.endCursor")).
		Has("nodes.#.orderNo", []string{third.No, last.No})
	shop.Anyone.Query("deliverySlots { taken }").Has("#.taken", []int{4, 1})
}

func TestAnOrderIsLateOnceItsSlotHasEnded(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	ribs, buyer := shop.Product(1000, 20), shop.Customer()
	slot := object{"slotId": shop.Slot(shop.Now().Add(time.Hour), 5, object{"endsAt": shop.Now().Add(2 * time.Hour)})}
	paid := func(fulfilment enum) *shoptest.Order {
		return buyer.Place(buyer.Basket(ribs.Times(1)).With(slot, object{"fulfilment": fulfilment})).Pay()
	}
	unpacked, waiting := paid("PICKUP"), paid("DELIVERY").Pack()
	paid("PICKUP").Pack() // it waits for its customer, not for the shop
	paid("DELIVERY").Pack().Deliver(shop.Rider())

	const late = "orders(filter: {late: true}) { nodes { orderNo } totalCount }"
	shop.Advance(2*time.Hour - time.Second)
	shop.Owner.Query(late).Has("totalCount", 0)
	shop.Advance(time.Second)
	shop.Owner.Query(late).Has("nodes.#.orderNo", []string{waiting.No, unpacked.No}, "totalCount", 2)
}

func TestStaffHearOfAnyOrderWhileTheyMay(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	packer, order := shop.Staff("ORDERS"), shop.Customer().Order(shop.Product(1000, 20).Times(1))
	changes := packer.Socket().Start("subscription { ordersChanged }")
	changes.Next().OK()

	shop.Advance(time.Minute)
	order.Pay()
	for changes.Next().OK().String() != shop.Now().Format(time.RFC3339) {
		t.Log("an earlier wake-up call")
	}

	packer.Mutate("sessionEnd").OK()
	order.Pack()
	response := changes.Next()
	for response.Code() == "" {
		response = changes.Next()
	}
	response.Refused("UNAUTHENTICATED")
}

func TestAnOrderIsFoundByTheDigitsOnItsPackingSlip(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	order := shop.Customer().Order(shop.Product(1000, 20).Times(1))

	const find = "orders(filter: {number: ?}) { nodes { orderNo } totalCount }"
	shop.Owner.Query(find, order.No[18:]).Has("nodes.#.orderNo", []string{order.No}, "totalCount", 1)
	shop.Owner.Query(find, order.No[19:]).Has("totalCount", 0)
	shop.Customer().Query(find, order.No[18:]).Has("totalCount", 0)
}
