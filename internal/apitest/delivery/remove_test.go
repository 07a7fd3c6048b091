package delivery_test

import (
	"testing"
	"time"

	"larder/internal/dev/shoptest"
)

func TestARemovedSlotStaysAway(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	buyer, belly := shop.Customer(), shop.Product(2580, 5)
	setSchedule(shop, 2, daily("14:00", "16:00", 5)).OK()
	id := slots(shop).OK().Text("0.id")
	basket := buyer.Basket(belly.Times(1)).With(object{"slotId": id})

	order := buyer.Place(basket)
	shop.Owner.Mutate("deliverySlotRemove(id: ?)", id).Refused("WRONG_STATE")
	order.Cancel()
	shop.Owner.Mutate("deliverySlotRemove(id: ?)", id).OK()
	shop.Owner.Mutate("deliverySlotRemove(id: ?)", id).OK()

	setSchedule(shop, 2, daily("14:00", "16:00", 9)).OK()
	slots(shop).Has("#.startsAt", []string{march(11, "14:00")})
	buyer.TryPlace(basket).Refused("SLOT_UNAVAILABLE")
	shop.Owner.Query(`auditLog(action: "deliverySlotRemove") { totalCount }`).Has("totalCount", 1)
}

func TestRemovingTheOnlySlotLetsOrdersGoWithoutOne(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	shop.Owner.Mutate("deliverySlotRemove(id: ?)", shop.Slot(shop.Now().Add(time.Hour), 5)).OK()

	shop.Customer().Order(shop.Product(2580, 5).Times(1)).Get("window { startsAt }").Has("window", nil)
}
