package search_test

import (
	"testing"

	"larder/internal/dev/shoptest"
)

func TestARepeatedSearchReadsLess(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	stock(shop, "甲排骨")
	shop.Work()
	finds(shop.Anyone, "排", "甲排骨") // so that only the query is new

	search := func() { finds(shop.Anyone, "排骨", "甲排骨") }
	first := shop.Statements(search)
	if again := shop.Statements(search); again >= first {
		t.Errorf("a search takes %d statements when it is repeated, want fewer than the first %d", again, first)
	}
}

func TestARepeatedSearchFollowsStockAndEditsOnEveryServer(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	p := stock(shop, "甲排骨", "乙排骨", "牛腩")
	shop.Work()
	other := shop.Anyone.On(shop.AddServer())
	finds(other, "排骨", "乙排骨", "甲排骨")
	finds(other, "牛腩", "牛腩")

	unpaid := shop.Customer().Order(p["乙排骨"].Times(10))
	finds(other, "排骨", "甲排骨", "乙排骨")
	unpaid.Cancel()
	finds(other, "排骨", "乙排骨", "甲排骨")

	shop.Owner.Mutate(`productUpdate(id: ?, input: {name: "丙排骨"})`, p["牛腩"].ID).OK()
	finds(other, "排骨", "丙排骨", "乙排骨", "甲排骨")
	shop.Owner.Mutate(`productUpdate(id: ?, input: {name: "鸡翅"})`, p["甲排骨"].ID).OK()
	shop.Work()
	finds(other, "排骨", "丙排骨", "乙排骨")
}

func TestARepeatedSearchKeepsToItsStoreAndFilter(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	lake := shop.Store("西湖店")
	ribs := stock(shop, "排骨")["排骨"]
	setRange := func(inRange bool) {
		change := object{"productId": ribs.ID, "inRange": inRange}
		shop.Owner.Mutate("productOverridesSet(storeId: ?, changes: [?])", lake, change).OK()
	}
	atLake := func() shoptest.Response {
		return shop.Anyone.Query(`search(query: "排骨", storeId: ?) { totalCount }`, lake)
	}
	setRange(false)
	shop.Work()

	atLake().Has("totalCount", 0)
	finds(shop.Anyone, "排骨", "排骨")
	shop.Anyone.Query(`search(query: "排骨", filter: {maxPrice: 1}) { totalCount }`).Has("totalCount", 0)
	finds(shop.Anyone, "排骨", "排骨")
	atLake().Has("totalCount", 0)
	setRange(true)
	atLake().Has("totalCount", 1)
}

func TestFewerSimilarProductsAreTheFirstOfMore(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly := shop.Product(1000, 1, object{"name": "五花肉", "part": "肋"})
	for _, name := range []string{"肋排", "精选肋排", "黑猪精选肋排"} {
		shop.Product(1000, 1, object{"name": name, "part": "肋"})
	}

	const query = "similarProducts(productId: ?, first: ?) { name }"
	shop.Owner.Query(query, belly.ID, 3).Has("#.name", []string{"肋排", "精选肋排", "黑猪精选肋排"})
	shop.Owner.Query(query, belly.ID, 1).Has("#.name", []string{"肋排"})
}

func TestSimilarProductsFollowStockAndEdits(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	p := map[string]shoptest.Product{}
	for _, name := range []string{"甲", "乙", "丙"} {
		p[name] = shop.Product(1000, 1, object{"name": name, "part": "肋"})
	}
	similar := func(id string, names ...string) {
		// Staff get no cached response.
		shop.Owner.Query("similarProducts(productId: ?) { name }", id).Has("#.name", append([]string{}, names...))
	}

	similar(p["甲"].ID, "丙", "乙")
	similar(p["丙"].ID, "乙", "甲")
	shop.Customer().Order(p["丙"].Times(1))
	similar(p["甲"].ID, "乙", "丙")
	shop.Owner.Query("similarProducts(productId: ?, first: 1) { name }", p["甲"].ID).Has("#.name", []string{"乙"})
	shop.Owner.Mutate(`productUpdate(id: ?, input: {part: "腩"})`, p["乙"].ID).OK()
	similar(p["甲"].ID, "丙")
	similar(shoptest.FirstStore) // which is no product
}
