package sheets_test

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/simplifiedchinese"

	"larder/internal/dev/shoptest"
)

const everyField = "name price unit category { name } part unitGrams cutOptions status description " +
	"attributes { name value }"

func TestTheTemplatesAddAndThenReprice(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	importProducts(s, template(t, "products.csv")).Has(counts(3, 0, 0)...).
		Has("report.newNames", []string{"猪肉", "牛肉", "禽类"}, "report.ignoredColumns", []string{})
	belly := object{
		"code":        "P001",
		"name":        "黑猪五花肉",
		"price":       3280,
		"unit":        "500g",
		"category":    object{"name": "猪肉"},
		"part":        "五花",
		"unitGrams":   500,
		"cutOptions":  []string{"切片", "切块"},
		"status":      "ACTIVE",
		"description": "肥瘦相间，适合红烧",
		"attributes":  []object{{"name": "产地", "value": "浙江"}, {"name": "储存", "value": "冷藏"}},
	}
	product(s, "P001", everyField).Has("@this", belly)

	importProducts(s, template(t, "prices.csv")).Has(counts(0, 2, 0)...)

	product(s, "P001", everyField).Has("@this", belly.With(object{"price": 2980}))
	product(s, "P003", "price status version").Has("price", 4500, "status", "DRAFT", "version", 1)
}

func TestASheetSavedAnotherWayDuplicatesNothing(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	const file = "一月价目表\r\n\r\n商品编码,名称,单价\r\nP1,黑猪五花肉,￥25.80\r\n\r\nP2,牛腩,19.9\r\n"
	gbk, err := simplifiedchinese.GBK.NewEncoder().String(file)
	s.Must(err)
	importProducts(s, gbk).Has(counts(2, 0, 0)...)

	importProducts(s, "Price;NAME;Code\n25,80;黑猪五花肉;Ｐ１\n19,90;牛腩;P2\n").Has(counts(0, 0, 2)...)

	s.Anyone.Query("products(sort: PRICE_DESC) { nodes { name price version } }").Has(
		"nodes.#.name", []string{"黑猪五花肉", "牛腩"}, "nodes.#.price", []int{2580, 1990}, "nodes.#.version", []int{1, 1})
}

func TestAPreviewReportsWhatTheImportThenDoes(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	s.Product(2580, 0, object{"code": "P1", "name": "五花肉"})
	const file = "code,name,price,category,colour\nP1,五花肉,29.80,,red\nP2,牛腩,40,牛肉,\n"
	const traces = `SELECT (SELECT count(*) FROM audit_logs) + (SELECT count(*) FROM outbox_events)
		+ (SELECT count(*) FROM categories) + (SELECT sum(version) FROM products)`
	before := s.Count(traces)

	preview := send(s.Owner, "productImport", file, true).Has(counts(1, 1, 0)...).Has(
		"report.changes.0", object{
			"row":    2,
			"key":    "P1",
			"isNew":  false,
			"fields": []object{{"field": "price", "before": "25.80", "after": "29.80"}},
		},
		"report.newNames", []string{"牛肉"}, "report.ignoredColumns", []string{"colour"})

	if s.Count(traces) != before {
		t.Error("the preview has left something behind")
	}
	importProducts(s, file).Has("report", preview.Get("report").Value())
}

func TestEachBadCellIsNamedAndNothingIsImported(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	file := "商品编码,名称,单价,分类,状态,每份克数,属性\n" + strings.Join([]string{
		"P1,五花肉,25.80,猪肉",
		"P2,牛腩,19.999",
		"6.90123E+12,排骨,30",
		"P1,五花肉,26",
		"P3,,30,,好卖",
		"P4,里脊,-1,,,0",
		",猪蹄,20",
		"P5,猪肝,1,299.50,,,,",
		"P6,鸡翅,,,,,冷藏",
		"P7,???,5",
		"P8,鸭腿,5," + strings.Repeat("类", 65),
	}, "\n")
	for _, dryRun := range []bool{true, false} {
		wantFaults(t, send(s.Owner, "productImport", file, dryRun),
			"3.price Row 3, column C (单价): 19.999 yuan", "4.code lost digits", "5.code already in row 2",
			"6.name empty", "6.status not a status", "7.price between", "7.unitGrams between", "8.code empty",
			"9 has 8 cells", "10.price empty", "10.attributes Write attributes", "11.name XLSX",
			"12.category at most 64")
	}
	if n := s.Count("SELECT (SELECT count(*) FROM products) + (SELECT count(*) FROM categories)"); n != 0 {
		t.Errorf("%d rows were imported", n)
	}

	wantFaults(t, importProducts(s, "code,name,price,切法\nP1,肉,1,切片、切片\n"), "2.cutOptions Row 2, column D (切法)")
	many := importProducts(s, "code,price\n"+strings.Repeat(",1\n", 150))
	if got := many.Text("userErrors.100.message"); got != "50 more faults are not listed." {
		t.Errorf("the last fault is %q", got)
	}
	importProducts(s, "code,colour\nP1,red\n").Refused("INVALID", "input.file")
	importProducts(s, "").Refused("INVALID", "input.file")
	s.Owner.Mutate(`productImport(input: {file: "code,price"})`).Refused("INVALID", "input.file")
}

