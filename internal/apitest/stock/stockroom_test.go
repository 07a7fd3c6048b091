package stock_test

import (
	"testing"
	"time"

	"larder/internal/dev/shoptest"
)

var (
	farm      = object{"farmName": "示例牧场", "origin": "浙江金华", "slaughteredOn": "2026-03-09"}
	certified = farm.With(object{"quarantineCertificate": "Q-1", "qualityCertificate": "M-1"})
)

func receive(shop *shoptest.Shop, p shoptest.Product, batchNo string, fields object) shoptest.Response {
	input := object{
		"productId": p.ID, "batchNo": batchNo, "quantity": 10, "expiresAt": shop.Now().Add(72 * time.Hour),
	}.With(fields)
	return shop.Owner.Mutate(
		"batchReceive(input: ?) { batch { onSale cost supplier supplierDetails { id name address phone } } }", input,
	)
}

func cut(shop *shoptest.Shop, batchNo string, units int, pieces ...object) shoptest.Response {
	const call = `batchCut(input: ?) {
		batch { total cuts { batchNo total expiresAt onSale supplier cutFrom { batchNo } } }
	}`
	return shop.Owner.Mutate(call, object{"batchNo": batchNo, "quantity": units, "pieces": pieces})
}

func piece(p shoptest.Product, batchNo string, units int) object {
	return object{"productId": p.ID, "batchNo": batchNo, "quantity": units}
}

func TestABatchKeepsItsSupplierAndCost(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly := shop.Product(2580, 0)
	details := object{"name": "示例肉联厂", "address": "示例路 9 号", "phone": "138 0013 8000"}
	id := shop.Owner.Mutate("supplierCreate(input: ?) { supplier { id } }", details).OK().Text("supplier.id")
	shop.Owner.Mutate("supplierCreate(input: ?)", details).Refused("TAKEN", "input.name")

	receive(shop, belly, "A", object{"supplier": " 示例肉联厂 ", "cost": 1650}).Has(
		"batch.cost", 1650, "batch.supplierDetails.id", id, "batch.supplierDetails.phone", shoptest.Phone)
	receive(shop, belly, "B", object{"supplier": "新供应商"}).Has("batch.supplierDetails.name", "新供应商", "batch.cost", nil)
	receive(shop, belly, "C", object{"cost": -1}).Refused("INVALID", "input.cost")

	shop.Owner.Mutate("supplierUpdate(id: ?, input: ?)", id, details.With(object{"name": "改了名"})).OK()
	shop.Owner.Query("batches(supplierId: ?) { totalCount nodes { supplier supplierDetails { name } } }", id).Has(
		"totalCount", 1, "nodes.0.supplier", "示例肉联厂", "nodes.0.supplierDetails.name", "改了名")
	shop.Owner.Query("suppliers { totalCount }").Has("totalCount", 2)
	if n := shop.Count("SELECT count(*) FROM audit_logs WHERE strpos(after::text, $1) > 0", shoptest.Phone); n != 0 {
		t.Errorf("%d audit rows hold the supplier's number", n)
	}
}

func TestRequiringCertificatesKeepsABatchAndItsCutsOffSaleUntilItHasBoth(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	side, belly := shop.Product(90000, 0), shop.Product(2580, 0)
	buyer := shop.Customer()
	require := func(on bool) { shop.Owner.Mutate("stockRulesUpdate(requireCertificates: ?)", on).OK() }
	wantAvailable := func(p shoptest.Product, units int) {
		t.Helper()
		shop.Anyone.Query("product(id: ?) { available }", p.ID).Has("available", units)
	}

	receive(shop, side, "OLD", object{}).Has("batch.onSale", true)
	wantAvailable(side, 10)
	require(true)
	wantAvailable(side, 0)
	buyer.TryPlace(buyer.Basket(side.Times(1))).Refused("OUT_OF_STOCK")

	receive(shop, side, "HALF", object{"trace": farm.With(object{"quarantineCertificate": "Q-1"})}).
		Has("batch.onSale", false)
	receive(shop, side, "BLANK", object{"trace": certified.With(object{"qualityCertificate": " "})}).
		Refused("INVALID", "input.trace.qualityCertificate")
	cut(shop, "HALF", 1, piece(belly, "HALF-1", 8)).Has("batch.cuts.0.onSale", false)

	shop.Owner.Mutate("batchTraceSet(batchNo: ?, trace: ?) { batch { onSale } }", "HALF-1", certified).
		Has("batch.onSale", true)
	wantAvailable(side, 9)
	buyer.Order(belly.Times(8))

	shop.Owner.Mutate(`batchRecall(batchNo: "HALF", reason: "抽检不合格")`).OK()
	require(false)
	wantAvailable(side, 10)
}

func TestACutInheritsItsTraceAndNeverOutlivesItsSource(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	side, belly, mince := shop.Product(90000, 0), shop.Product(2580, 0), shop.Product(1980, 0)
	receive(shop, side, "S", object{"trace": certified, "supplier": "示例肉联厂"}).OK()
	shop.Customer().Order(side.Times(7))

	cut(shop, "S", 4, piece(belly, "S-1", 20)).Refused("OUT_OF_STOCK", "input.quantity")
	outliving := piece(mince, "S-2", 5).With(object{"expiresAt": shop.Now().Add(73 * time.Hour)})
	cut(shop, "S", 1, piece(belly, "S-1", 20), outliving).Refused("INVALID", "input.pieces.1.expiresAt")
	cut(shop, "S", 1, piece(belly, "S-1", 20), piece(mince, "S-1", 5)).Refused("TAKEN", "input.pieces.1.batchNo")
	shop.WantStock("S", 10, 7)

	cut(shop, "S", 2, piece(belly, "S-1", 20)).Has(
		"batch.total", 8, "batch.cuts.0.total", 20, "batch.cuts.0.supplier", "示例肉联厂", "batch.cuts.0.cutFrom.batchNo", "S",
		"batch.cuts.0.expiresAt", shop.Now().Add(72*time.Hour))
	cut(shop, "S", 1, piece(belly, "S-1", 20)).Refused("TAKEN")
	cut(shop, "S-1", 3, piece(mince, "S-1-1", 3).With(object{"expiresAt": shop.Now().Add(24 * time.Hour)})).OK()
	shop.Owner.Query(`batch(batchNo: "S") { cuts { batchNo } movements(first: 1) { nodes { type cause quantity } } }`).
		Has(
			"cuts.#.batchNo", []string{"S-1"}, "movements.nodes.0", object{"type": "ADJUST", "cause": "CUT", "quantity": -2})

	shop.Owner.Mutate(`batchTraceSet(batchNo: "S", trace: ?)`, certified.With(object{"farmName": "更正后的牧场"})).OK()
	shop.Anyone.Query(`trace(batchNo: "S-1-1") { batchNo farmName origin qualityCertificate product { id } }`).Has(
		"batchNo", "S-1-1", "farmName", "更正后的牧场", "origin", "浙江金华", "qualityCertificate", "M-1", "product.id", mince.ID)

	shop.Advance(24 * time.Hour)
	cut(shop, "S-1-1", 1, piece(mince, "LATE", 1)).Refused("NOT_ON_SALE")
}
