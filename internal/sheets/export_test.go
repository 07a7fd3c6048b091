package sheets_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"larder/internal/dev/shoptest"
)

func TestExportedProductsAreImportedUnchanged(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	created := s.Owner.Mutate(`categoryCreate(input: {code: "pork", name: "猪肉"}) { category { id } }`).OK()
	category := created.Text("category.id")
	portable := []object{
		{
			"code": "0017", "name": "=1+1", "categoryId": category,
			"description": "<b>鲜</b>\n\"好\", 吃", "status": shoptest.Enum("DRAFT"),
		},
		{"code": "18", "name": "'@x", "unit": "1/2", "unitGrams": 250, "status": shoptest.Enum("OFF_SHELF")},
		{"code": "90.750", "cutOptions": []string{"切片, 薄", "绞馅"}, "attributes": []object{{"name": "a:b", "value": "c; d"}}},
		{"code": "4200001234202612241234567890", "attributes": []object{{"name": "储存", "value": "0–4 ℃: 冷藏"}}},
	}
	for _, fields := range portable {
		s.Product(1990, 0, fields)
	}
	const all = "products(sort: NEWEST) { nodes { code " + everyField + " } }"
	for _, format := range []string{"CSV", "XLSX"} {
		empty := shoptest.New(t)
		file := download(t, link(s.Owner, "productExport(format: "+format+")"), http.StatusOK)
		importProducts(empty, file).Has(counts(4, 0, 0)...)
		for _, p := range s.Owner.Query(all).OK().Get("nodes").Array() {
			product(empty, p.Get("code").String(), everyField).Has("@this", p.Value())
		}
	}

	// A sheet cannot carry these into another shop, but it must not change them in this one.
	s.Product(1, 0, object{"code": "Ｐ１", "name": " #N/A ", "part": "-", "description": "a\r\nb\x07"})
	s.Product(1, 0, object{"code": "e\u0301", "description": " "})
	// 17 is a duplicate by spelling of 0017, as 0.1.0 allowed.
	s.Exec("UPDATE products SET code = '17', twin_no = 1 WHERE code = '18'")
	for _, format := range []string{"CSV", "XLSX"} {
		file := download(t, link(s.Owner, "productExport(format: "+format+")"), http.StatusOK)
		importProducts(s, file).Has(counts(0, 0, 6)...)
	}
}

func TestExportsCountTheShopsDays(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	ribs, buyer := s.Product(1000, 10), s.Customer()
	midnight := time.Date(2026, time.March, 24, 16, 0, 0, 0, time.UTC)
	for i, after := range []time.Duration{-time.Second / 2, 0, 5*time.Hour + 30*time.Minute} {
		s.SetTime(midnight.Add(after))
		buyer.Order(ribs.Times(i + 1)).Pay()
	}
	export := func(mutation string) string { return download(t, link(s.Owner, mutation), http.StatusOK) }

	wantColumns(t, export(`orderExport(format: CSV, to: "2026-03-24")`), map[string][]string{
		"placed_at": {"2026-03-24 23:59:59"},
		"total":     {"10.00"},
	})
	wantColumns(t, export(`orderExport(format: CSV, from: "2026-03-25")`), map[string][]string{
		"paid_at": {"2026-03-25 00:00:00", "2026-03-25 05:30:00"}, "total": {"20.00", "30.00"},
	})
	wantColumns(t, export(`dailyCloseExport(format: CSV, from: "2026-03-24")`), map[string][]string{
		"day": {"2026-03-24", "2026-03-25"}, "orders": {"1", "2"}, "receipts": {"10.00", "50.00"},
	})
	wantColumns(t, export(`movementExport(format: CSV, to: "2026-03-24")`), map[string][]string{
		"type": {"inbound", "lock", "confirm"}, "total_after": {"10", "10", "9"}, "operator": {"Owner", "", ""},
	})
	s.Owner.Mutate("dailyCloseExport { link { rows fileName } }").
		Has("link.rows", 31, "link.fileName", "daily-close-2026-03-25.xlsx")
	s.Owner.Mutate(`orderExport(from: "2026-03-25", to: "2026-03-24")`).Refused("INVALID", "to")
	s.Owner.Mutate(`dailyCloseExport(from: "2020-01-01")`).Refused("INVALID", "to")
}

func TestAnExportedOrderKeepsItsNumbersAndHidesThePhone(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	ribs, buyer := s.Product(1000, 10, object{"name": "排骨"}), s.Customer()
	placed := buyer.TryPlace(buyer.Basket(ribs.Times(2)), object{"remark": "=到了打" + shoptest.Phone}).OK()
	no := placed.Text("order.orderNo")
	paid := buyer.Order(ribs.Times(1)).Pay()
	transaction := paid.Get("payment { transactionId }").OK().Text("payment.transactionId")

	file := download(t, link(s.Owner, "orderExport(format: CSV)"), http.StatusOK)

	wantColumns(t, file, map[string][]string{
		"order_no": {no, paid.No}, "status": {"created", "paid"}, "goods": {"排骨 ×2", "排骨 ×1"},
		"transaction_id": {"", transaction}, "remark": {"'=到了打138****8000", ""},
	})
	if strings.Contains(file, shoptest.Phone) {
		t.Error("the file holds a phone number")
	}
}

func TestALinkLastsOnlyAsLongAsTheRightToIt(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	for name, end := range map[string]func(*shoptest.Client){
		"time":     func(*shoptest.Client) { s.Advance(5 * time.Minute) },
		"sign-out": func(c *shoptest.Client) { c.Mutate("sessionEnd").OK() },
		"another role": func(c *shoptest.Client) {
			role := c.Query("myAccount { role { id } }").OK().Text("role.id")
			s.Owner.Mutate(`staffRoleUpdate(id: ?, input: {name: "clerk", permissions: [CATALOG]})`, role).OK()
		},
	} {
		t.Log(name)
		clerk := s.Staff("ORDERS")
		url := link(clerk, "orderExport")
		download(t, url, http.StatusOK)
		end(clerk)
		download(t, url, http.StatusForbidden)
	}

	address, token, _ := strings.Cut(link(s.Owner, "orderExport"), "?token=")
	for _, other := range []string{"", token[:len(token)-4], s.Owner.Token()} {
		download(t, address+"?token="+other, http.StatusForbidden)
	}
	s.WithToken(token).Query("myAccount { id }").Refused("UNAUTHENTICATED")
	s.Owner.Query(`auditLog(action: "orderExport") { totalCount }`).Has("totalCount", 4)
}
