package delivery_test

import (
	"testing"
	"time"

	"larder/internal/dev/shoptest"
)

func update(shop *shoptest.Shop, o *shoptest.Order, version int, input object) shoptest.Response {
	return shop.Owner.Mutate(`orderUpdate(orderNo: ?, version: ?, input: ?) {
		order {
			version total remark staffNote window { startsAt } address { contact phone detail }
			deliveryTask { addressSummary phoneMasked window { startsAt } }
		}
	}`, o.No, version, input)
}

func TestOfTwoEditsToOneVersionOnlyOneSucceeds(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	o := shop.Customer().Order(shop.Product(2580, 5).Times(1)).Pay()

	codes := shoptest.Concurrently(6, func(int) shoptest.Response { return update(shop, o, 2, object{"remark": "切厚一点"}) })
	if codes[""] != 1 || codes["STALE_VERSION"] != 5 {
		t.Errorf("responses: %v, want one to work", codes)
	}
	shop.Owner.Mutate("orderPack(orderNo: ?, version: 2)", o.No).Refused("STALE_VERSION", "version")
	shop.Owner.Mutate("orderPack(orderNo: ?, version: 3)", o.No).OK()
	update(shop, o, 4, object{"remark": ""}).Refused("WRONG_STATE", "input.remark")

	o.Deliver(shop.Rider())
	update(shop, o, 6, object{"contact": "李"}).Refused("WRONG_STATE")
	update(shop, o, 6, object{"staffNote": "常客"}).Has("order.staffNote", "常客", "order.remark", "切厚一点")
	o.Customer.Query("order(orderNo: ?) { staffNote }", o.No).Refused("FORBIDDEN")
	o.Get("timeline { kind }").Has(`timeline.#(kind=="EDITED")#|#`, 1)
}

func TestANewAddressReachesTheRiderAndLeavesTheFee(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	for fee, radius := range map[int]int{300: 1000, 900: 20_000} {
		shop.Owner.Mutate("deliveryZoneCreate(input: ?)", object{
			"name": "zone", "fee": fee, "radiusMeters": radius, "center": object{"lat": 31.2304, "lng": 121.4737},
		}).OK()
	}
	o := shop.Customer().Order(shop.Product(2580, 5).Times(1)).Pay()
	at := func(lat float64) object {
		return object{
			"phone": "139 0013 9000", "place": object{"detail": "新址路 2 号", "location": object{"lat": lat, "lng": 121.4737}},
		}
	}

	update(shop, o, 2, at(39.9)).Refused("OUT_OF_ZONE", "input.place")
	update(shop, o, 2, at(31.3)).Has("order.total", 2880,
		"order.address", object{"contact": "示例顾客", "phone": "13900139000", "detail": "新址路 2 号"},
		"order.deliveryTask.addressSummary", "新址路 2 号", "order.deliveryTask.phoneMasked", "139****9000")
	shop.Owner.Query(`orders(filter: { phone: "9000" }) { totalCount }`).Has("totalCount", 1)
}

func TestAnOrderMovesToASlotWithRoomThatItsGoodsOutlast(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	in := func(hours int) time.Time { return shop.Now().Add(time.Duration(hours) * time.Hour) }
	shop.Slot(in(2), 1)
	evening, full, tomorrow := shop.Slot(in(8), 1), shop.Slot(in(5), 1), shop.Slot(in(24), 1)
	belly, other := shop.Product(2580, 0), shop.Customer()
	shop.Batch(belly, 5, in(13))
	o := shop.Customer().Order(belly.Times(1)).Pay()
	other.Place(other.Basket(belly.Times(1)).With(object{"slotId": full}))

	update(shop, o, 2, object{"slotId": full}).Refused("SLOT_UNAVAILABLE", "input.slotId")
	update(shop, o, 2, object{"slotId": tomorrow}).Refused("SLOT_UNAVAILABLE", "input.slotId")
	update(shop, o, 2, object{"slotId": evening}).
		Has("order.window.startsAt", in(8), "order.deliveryTask.window.startsAt", in(8))
	shop.Anyone.Query("deliverySlots { remaining }").Has("#.remaining", []int{1, 0, 0, 1})
}

func TestTheTimelineSaysWhoChangedWhat(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	buyer, rider := shop.Customer(), shop.Rider()
	o := buyer.Order(shop.Product(2580, 5).Times(1)).Pay()
	slot := shop.Slot(shop.Now().Add(3*time.Hour), 5)
	was := o.Get("address { contact }").Text("address.contact")
	update(shop, o, 2, object{
		"contact": was, "phone": "13712345678", "slotId": slot, "remark": "切厚一点", "staffNote": "常客",
	}).OK()
	shop.Owner.Mutate("deliveryTaskAssign(id: ?, riderId: ?)", o.TaskID(), rider.ID).OK()
	o.Cancel()

	nameOf := func(c *shoptest.Client) string { return c.Query("myAccount { name }").Text("name") }
	o.Get("timeline { kind byCustomer operatorName changes { field before after } }").Has(
		`timeline.#(kind=="PAID").operatorName`, nil,
		`timeline.#(kind=="EDITED").operatorName`, nameOf(shop.Owner),
		`timeline.#(kind=="EDITED").changes.#.field`, []string{"SLOT", "REMARK", "PHONE"},
		`timeline.#(kind=="EDITED").changes.#.after`, []string{"2026-03-10 12:00–14:00", "切厚一点", "137****5678"},
		`timeline.#(kind=="CLAIMED").changes`, []object{{"field": "RIDER", "before": "", "after": nameOf(rider)}},
		`timeline.#(kind=="CANCELLED").byCustomer`, true)
	buyer.Query("order(orderNo: ?) { timeline { operatorName } }", o.No).Refused("FORBIDDEN")

	buyer.Mutate("accountClose").OK()
	o.Get("timeline { changes { field } }").Has("timeline.#.changes|@flatten|#", 0)
}
