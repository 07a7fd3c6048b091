package sheets_test

import (
	"strings"
	"testing"
	"time"

	"larder/internal/dev/shoptest"
)

func importBatches(s *shoptest.Shop, file string) shoptest.Response {
	return send(s.Owner, "batchImport", file, false)
}

func withProducts(t *testing.T) *shoptest.Shop {
	t.Helper()
	s := shoptest.New(t)
	importProducts(s, template(t, "products.csv")).OK()
	return s
}

func TestTheGoodsInTemplateIsReceivedOnce(t *testing.T) {
	t.Parallel()
	s, file := withProducts(t), template(t, "batches.csv")
	belly := shoptest.Product{ID: product(s, "P001", "id").Text("id")}
	available := func(units int) { s.Anyone.Query("product(id: ?) { available }", belly.ID).Has("available", units) }

	preview := send(s.Owner, "batchImport", file, true).Has(counts(2, 0, 0)...).
		Has("report.newNames", []string{"示例肉联厂"}, "report.ignoredColumns", []string{})
	available(0)
	importBatches(s, file).Has("report", preview.Get("report").Value())
	available(40)

	s.Owner.Query(`batch(batchNo: "B260310-01") {
		expiresAt producedOn supplier cost movements { nodes { type quantity operator } }
		trace { farmName slaughteredOn origin quarantineCertificate qualityCertificate } }`).Has("@this", object{
		"expiresAt": "2026-03-13T23:59:59+08:00", "producedOn": "2026-03-10", "supplier": "示例肉联厂", "cost": 2150,
		"movements": object{"nodes": []object{{"type": "INBOUND", "quantity": 40, "operator": "Owner"}}},
		"trace": object{
			"farmName":              "示例牧场",
			"slaughteredOn":         "2026-03-09",
			"origin":                "浙江金华",
			"quarantineCertificate": "A3300000001",
			"qualityCertificate":    "B3300000001",
		},
	})
	s.Owner.Query(`batch(batchNo: "B260310-02") { expiresAt trace { farmName } }`).
		Has("expiresAt", "2026-03-12T18:00:00+08:00", "trace", nil)
	s.Owner.Query(`auditLog(target: "batch:B260310-01") { nodes { action reason } }`).
		Has("nodes", []object{{"action": "batchReceive", "reason": "import"}})

	// Nor does it matter that the goods have since been sold, and have expired.
	s.Customer().Order(belly.Times(3)).Pay()
	s.Advance(5 * 24 * time.Hour)
	importBatches(s, file).Has(counts(0, 0, 2)...)
	importBatches(s, "Expiry;QTY;SKU;Batch\n2026年3月13日;４０;P001;Ｂ260310-01\n").Has(counts(0, 0, 1)...)
	s.WantStock("B260310-01", 37, 0)
}

func TestEachBadGoodsInRowIsNamedAndNoneIsReceived(t *testing.T) {
	t.Parallel()
	s := withProducts(t)
	const headings = "batch_no,code,quantity,expires_at,supplier,farm,slaughtered_on,quarantine_certificate\n"
	importBatches(s, headings+"OLD,P001,5,2026-04-01\n").OK()

	wantFaults(t, importBatches(s, headings+strings.Join([]string{
		"B1,P001,5,2026-04-01,新供应商",
		"B1,P001,5,2026-04-01",
		"OLD,P002,6,2026-04-01",
		"B2,P999,5,2026-04-01",
		"B3,p001,1.5,04/05/2026",
		"B4,P001,0,2026-03-09",
		"B5,P001,5,2026-04-01,,,,A1",
		"B6,P001,5,2026-04-01,,牧场,2026-03-11",
		"B7,P001,,2026-04-01,,牧场,2026-03-09,待补",
	}, "\n")),
		"3.batchNo already in row 2", `4.code with "P001" here`, `4.quantity with "5" here`, "5.code No product",
		"6.quantity whole number", "6.expiresAt which is the month", "7.quantity between", "7.expiresAt already expired",
		"8.farmName needs this too", "8.slaughteredOn needs this too", "9.slaughteredOn future",
		"10.quantity empty", "10.quarantineCertificate not a certificate")

	if n := s.Count("SELECT (SELECT count(*) FROM product_batches) + (SELECT count(*) FROM suppliers)"); n != 1 {
		t.Errorf("%d batches and suppliers, want the one batch", n)
	}
	wantFaults(t, importBatches(s, "batch,code,qty,expiry,origin,farm\nB1,P001,5,2026-04-01,浙江,牧场\n"),
		"2.slaughteredOn column slaughtered_on (屠宰日期)")
	importBatches(s, "batch_no,code,quantity\nB1,P001,5\n").Refused("INVALID", "input.file")
}

