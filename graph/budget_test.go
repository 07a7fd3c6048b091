package graph_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/99designs/gqlgen/graphql/introspection"
	"github.com/vektah/gqlparser/v2/ast"

	"larder/internal/dev/shoptest"
	"larder/internal/dev/webtest"
	"larder/web"
)

// aliases returns n of a selection, each under its own name.
func aliases(n int, selection string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, "a%d: %s ", i, selection)
	}
	return text.String()
}

// A largeShop has a page of products with the longest description, and a page of orders with the most lines.
type largeShop struct {
	*shoptest.Shop
	product shoptest.Product
	buyer   *shoptest.Customer
	order   *shoptest.Order
}

func newLargeShop(t *testing.T) largeShop {
	t.Helper()
	s := largeShop{Shop: shoptest.New(t)}
	var lines []object
	for range 100 {
		s.product = s.Product(100, 1000, object{"part": "五花肉", "description": strings.Repeat("肉", 5000)})
		lines = append(lines, s.product.Times(1))
	}
	s.buyer = s.Customer()
	for range 20 {
		s.order = s.buyer.Order(lines...).Pay()
	}
	s.Work()
	return s
}

func TestALargeShop(t *testing.T) {
	t.Parallel()
	shop := newLargeShop(t)
	whatIsLoadedAndWrittenIsBounded(t, shop)
	ordinaryOperationsPass(t, shop)
}

func whatIsLoadedAndWrittenIsBounded(t *testing.T, shop largeShop) {
	t.Helper()
	visitor := shop.Visitor
	owner := func() *shoptest.Client { return shop.Owner }
	for name, c := range map[string]struct {
		by       func() *shoptest.Client
		document string
	}{
		"texts of a page": {visitor, "{ products(first: 100) { nodes { " + aliases(980, "description") + "} } }"},
		"texts of one": {
			visitor,
			shoptest.Fill("{ product(id: ?) { ", shop.product.ID) + aliases(980, "description") + "} }",
		},
		"similar products": {
			visitor,
			shoptest.Fill("{ similarProducts(productId: ?, first: 100) { ", shop.product.ID) +
				aliases(900, "description") + "} }",
		},
		"introspection": {visitor, "{ __schema { types { fields { " + aliases(980, "description") + "} } } }"},
		"names alone":   {visitor, "{ __schema { types { fields { " + aliases(980, "__typename") + "} } } }"},
		"long aliases": {
			owner,
			"{ products(first: 100) { nodes { " +
				strings.ReplaceAll(aliases(900, "id"), "a", strings.Repeat("a", 200)) + "} } }",
		},
		"one longer alias": {visitor, "{ products(first: 100) { nodes { " + strings.Repeat("a", 5000) + ": id } } }"},
		"pages never shown": {
			visitor,
			"{ products(first: 100) { nodes { " + aliases(200, "reviews { __typename }") + "} } }",
		},
		"rows never shown": {visitor, "{ " + aliases(20, "products(first: 100) { __typename }") + "}"},
		"a long argument": {
			visitor,
			`{ products { nodes { reviews(after: "` + strings.Repeat("A", 2000) + `") { totalCount } } } }`,
		},
		"lines":              {owner, "{ orders { nodes { lines { " + aliases(150, "quantity") + "} } } }"},
		"the lines' product": {owner, "{ orders { nodes { lines { product { description } } } } }"},
	} {
		for transport, response := range map[string]shoptest.Response{
			"HTTP": c.by().Send(c.document, nil), "a socket": c.by().Socket().Start(c.document).Next(),
		} {
			if response.Code() != "TOO_COMPLEX" || len(response.Body.Raw) > 1000 {
				t.Errorf("%s over %s: %.300s", name, transport, response.Body.Raw)
			}
		}
	}

	large := "lines { product { " + aliases(10, "description") + "} }"
	shop.buyer.Socket().Start("subscription { orderChanged(orderNo: ?) { "+large+" } }", shop.order.No).Next().
		Refused("TOO_COMPLEX")
	packed := shop.Owner.Mutate("orderPack(orderNo: ?) { order { "+large+" } }", shop.order.No).Refused("TOO_COMPLEX")
	if !strings.Contains(packed.Body.Raw, "have been made") {
		t.Errorf("a mutation does not say that it took effect: %s", packed.Body)
	}
	shop.order.WantStatus("PACKED")

	// What is within the limits comes whole, the second time too.
	for range 2 {
		visitor().Query("products(first: 100) { nodes { "+aliases(5, "description")+"} }").
			Has("nodes.#", 100, "nodes.99.a4", strings.Repeat("肉", 5000))
	}
}

