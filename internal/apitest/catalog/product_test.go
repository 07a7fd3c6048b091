package catalog_test

import (
	"maps"
	"testing"

	"larder/internal/dev/shoptest"
)

func TestAnUpdateChangesOnlyWhatItNames(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	want := object{
		"name":        "五花肉",
		"description": "肥瘦相间",
		"part":        "腹部",
		"price":       2580,
		"unitGrams":   500,
		"attributes":  []object{{"name": "品种", "value": "黑猪"}},
	}
	belly := shop.Product(2580, 0, want)

	const update = `productUpdate(id: ?, input: ?) {
		product { name description part price unitGrams attributes { name value } }
	}`
	for _, change := range []object{
		{"name": "精品五花肉"},
		{"description": nil},
		{"unitGrams": nil, "price": 0},
		{"attributes": []object{}},
	} {
		want = want.With(change)
		shop.Owner.Mutate(update, belly.ID, change).Has("product", want)
	}
}

func TestOneOfTwoEditsOfAVersionIsStale(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly := shop.Product(2580, 5, object{"code": "PORK"})
	shop.Customer().Order(belly.Times(2)).Pay() // a sale is no edit

	codes := shoptest.Concurrently(2, func(i int) shoptest.Response {
		return shop.Owner.Mutate("productUpdate(id: ?, input: {price: ?, version: 1})", belly.ID, 3000+i)
	})
	if want := map[string]int{"": 1, "STALE_VERSION": 1}; !maps.Equal(codes, want) {
		t.Errorf("responses = %v, want %v", codes, want)
	}
	shop.Owner.Query("product(id: ?) { version sales }", belly.ID).Has("version", 2, "sales", 2)
	shop.Owner.Mutate(`productCreate(input: {code: "PORK", name: "x", price: 1})`).Refused("TAKEN", "input.code")
}