func TestAnImportedBatchWaitsForItsCertificates(t *testing.T) {
	t.Parallel()
	s := withProducts(t)
	s.Owner.Mutate("stockRulesUpdate(requireCertificates: true)").OK()

	importBatches(s, template(t, "batches.csv")).OK()

	product(s, "P001", "available").Has("available", 40)
	product(s, "P002", "available").Has("available", 0)
}

func TestASupplierSpeltAnotherWayIsTheSameOne(t *testing.T) {
	t.Parallel()
	s := withProducts(t)
	s.Owner.Mutate(`supplierCreate(input: {name: "示例（上海）肉联厂"})`).OK()
	const file = "batch,code,qty,expiry,supplier\n" +
		"B1,P001,5,2026-04-01,示例(上海) 肉联厂\nB2,P001,5,2026-04-01,Acme\nB3,P001,5,2026-04-01,ACME\n"

	if got := shoptest.Concurrently(3, func(int) shoptest.Response { return importBatches(s, file) }); got[""] != 3 {
		t.Errorf("got %v", got)
	}
	s.Owner.Query("batches { nodes { supplier } }").Has("nodes.#.supplier", []string{"Acme", "Acme", "示例（上海）肉联厂"})
}

func TestABatchSpeltAnotherWayComesInOnce(t *testing.T) {
	t.Parallel()
	s := withProducts(t)
	const headings = "batch,code,qty,expiry\n"
	importBatches(s, headings+"LN-90,P001,5,2026-04-01\n010203,P001,5,2026-04-01\n").Has(counts(2, 0, 0)...)

	spellings := [][2]string{
		{"ln-90", "10203"}, {"ＬＮ－９０", "0010203"}, {"LN – 90", "10203.0"}, {"L\u200bN-90", "01 02 03"},
	}
	for _, rows := range spellings {
		file := headings + rows[0] + ",p001,5,2026-04-01\n" + rows[1] + ",P001,5,2026-04-01\n"
		importBatches(s, file).Has(counts(0, 0, 2)...)
	}
	wantFaults(t, importBatches(s, headings+"ln-90,P001,6,2026-04-01\n"), "2.quantity LN-90 has already come in")
	wantFaults(t, importBatches(s, headings+"007,P001,5,2026-04-01\n7,P001,5,2026-04-01\n"), "3.batchNo already in row 2")

	product(s, "P001", "available").Has("available", 10)
}

func TestASheetTakesNoPlaceholderAndNoFutureDate(t *testing.T) {
	t.Parallel()
	s := withProducts(t)
	wantFaults(t, importBatches(s, strings.Join([]string{
		"batch,code,qty,expiry,produced_on,farm,slaughtered_on,quality_certificate",
		"B1,P001,5,2026-04-01,2026-03-11",
		"B2,P001,5,2026-04-01,,牧场,2026-03-09,待补 3月12日",
		"B3,P001,5,2026-04-01,,牧场,2026-03-09,0",
	}, "\n")), "2.producedOn future", "3.qualityCertificate not a certificate", "4.qualityCertificate not a certificate")
}