func TestACodeThatHasLostItsZerosMakesNoSecondProduct(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	importProducts(s, "code,name,price\n0017,五花肉,1\n90.750,牛腩,1\nP1,排骨,1\n").OK()

	importProducts(s, "code,name,price\n17,五花肉,2\n90.75,牛腩,2\np1,排骨,2\n").
		Has(counts(0, 3, 0)...).Has("report.changes.#.key", []string{"0017", "90.750", "P1"})
	wantFaults(t, importProducts(s, "code,price\n17,3\nP9,2\n"), "3.code To add one")
	wantFaults(t, importProducts(s, "code,name,price\n17,猪蹄,2\n"), "2.code the same code as 0017")
	wantFaults(t, importProducts(s, "code,name,price\nN-1,猪蹄,2\nn—1,猪蹄,2\n"), "3.code already in row 2")
	importProducts(s, "code,name\n0017,猪蹄\n").Has(counts(0, 1, 0)...)
}

func TestStoredDuplicatesBySpellingAreImportedOnlyByTheirExactCodes(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	importProducts(s, "code,name,price\n0017,五花肉,1\nX,牛腩,1\n").OK()
	s.Exec("UPDATE products SET code = '17', twin_no = 1 WHERE code = 'X'")

	importProducts(s, "code,price\n17,2\n0017,3\n").Has(counts(0, 2, 0)...)

	product(s, "17", "name price").Has("name", "牛腩", "price", 200)
	wantFaults(t, importProducts(s, "code,price\n017,2\n"), `2.code any of ["0017" "17"]`)
}

func TestAnEmptyCellKeepsAndADashClears(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	importProducts(s, template(t, "products.csv")).OK()

	importProducts(s, "code,unit,category,part,description,attributes,status\nP001,,-,,-,-,Off-Shelf\n").
		Has(counts(0, 1, 0)...)

	product(s, "P001", everyField).Has(
		"unit", "500g", "part", "五花", "category", nil, "description", nil,
		"attributes", []object{}, "status", "OFF_SHELF")
}

func TestACategoryIsFoundByNameOrCode(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	for code, name := range map[string]string{"pork": "猪肉", "a": "Offal", "b": "Offal"} {
		s.Owner.Mutate("categoryCreate(input: ?)", object{"code": code, "name": name}).OK()
	}
	importProducts(s, "code,name,price,category\nP1,x,1,猪肉\nP2,x,1,pork\nP3,x,1,a\nP4,x,1,Beef\nP5,x,1,beef\n").
		Has("report.newNames", []string{"Beef"})
	product(s, "P2", "category { code }").Has("category.code", "pork")
	importProducts(s, "code,category\nP2,ＰＯＲＫ\n").Has(counts(0, 0, 1)...)

	importProducts(s, "code,category\nP3,Offal\n").Has(counts(0, 0, 1)...)
	importProducts(s, "code,category\nP3,b\n").Has(counts(0, 1, 0)...)
	wantFaults(t, importProducts(s, "code,category\nP1,Offal\n"), "2.category Several categories")
}

func TestARepricingIsAuditedAndSeenAtOnce(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	belly := s.Product(2580, 0, object{"code": "P1"})
	wantPrice := func(fen int) {
		s.Anyone.Query("product(id: ?) { price }", belly.ID).Has("price", fen)
		s.Anyone.Query("products { nodes { price } }").Has("nodes.0.price", fen)
	}
	wantPrice(2580)

	importProducts(s, "code,price\nP1,29.80\n").OK()

	wantPrice(2980)
	const change = "SELECT count(*) FROM audit_logs WHERE operator_id = $1 AND "
	const repriced = "reason = 'import' AND target = $2 " +
		"AND before->>'priceFen' = '2580' AND after->>'priceFen' = '2980'"
	productEntries := s.Count(change+repriced, s.Owner.ID, "product:"+belly.ID)
	sheetEntries := s.Count(change+"target LIKE 'sheet:%' AND after->>'updated' = '1'", s.Owner.ID)
	if productEntries != 1 || sheetEntries != 1 {
		t.Error("the audit log lacks the product's change, or the sheet")
	}
}

func TestOneSheetImportedAtOnceAddsEachProductOnce(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	file := template(t, "products.csv")

	if got := shoptest.Concurrently(4, func(int) shoptest.Response { return importProducts(s, file) }); got[""] != 4 {
		t.Errorf("got %v", got)
	}
	if n := s.Count("SELECT sum(version) FROM products"); n != 3 {
		t.Errorf("the versions add up to %d, want 3", n)
	}
}

func TestASheetOfSeveralPagesGoesInAndComesOut(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	var file strings.Builder
	var codes []string
	file.WriteString("code,name,price,description\n")
	for i := range 4000 { // and more bytes than a customer may send
		codes = append(codes, fmt.Sprintf("P%04d", i))
		fmt.Fprintf(&file, "%s,五花肉,%d.80,%s\n", codes[i], i, strings.Repeat("鲜", 70))
	}

	importProducts(s, file.String()).Has(counts(4000, 0, 0)...).Has("report.changes.#", 1000)

	wantColumns(t, download(t, link(s.Owner, "productExport(format: CSV)"), 200), map[string][]string{"code": codes})
}
