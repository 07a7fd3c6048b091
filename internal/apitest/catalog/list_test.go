package catalog_test

import (
	"slices"
	"testing"
	"time"

	"larder/internal/dev/shoptest"
)

func TestFiltersFindWhatIsOnSale(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	category := shop.Owner.Mutate(`categoryCreate(input: {code: "pork", name: "猪肉"}) { category { id } }`).
		OK().Text("category.id")
	black, chilled := object{"name": "品种", "value": "黑猪"}, object{"name": "储存", "value": "冷鲜"}
	pork := shop.Product(2580, 5, object{
		"name":       "黑猪五花肉",
		"code":       "PORK-1",
		"categoryId": category,
		"attributes": []object{black, chilled},
	})
	beef := shop.Product(4980, 0, object{"name": "牛腩", "attributes": []object{chilled}})
	shop.Batch(beef, 5, shop.Now().Add(time.Hour)) // too soon to be sold
	draft := shop.Product(2580, 5, object{"name": "五花新品", "status": enum("DRAFT")})

	const find = "products(filter: ?, sort: PRICE_ASC) { totalCount nodes { id } }"
	for _, c := range []struct {
		filter object
		want   []string
	}{
		{object{}, []string{pork.ID, beef.ID}},
		{object{"text": "五花"}, []string{pork.ID}},
		{object{"text": " 腩 "}, []string{beef.ID}},
		{object{"text": "pork-1"}, []string{pork.ID}},
		{object{"text": "%"}, []string{}},
		{object{"minPrice": 2581}, []string{beef.ID}},
		{object{"minPrice": 2580, "maxPrice": 2580}, []string{pork.ID}},
		{object{"attributes": []object{chilled}}, []string{pork.ID, beef.ID}},
		{object{"attributes": []object{chilled, black}}, []string{pork.ID}},
		{object{"inStock": true}, []string{pork.ID}},
		{object{"status": enum("DRAFT")}, []string{}},
	} {
		shop.Anyone.Query(find, c.filter).Has("nodes.#.id", c.want, "totalCount", len(c.want))
	}
	shop.Anyone.Query("products(categoryId: ?) { nodes { id } }", category).Has("nodes.#.id", []string{pork.ID})
	shop.Owner.Query(find, object{"status": enum("DRAFT")}).Has("nodes.#.id", []string{draft.ID})
	shop.Anyone.Query("product(id: ?) { id }", draft.ID).Has("@this", nil)

	shop.Owner.Mutate("categoryUpdate(id: ?, input: {visible: false})", category).OK()
	shop.Anyone.Query("categories { id }").Has("#", 0)
	shop.Owner.Query("categories { name }").Has("#.name", []string{"猪肉"})
}

func TestPagesOfEverySortHaveNoGapsOrRepeats(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	var all []shoptest.Product
	for _, price := range []int{200, 100, 200, 0, 200, 300, 100} {
		all = append(all, shop.Product(price, 5))
	}
	shop.Customer().Order(all[1].Times(3), all[4].Times(1)).Pay()

	const page = "products(sort: ?, first: 2, after: ?) { nodes { id } pageInfo { hasNextPage endCursor } }"
	for sort, want := range map[enum][]int{
		"POPULAR":    {1, 4, 6, 5, 3, 2, 0},
		"NEWEST":     {6, 5, 4, 3, 2, 1, 0},
		"PRICE_ASC":  {3, 6, 1, 4, 2, 0, 5},
		"PRICE_DESC": {5, 4, 2, 0, 6, 1, 3},
	} {
		var got []int
		var after any
		for more := true; more && len(got) <= len(all); {
			response := shop.Anyone.Query(page, sort, after).OK()
			for _, id := range response.Get("nodes.#.id").Array() {
				got = append(got, slices.IndexFunc(all, func(p shoptest.Product) bool { return p.ID == id.String() }))
			}
			more = response.Get("pageInfo.hasNextPage").Bool()
			after = response.Text("pageInfo.endCursor")
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s gave %v, want %v", sort, got, want)
		}
	}

	after := shop.Anyone.Query(page, enum("NEWEST"), nil).Text("pageInfo.endCursor")
	shop.Product(100, 0)
	shop.Anyone.Query(page, enum("NEWEST"), after).Has("nodes.#.id", []string{all[4].ID, all[3].ID})
	shop.Anyone.Query(page, enum("POPULAR"), after).Refused("GRAPHQL_VALIDATION_FAILED")
}
