package graph_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/99designs/gqlgen/graphql/introspection"

	"larder/internal/dev/shoptest"
)

// doubling returns fragments of which F0 stands for 2^40 of field.
func doubling(on, field string) string {
	var fragments strings.Builder
	for i := range 40 {
		fmt.Fprintf(&fragments, " fragment F%d on %s { ...F%d ...F%[3]d }", i, on, i+1)
	}
	return fragments.String() + fmt.Sprintf(" fragment F40 on %s { %s }", on, field)
}

func TestAnOperationThatIsTooLargeNeverReachesTheDatabase(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	var aliases strings.Builder
	for i := range 21 {
		fmt.Fprintf(&aliases, "a%d: categories { id } ", i)
	}
	var inner strings.Builder
	for i := range 400 {
		fmt.Fprintf(&inner, "a%d: totalCount ", i)
	}
	for _, c := range []struct{ limit, document string }{
		{"1 MiB", "{ now } #" + strings.Repeat("x", 1<<20)},
		{"tokens", "{" + strings.Repeat(" now", 3000) + "}"},
		{"root fields", "{" + aliases.String() + "}"},
		{
			"fields and fragments",
			"{ products { ...A ...A ...A } } fragment A on ProductConnection {" + inner.String() + "}",
		},
		{
			"deep",
			`{ batch(batchNo: "x") {` + strings.Repeat("product { batches(first: 1) { nodes {", 4) +
				"batchNo" + strings.Repeat("}", 14),
		},
		{
			"smaller pages",
			"{ products(first: 100) { nodes { batches(first: 100) { nodes { movements(first: 100) { nodes { id } } } } } } }",
		},
		{"100 rows", "{ products(first: 101) { totalCount } }"},
		{"100 rows", "query($n: Int! = 101) { products(first: $n) { totalCount } }"},
		{"fields and fragments", "{ products { ...F0 } }" + doubling("ProductConnection", "totalCount")},
		{"fields and fragments", "{ __schema { ...F0 } }" + doubling("__Schema", "description")},
		{"fields and fragments", `subscription { orderChanged(orderNo: "x") { ...F0 } }` + doubling("Order", "id")},
	} {
		statements := shop.Statements(func() {
			response := shop.Owner.Send(c.document, nil)
			if response.Code() != "TOO_COMPLEX" || !strings.Contains(response.Body.Raw, c.limit) {
				t.Errorf("%.80s gave %.300s, want TOO_COMPLEX about %q", c.document, response.Body, c.limit)
			}
		})
		if statements != 0 {
			t.Errorf("%.80s ran %d statements", c.document, statements)
		}
	}
	shop.Owner.Send("query($n: Int!) { products(first: $n) { totalCount } }", object{"n": 101}).Refused("TOO_COMPLEX")
	shop.Owner.Query(`orders(first: 100) { nodes {
		orderNo lines { name product { name } batches { trace { farmName } } }
	} }`).OK()
}

func TestIntrospectionWorksUnlessItIsTurnedOff(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	shop.Anyone.Send(introspection.Query, nil).Has("queryType.name", "Query", "types.#", len(schema.Types))

	shop.Env["LARDER_INTROSPECTION"] = "false"
	closed := shop.Owner.On(shop.AddServer())
	closed.Send(introspection.Query, nil).Refused("FORBIDDEN")
	closed.Query(`... { hidden: __type(name: "Order") { name } }`).Refused("FORBIDDEN")
	closed.Query("__typename").Has("@this", "Query")
}

func TestAPageSizeOfNullIsRefused(t *testing.T) {
	t.Parallel()
	shoptest.New(t).Anyone.Send("query($n: Int) { products(first: $n) { totalCount } }", object{"n": nil}).
		Refused("GRAPHQL_VALIDATION_FAILED")
}