func ordinaryOperationsPass(t *testing.T, shop largeShop) {
	t.Helper()
	known := object{
		"id": shop.product.ID, "productId": shop.product.ID, "customerId": shop.buyer.ID, "orderNo": shop.order.No,
		"batchNo": shop.product.BatchNo, "query": "五花肉",
	}
	send := func(by *shoptest.Client, op webtest.Operation) {
		if op.Operation != ast.Query {
			by = shop.Visitor() // the limits on what it names come before the check of who may call it
		}
		variables := object{}
		for _, v := range op.VariableDefinitions {
			if v.Type.NonNull && v.DefaultValue == nil {
				variables[v.Variable] = sampleOf(v.Variable, v.Type, known)
			}
		}
		for _, e := range by.Send(op.Document, variables).Body.Get("errors").Array() {
			code := e.Get("extensions.code").String()
			if code == "TOO_COMPLEX" || code == "RATE_LIMITED" || e.Get("path.0").String() == "variable" {
				t.Errorf("%s: %s", op.Name, e)
			}
		}
	}
	rider := shop.Rider()
	for page, by := range map[string]*shoptest.Client{
		"admin":  shop.Owner,
		"common": shop.Owner,
		"rider":  rider,
		"client": shop.buyer.Client,
	} {
		operations, err := webtest.Operations(os.DirFS("../web"), page)
		if err != nil || len(operations) == 0 {
			t.Errorf("%s has %d operations: %v", page, len(operations), err)
		}
		for _, op := range operations {
			send(by.From(shop.Visitor().Address), op)
		}
	}
	story, err := webtest.Operations(os.DirFS("../web"), "playground/story")
	if err != nil || len(story) != len(web.Story()) {
		t.Errorf("the story has %d operations: %v", len(story), err)
	}
	for _, op := range story {
		send(shop.Owner, op)
	}
	for range 5 { // as GraphiQL sends it each time that the playground opens
		shop.Anyone.Send(introspection.Query, nil).Has("types.#", len(schema.Types))
	}
}

// sampleOf returns a value of a type that a variable requires.
func sampleOf(name string, of *ast.Type, known object) any {
	if of.Elem != nil {
		return []any{}
	}
	definition := schema.Types[of.NamedType]
	switch {
	case definition.Kind == ast.Enum:
		return definition.EnumValues[0].Name
	case definition.Kind == ast.InputObject:
		fields := object{}
		for _, field := range definition.Fields {
			if field.Type.NonNull && field.DefaultValue == nil {
				fields[field.Name] = sampleOf(field.Name, field.Type, known)
			}
		}
		return fields
	case known[name] != nil:
		return known[name]
	}
	return object{
		"Int":      100,
		"Fen":      100,
		"Float":    1,
		"Boolean":  true,
		"String":   "x",
		"ID":       unknownID,
		"Date":     "2026-03-10",
		"DateTime": "2026-03-10T09:00:00+08:00",
	}[of.NamedType]
}

func TestErrorsAreFewAndShort(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	for range 5 {
		shop.Product(100, 0)
	}
	var spreads strings.Builder
	for i := range 200 {
		fmt.Fprintf(&spreads, "query q%d { ...F } ", i)
	}
	for document, want := range map[string]int{
		spreads.String() + "fragment F on Query { " + aliases(400, "nothing") + "}":          20,
		`{ products(first: "` + strings.Repeat("x", 100_000) + `") { totalCount } }`:         1,
		"{ products { nodes { " + aliases(250, "batches(first: 1) { __typename }") + "} } }": 1000,
	} {
		errs := shop.Visitor().Send(document, nil).Body.Get("errors")
		if len(errs.Array()) != want || len(errs.Raw) > want*1200 {
			t.Errorf("%.60s has %d errors in %d bytes, want %d", document, len(errs.Array()), len(errs.Raw), want)
		}
	}
}

func TestVariablesHoldOnlySoManyValues(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	shop.Anyone.Send("{ now }", object{"unused": make([]struct{}, 20_000)}).Refused("TOO_COMPLEX")
	shop.Anyone.Send("{ now }", object{"unused": strings.Repeat(`",{[\`, 20_000)}).OK()
}
