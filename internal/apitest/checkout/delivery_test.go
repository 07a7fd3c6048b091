package checkout_test

import (
	"testing"

	"larder/internal/dev/shoptest"
)

func TestASlotTakesItsOrdersUntilItsCutOff(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly, buyers := shop.Product(2580, 10), customers(shop, 3)
	slot := object{"slotId": shop.Slot(at(0, 11, 0), 2, object{"cutOffAt": at(0, 10, 30)})}
	place := func(i int) shoptest.Response { return buyers[i].TryPlace(buyers[i].Basket(belly.Times(1)).With(slot)) }

	shop.SetTime(at(0, 10, 0))
	wantCodes(t, shoptest.Concurrently(3, place), map[string]int{"": 2, "SLOT_UNAVAILABLE": 1})
	shop.SetTime(at(0, 10, 10))
	orderNo := shop.Owner.Query("orders { nodes { orderNo } }").Text("nodes.0.orderNo")
	shop.Owner.Mutate("orderCancel(orderNo: ?)", orderNo).OK()
	shop.Anyone.Query("deliverySlots { remaining }").Has("#.remaining", []int{1})
	shop.SetTime(at(0, 10, 31))
	place(0).Refused("SLOT_UNAVAILABLE", "input.checkout.slotId")
	shop.WantStock(belly.BatchNo, 10, 1)
}

func TestAnOrderThatNamesNoSlotGetsTheEarliestWithRoom(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly, buyer := shop.Product(2580, 10), shop.Customer()
	shop.Slot(at(0, 18, 0), 1)
	shop.Slot(at(0, 12, 0), 1)
	for _, hour := range []int{12, 18} {
		buyer.Order(belly.Times(1)).Get("window { startsAt }").Has("window.startsAt", at(0, hour, 0))
	}
	buyer.TryPlace(buyer.Basket(belly.Times(1))).Refused("SLOT_UNAVAILABLE")
}

func TestTheCheapestZoneAroundAnAddressSetsTheFee(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly, buyer := shop.Product(2500, 100), shop.Customer()
	center := object{"lat": 31.2304, "lng": 121.4737}
	for _, zone := range []object{
		{"radiusMeters": 20_000, "fee": 800},
		{"radiusMeters": 3000, "fee": 500, "freeFrom": 5000},
	} {
		shop.Owner.Mutate("deliveryZoneCreate(input: ?)", zone.With(object{"name": "上海", "center": center})).OK()
	}
	to := func(location any, quantity int) shoptest.Response {
		const create = `addressCreate(input: {contact: "王", phone: "13900139000", detail: "1 号", location: ?}) {
			address { id }
		}`
		addressID := buyer.Mutate(create, location).OK().Text("address.id")
		return buyer.TryPlace(object{"lines": []object{belly.Times(quantity)}, "addressId": addressID})
	}

	to(center, 1).Has("order.deliveryFee", 500, "order.total", 3000)
	to(center, 2).Has("order.deliveryFee", 0)
	to(object{"lat": 31.33, "lng": 121.4737}, 2).Has("order.deliveryFee", 800)
	to(object{"lat": 39.9, "lng": 116.4}, 1).Refused("OUT_OF_ZONE", "input.checkout.addressId")
	to(nil, 1).Refused("OUT_OF_ZONE")
	buyer.TryPlace(object{"lines": []object{belly.Times(1)}}).Refused("INVALID", "input.checkout.addressId")
}

func TestAPickupHasNoFeeNoRiderAndIsHandedOver(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	shop.SetDeliveryFee(500)
	shop.Slot(at(0, 18, 0), 1)
	belly := shop.Product(2580, 1)
	order := shop.Customer().Place(object{"lines": []object{belly.Times(1)}, "fulfilment": enum("PICKUP")}).Pay()
	order.Get("total window { startsAt } address { detail } deliveryTask { id }").
		Has("total", 2580, "window", nil, "address", nil, "deliveryTask", nil)

	const handOver = "orderHandOver(orderNo: ?) { order { status } }"
	shop.Owner.Mutate(handOver, order.No).Refused("WRONG_STATE")
	shop.Owner.Mutate(handOver, order.Pack().No).Has("order.status", "DELIVERED")
}
