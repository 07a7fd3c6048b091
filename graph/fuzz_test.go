package graph_test

import (
	"encoding/base64"
	"slices"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"larder/internal/dev/shoptest"
	"larder/internal/platform/rows"
)

// Any cursor is refused, or leads to the rest of its list from some position on.
func FuzzCursor(f *testing.F) {
	shop := shoptest.NewFuzzed(f)
	for i := range 4 {
		pork := shop.Product(1000+i, 2+i, object{"name": shop.Unique("五花肉")})
		shop.Batch(pork, 2, shop.Now().Add(time.Duration(30+i)*time.Hour))
		shop.Customer().Order(pork.Times(1)).Pay()
	}
	shop.Work()

	// One list for each kind of key.
	lists := []struct {
		field, id string
		whole     []string
	}{
		{field: "orders(", id: "orderNo"},
		{field: "ordersToPack(", id: "orderNo"},
		{field: "auditLog(", id: "id"},
		{field: "products(sort: PRICE_ASC, ", id: "id"},
		{field: "productsLow(", id: "id"},
		{field: "batchesExpiring(", id: "batchNo"},
		{field: `search(query: "五花肉", `, id: "id"},
	}
	page := func(list, first int, after any) ([]string, shoptest.Response) {
		query := lists[list].field + "first: ?, after: ?) { nodes { id: " + lists[list].id + " } pageInfo { endCursor } }"
		response := shop.Owner.Query(query, first, after)
		return rows.Map(response.Get("nodes.#.id").Array(), gjson.Result.String), response
	}
	for i := range lists {
		lists[i].whole, _ = page(i, 100, nil)
		head, response := page(i, 1, nil)
		tail, _ := page(i, 100, response.Text("pageInfo.endCursor"))
		if len(tail) == 0 || !slices.Equal(slices.Concat(head, tail), lists[i].whole) {
			f.Fatalf("%s gave %q and then %q of %q", lists[i].field, head, tail, lists[i].whole)
		}
		key, err := base64.RawURLEncoding.DecodeString(response.Text("pageInfo.endCursor"))
		shop.Must(err)
		f.Add(uint8(i), string(key))
		f.Add(uint8(i), `{"s":"PRICE_ASC","r":-9223372036854775808,"n":9223372036854775807,"m":"\u0000"}`)
		f.Add(uint8(i), `{"n":2147483648}`)
	}

	f.Fuzz(func(t *testing.T, which uint8, key string) {
		shop.Use(t)
		i := int(which) % len(lists)
		got, response := page(i, 100, cursor(key))
		if response.Code() != "" {
			response.Refused("GRAPHQL_VALIDATION_FAILED")
			return
		}
		want := lists[i].whole[max(0, len(lists[i].whole)-len(got)):]
		if i == len(lists)-1 { // a search leaves out just what its cursor names
			want = slices.DeleteFunc(slices.Clone(lists[i].whole), func(id string) bool { return !slices.Contains(got, id) })
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s gave %q of %q", lists[i].field, got, lists[i].whole)
		}
	})
}
