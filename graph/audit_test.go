package graph_test

import (
	"slices"
	"testing"

	"github.com/vektah/gqlparser/v2/ast"

	"larder/internal/shoptest"
)

func TestEveryMutationByStaffOrARiderIsAudited(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	known := examples(shop)
	for _, field := range rootFields() {
		who := admitted(field.Name)
		// paymentCheck decides nothing: it asks WeChat sooner than the worker would.
		if field.operation != ast.Mutation || known[field.Name] == nil || field.Name == "paymentCheck" ||
			slices.Equal(who, []string{"anyone"}) || slices.Equal(who, []string{"customer"}) {
			continue
		}
		e := known[field.Name]()
		count := func() int64 {
			return shop.Owner.Query("auditLog(action: ?, operatorId: ?) { totalCount }", field.Name, e.by.ID).OK().Get("totalCount").Int()
		}
		before := count()
		field.call(e.by, e.arguments).OK()
		if added := count() - before; added != 1 {
			t.Errorf("%s wrote %d audit rows, want 1", field.Name, added)
		}
	}
	if n := shop.Count(`SELECT count(*) FROM audit_logs l WHERE l::text ~ 'argon2|a-test-password|another password'`); n != 0 {
		t.Errorf("%d audit rows hold a password or its hash", n)
	}
}

func TestTheAuditLogKeepsBeforeAndAfterButNoRefusal(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly, editor := shop.Product(2580, 0), shop.Staff("CATALOG")
	editor.Mutate("productUpdate(id: ?, input: {price: 2980})", belly.ID).OK()
	editor.Mutate("productUpdate(id: ?, input: {price: -1})", belly.ID).Refused("INVALID")

	shop.Owner.Query("auditLog(target: ?) { nodes { action before after address operator { id } } }", "product:"+belly.ID).Has(
		"nodes.#.action", []string{"productUpdate", "productCreate"}, "nodes.0.operator.id", editor.ID, "nodes.0.address", editor.Address,
		"nodes.0.before.@fromstr.priceFen", 2580, "nodes.0.after.@fromstr.priceFen", 2980, "nodes.1.before", nil)
}
