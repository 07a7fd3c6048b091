package graph_test

import (
	"os"
	"regexp"
	"slices"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/vektah/gqlparser/v2/ast"

	"larder/internal/dev/shoptest"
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
			return shop.Owner.Query("auditLog(action: ?, operatorId: ?) { totalCount }", field.Name, e.by.ID).
				OK().Get("totalCount").Int()
		}
		before := count()
		field.call(e.by, e.arguments).OK()
		if added := count() - before; added != 1 {
			t.Errorf("%s wrote %d audit rows, want 1", field.Name, added)
		}
	}
	n := shop.Count(`SELECT count(*) FROM audit_logs l WHERE l::text ~ 'argon2|a-test-password|another password'`)
	if n != 0 {
		t.Errorf("%d audit rows hold a password or its hash", n)
	}
	wantWordsForTheLog(t, shop)
}

// wantWordsForTheLog requires that the console can put each action, kind of target and field of a shop's log
// into words.
func wantWordsForTheLog(t *testing.T, shop *shoptest.Shop) {
	t.Helper()
	var words []byte
	for _, name := range []string{"audit/actions.ts", "audit/fields.ts", "stock/trace.tsx"} {
		text, err := os.ReadFile("../web/admin/areas/" + name)
		shop.Must(err)
		words = append(words, text...)
	}
	found, err := shop.App.Pool.Query(t.Context(), `
		SELECT action FROM audit_logs
		UNION SELECT split_part(target, ':', 1) FROM audit_logs
		UNION SELECT jsonb_object_keys(part)
		FROM audit_logs, jsonb_path_query(jsonb_build_array(before, after), 'strict $.** ? (@.type() == "object")') part`)
	shop.Must(err)
	names, err := pgx.CollectRows(found, pgx.RowTo[string])
	shop.Must(err)
	for _, name := range names {
		if !regexp.MustCompile(`(?i)\b` + regexp.QuoteMeta(name) + `(: |",)`).Match(words) {
			t.Errorf("the console's audit log has no words for %q", name)
		}
	}
}

func TestTheAuditLogNamesWhatItsEntriesReferTo(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	order := shop.Customer().Order(shop.Product(2580, 5, object{"name": "五花肉", "unitGrams": 500}).Times(1)).Pay()
	line := order.Get("lines { id }").Text("lines.0.id")
	shop.Owner.Mutate("orderPack(orderNo: ?, weights: ?)", order.No, []object{{"lineId": line, "grams": 510}}).OK()
	slot := shop.Slot(time.Date(2099, 1, 2, 9, 0, 0, 0, shop.Now().Location()), 1)
	shop.Customer().GivePoints(10)

	const names = "auditLog(action: ?) { nodes { names { id name } } }"
	shop.Owner.Query(names, "orderPack").Has("nodes.0.names", []object{{"id": line, "name": "五花肉"}})
	shop.Owner.Query(names, "deliverySlotCreate").
		Has("nodes.0.names", []object{{"id": slot, "name": "2099-01-02 09:00–11:00"}})
	shop.Owner.Query(names, "pointsAdjust").Has("nodes.0.names.#", 0)
}

func TestTheAuditLogKeepsBeforeAndAfterButNoRefusal(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly := shop.Product(2580, 0)
	editor := shop.Staff("CATALOG")
	editor.Mutate("productUpdate(id: ?, input: {price: 2980})", belly.ID).OK()
	editor.Mutate("productUpdate(id: ?, input: {price: -1})", belly.ID).Refused("INVALID")

	const entries = "auditLog(target: ?) { nodes { action before after address operator { id } } }"
	shop.Owner.Query(entries, "product:"+belly.ID).Has(
		"nodes.#.action", []string{"productUpdate", "productCreate"},
		"nodes.0.operator.id", editor.ID,
		"nodes.0.address", editor.Address,
		"nodes.0.before.@fromstr.priceFen", 2580,
		"nodes.0.after.@fromstr.priceFen", 2980,
		"nodes.1.before", nil,
	)
}
