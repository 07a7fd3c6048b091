package stock_test

import (
	"fmt"
	"testing"

	"larder/internal/dev/shoptest"
)

// spellings of QP-7.
var spellings = []string{
	"QP-7", "qp-7", "ＱＰ－７", "QP–7", "QP——7", "QP−7", "QP - 7", "QP\u00a0-7", "\u200bQP-7", "QP-\u00ad7\ufeff",
}

func TestEverySpellingOfABatchNumberNamesOneBatch(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	side, belly := shop.Product(90000, 5), shop.Product(2580, 0)
	receive(shop, belly, "QP-7", object{"quantity": 100, "trace": farm}).OK()

	for i, typed := range spellings {
		receive(shop, belly, typed, object{}).Refused("TAKEN", "input.batchNo")
		shop.Owner.Mutate("batchCut(input: ?)", object{
			"batchNo": side.BatchNo, "quantity": 1,
			"pieces": []object{{"productId": belly.ID, "batchNo": typed, "quantity": 1}},
		}).Refused("TAKEN", "input.pieces.0.batchNo")

		shop.Owner.Query("batch(batchNo: ?) { batchNo }", typed).Has("batchNo", "QP-7")
		shop.Anyone.Query("trace(batchNo: ?) { batchNo }", typed).Has("batchNo", "QP-7")
		shop.Owner.Mutate("batchTraceSet(batchNo: ?, trace: ?, version: ?)", typed, farm, i+1).OK()
		shop.Owner.Mutate("stocktakeCount(batchNo: ?, counted: 1)", typed).OK()
		shop.Owner.Mutate(
			`batchAdjust(input: {batchNo: ?, delta: -1, cause: LOST, reason: "丢失", idempotencyKey: ?})`, typed,
			fmt.Sprint("key-", i),
		).OK()
		shop.Owner.Mutate("batchCut(input: ?)", object{
			"batchNo": typed, "quantity": 1,
			"pieces": []object{{"productId": belly.ID, "batchNo": shop.Unique("C"), "quantity": 1}},
		}).OK()
	}

	shop.WantStock("QP-7", 100-2*len(spellings), 0)
	shop.Owner.Query(`auditLog(target: "batch:QP-7", action: "stocktakeCount") { totalCount }`).
		Has("totalCount", len(spellings))
}

func TestNumbersThatOnlyLookCloseAreDifferentBatches(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly := shop.Product(2580, 0)
	different := []string{"QP-7", "QP7", "QP-07", "QP-70", "1-23", "12-3", "100", "10", "1", "0", "1e2", "批次一", "批次二"}
	for _, number := range different {
		receive(shop, belly, number, object{}).OK()
	}
	for _, number := range []string{"0100", "100.0", "000"} {
		receive(shop, belly, number, object{}).Refused("TAKEN")
	}
}

func TestOfSpellingsSentAtOnceOneComesIn(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly := shop.Product(2580, 0)

	duplicates := shoptest.Concurrently(len(spellings), func(i int) shoptest.Response {
		return receive(shop, belly, spellings[i], object{})
	})
	others := shoptest.Concurrently(len(spellings), func(i int) shoptest.Response {
		return receive(shop, belly, fmt.Sprint("N", i), object{"supplier": spellings[i]})
	})

	if duplicates[""] != 1 || duplicates["TAKEN"] != len(spellings)-1 || others[""] != len(spellings) {
		t.Errorf("responses = %v and %v", duplicates, others)
	}
	shop.Owner.Query("suppliers { totalCount }").Has("totalCount", 1)
}

func TestOtherIdentifiersFollowTheSameRule(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	for mutation, input := range map[string]func(i int, typed string) object{
		"productCreate":  func(_ int, typed string) object { return object{"code": typed, "name": "牛腩", "price": 100} },
		"categoryCreate": func(_ int, typed string) object { return object{"code": typed, "name": "牛肉"} },
		"supplierCreate": func(_ int, typed string) object { return object{"name": typed} },
		"staffCreate": func(_ int, typed string) object {
			return object{"username": typed, "name": "骑手", "password": shoptest.Password}
		},
		"staffRoleCreate": func(_ int, typed string) object {
			return object{"name": typed, "permissions": []enum{"ORDERS"}}
		},
		"memberLevelCreate": func(i int, typed string) object {
			return object{"name": typed, "minSpend": i + 1, "pointsPercent": 100}
		},
	} {
		shop.Owner.Mutate(mutation+"(input: ?)", input(0, "QP-7")).OK()
		shop.Owner.Mutate(mutation+"(input: ?)", input(1, "ｑｐ – 7")).Refused("TAKEN")
	}
	shop.Owner.Query(`products(filter: {text: "ｑｐ–7"}) { totalCount nodes { code } }`).
		Has("totalCount", 1, "nodes.0.code", "QP-7")
}

func TestAStoredDuplicateOfASupplierCanStillBeEdited(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	create := func(name string) string {
		return shop.Owner.Mutate("supplierCreate(input: {name: ?}) { supplier { id } }", name).OK().Text("supplier.id")
	}
	create("Acme")
	create("Other")
	duplicate := create("twin")
	shop.Exec("UPDATE suppliers SET name = 'ACME', twin_no = 1 WHERE name = 'twin'")

	shop.Owner.Mutate(
		`supplierUpdate(id: ?, input: {name: "ACME", phone: "400-820-8820"}) { supplier { phone } }`, duplicate,
	).Has("supplier.phone", "4008208820")
	shop.Owner.Mutate(`supplierUpdate(id: ?, input: {name: "OTHER"})`, duplicate).Refused("TAKEN")
	receive(shop, shop.Product(100, 0), "B", object{"supplier": "ACME"}).OK()
	shop.Owner.Query("batches(supplierId: ?) { totalCount }", duplicate).Has("totalCount", 1)
}

func TestAPlaceholderIsNoCertificate(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly := shop.Product(2580, 1)
	for _, typed := range []string{"待补", "无", "無", "暂无", "N/A", "-", "／", "0", "００００", "待补 3/12", "后补1", "TBD 2"} {
		for _, field := range []string{"quarantineCertificate", "qualityCertificate"} {
			trace := certified.With(object{field: typed})
			receive(shop, belly, "NEW", object{"trace": trace}).Refused("INVALID", "input.trace."+field)
			shop.Owner.Mutate("batchTraceSet(batchNo: ?, trace: ?)", belly.BatchNo, trace).Refused("INVALID", "trace."+field)
		}
	}
	receive(shop, belly, "NEW", object{"producedOn": "2026-03-11"}).Refused("INVALID", "input.producedOn")
	receive(shop, belly, "NEW", object{
		"producedOn": "2026-03-10", "trace": certified.With(object{"qualityCertificate": "无锡 No.３２０２"}),
	}).OK()
}
