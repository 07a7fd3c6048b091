package delivery_test

import (
	"slices"
	"testing"

	"larder/internal/dev/shoptest"
)

// polygon has corners at so many hundredths of a degree north and east of a point near the fixtures' address.
func polygon(corners ...[2]float64) (points []object) {
	for _, c := range corners {
		points = append(points, object{"lat": 31.22 + c[0]/100, "lng": 121.46 + c[1]/100})
	}
	return points
}

var square = polygon([][2]float64{{0, 0}, {0, 2}, {2, 2}, {2, 0}}...)

func TestZonesPriceAnOrder(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly, buyer := shop.Product(1000, 100), shop.Customer()
	id := shop.Owner.Mutate("deliveryZoneCreate(input: ?) { zone { id polygon { lat } minimum city districts } }",
		object{"name": "near", "polygon": square, "fee": 500, "minimum": 3000, "freeFrom": 5000},
	).Has("zone.polygon.#", 4, "zone.minimum", 3000, "zone.city", nil, "zone.districts", []string{}).Text("zone.id")

	buyer.TryPlace(buyer.Basket(belly.Times(2))).Refused("BELOW_MINIMUM", "input.checkout.addressId")
	// Both thresholds go by the goods, before the coupon.
	coupon := object{"couponId": buyer.Coupon(object{"amountOff": 1000})}
	buyer.TryPlace(buyer.Basket(belly.Times(3)).With(coupon)).Has("order.deliveryFee", 500, "order.total", 2500)
	buyer.TryPlace(buyer.Basket(belly.Times(5))).Has("order.deliveryFee", 0)
	buyer.TryPlace(buyer.Basket(belly.Times(1)).With(object{"fulfilment": enum("PICKUP")})).Has("order.total", 1000)

	shop.Owner.Mutate("deliveryZoneUpdate(id: ?, input: ?) { zone { polygon { lat } districts } }", id,
		object{"name": "near", "city": "上海", "districts": []string{"徐汇区"}, "fee": 700},
	).Has("zone.polygon", nil, "zone.districts", []string{"徐汇区"})
	buyer.TryPlace(buyer.Basket(belly.Times(1))).Refused("OUT_OF_ZONE", "input.checkout.addressId")
	buyer.AddressID = buyer.Mutate("addressCreate(input: ?) { address { id } }",
		object{"contact": "示例顾客", "phone": shoptest.Phone, "city": "上海市", "district": "徐汇区", "detail": "示例路 2 号"},
	).OK().Text("address.id")
	buyer.TryPlace(buyer.Basket(belly.Times(1))).Has("order.deliveryFee", 700)
}

func TestAZoneHasOneSoundShape(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	create := func(fields object) shoptest.Response {
		return shop.Owner.Mutate("deliveryZoneCreate(input: ?)", object{"name": "zone", "fee": 0}.With(fields))
	}
	for _, tt := range []struct {
		field string
		zone  object
	}{
		{"polygon", object{"polygon": []object{}}},
		{"polygon", object{"polygon": square[:2]}},
		{"polygon", object{"polygon": slices.Repeat(square, 51)}},
		{"polygon", object{"polygon": polygon([][2]float64{{0, 0}, {1, 1}, {2, 2}}...)}},
		{"polygon", object{"polygon": polygon([][2]float64{{0, 0}, {3, 3}, {0, 2}, {1, 0}}...)}},
		{"polygon.1", object{"polygon": []object{square[0], {"lat": 121.5, "lng": 31.2}, square[2]}}},
		{"polygon", object{"polygon": square, "center": square[0], "radiusMeters": 100}},
		{"city", object{"polygon": square, "city": "上海市"}},
		{"districts", object{"districts": []string{"徐汇区"}}},
		{"districts.1", object{"city": "上海市", "districts": []string{"徐汇区", " "}}},
		{"districts", object{"city": "上海市", "districts": slices.Repeat([]string{"徐汇区"}, 101)}},
		{"minimum", object{"minimum": -1}},
	} {
		create(tt.zone).Refused("INVALID", "input."+tt.field)
	}

	// Map editors go either way round, and some repeat the first corner.
	create(object{"polygon": []object{square[0], square[3], square[2], square[1], square[0]}}).OK()
}

func TestWithNoZoneThereIsOnlyPickup(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	shop.NoZone()
	belly, buyer := shop.Product(1000, 10), shop.Customer()
	basket := buyer.Basket(belly.Times(1))

	buyer.TryPlace(basket).Refused("OUT_OF_ZONE", "input.checkout.addressId")
	buyer.TryPlace(basket.With(object{"fulfilment": enum("PICKUP")})).OK()

	id := shop.Owner.Mutate(
		`deliveryZoneCreate(input: {name: "市区", city: "上海", fee: 600}) { zone { id } }`,
	).OK().Text("zone.id")
	buyer.TryPlace(basket).Has("order.deliveryFee", 600)
	shop.Owner.Mutate("deliveryZoneDelete(id: ?)", id).OK()
	buyer.TryPlace(basket).Refused("OUT_OF_ZONE")
}

func TestTheProvisionalZoneStaysOnceItIsEdited(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	id := shop.Anyone.Query("deliveryZones { id }").Text("0.id")
	shop.Owner.Mutate(`deliveryZoneUpdate(id: ?, input: {name: "远郊", fee: 1500})`, id).OK()

	shop.Owner.Mutate(`deliveryZoneCreate(input: {name: "市区", city: "市辖区", fee: 600})`).Refused("INVALID", "input.city")
	shop.Owner.Mutate(`deliveryZoneCreate(input: {name: "市区", city: "上海", fee: 600})`).OK()

	shop.Anyone.Query("deliveryZones { name }").Has("#.name", []string{"远郊", "市区"})
}

func TestAnAddressInAMunicipalityIsServed(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	shop.Owner.Mutate(`deliveryZoneCreate(input: {name: "徐汇", city: "上海市", districts: ["徐汇区"], fee: 600})`).OK()
	belly, buyer := shop.Product(1000, 10), shop.Customer()

	for _, city := range []object{{"city": "市辖区"}, {"city": ""}, {}} {
		input := city.With(object{
			"contact": "示例顾客", "phone": "021-55550123-8", "province": "上海市", "district": "徐汇区", "detail": "示例路 1 号",
		})
		address := buyer.Mutate("addressCreate(input: ?) { address { id phone } }", input).
			Has("address.phone", "02155550123,8")
		buyer.TryPlace(buyer.Basket(belly.Times(1)).With(object{"addressId": address.Text("address.id")})).
			Has("order.deliveryFee", 600)
	}
	for _, typed := range []string{"021.5555.0123", "021-55550123转8", "0123"} {
		shop.Owner.Query("orders(filter: {phone: ?}) { totalCount }", typed).Has("totalCount", 3)
	}
}
