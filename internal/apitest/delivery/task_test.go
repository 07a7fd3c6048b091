package delivery_test

import (
	"maps"
	"testing"

	"larder/internal/dev/shoptest"
)

func TestOnlyOneRiderTakesATask(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	order, second := shop.Customer().Order(shop.Product(2580, 5).Times(1)).Pay(), shop.AddServer()
	id := order.TaskID()
	riders := []*shoptest.Client{shop.Rider(), shop.Rider().On(second), shop.Rider(), shop.Rider().On(second)}
	riders[0].Query("deliveryTasks { nodes { status packed contactMasked phoneMasked } }").Has(
		"nodes", []object{{"status": "PENDING", "packed": false, "contactMasked": "示**", "phoneMasked": "138****8000"}})

	for range 2 { // the winner may ask again
		codes := shoptest.Concurrently(len(riders), func(i int) shoptest.Response {
			return riders[i].Mutate("deliveryTaskClaim(id: ?)", id)
		})
		if want := map[string]int{"": 1, "TAKEN": 3}; !maps.Equal(codes, want) {
			t.Errorf("responses = %v, want %v", codes, want)
		}
	}
	order.Get("timeline { kind }").Has("timeline.#.kind", []string{"PLACED", "PAID", "CLAIMED"})
}

func TestADeliveryTakesItsStepsInOrder(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	buyer, rider := shop.Customer(), shop.Rider()
	order := buyer.Order(shop.Product(2580, 5).Times(1))
	shop.Owner.Mutate("orderPack(orderNo: ?)", order.No).Refused("WRONG_STATE")
	id := order.Pay().TaskID()
	step := func(name string) shoptest.Response { return rider.Mutate("deliveryTask"+name+"(id: ?)", id) }

	step("PickUp").Refused("WRONG_STATE")
	step("Claim").OK()
	step("PickUp").Refused("WRONG_STATE")
	order.Pack()
	shop.Owner.Mutate("orderHandOver(orderNo: ?)", order.No).Refused("WRONG_STATE")
	buyer.Mutate("orderCancel(orderNo: ?)", order.No).Refused("WRONG_STATE")
	step("Deliver").Refused("WRONG_STATE")
	step("PickUp").OK()
	buyer.Mutate("orderComplete(orderNo: ?)", order.No).Refused("WRONG_STATE")
	step("Deliver").OK()
	step("Deliver").OK()
	step("PickUp").Refused("WRONG_STATE")
	shop.Owner.Mutate("orderCancel(orderNo: ?)", order.No).Refused("WRONG_STATE")
	buyer.Mutate("orderComplete(orderNo: ?) { order { timeline { kind } } }", order.No).Has(
		"order.timeline.#.kind", []string{"PLACED", "PAID", "CLAIMED", "PACKED", "DELIVERING", "DELIVERED", "COMPLETED"})
}

func TestACancelledOrdersTaskIsWithdrawn(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	id := shop.Customer().Order(shop.Product(2580, 5).Times(1)).Pay().Cancel().TaskID()
	rider := shop.Rider()
	rider.Query("deliveryTasks { totalCount }").Has("totalCount", 0)
	rider.Mutate("deliveryTaskClaim(id: ?)", id).Refused("WRONG_STATE")
}
