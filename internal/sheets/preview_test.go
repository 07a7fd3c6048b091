package sheets_test

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"larder/internal/dev/shoptest"
)

func preview(s *shoptest.Shop, mutation, file string) shoptest.Response {
	input := object{"file": base64.StdEncoding.EncodeToString([]byte(file)), "dryRun": true}
	return s.Owner.Mutate(mutation+"(input: ?) { report { previewToken changes { productName } } }", input).OK()
}

func confirm(s *shoptest.Shop, mutation, file string, previewed shoptest.Response) shoptest.Response {
	input := object{
		"file":         base64.StdEncoding.EncodeToString([]byte(file)),
		"previewToken": previewed.Text("report.previewToken"),
	}
	return s.Owner.Mutate(mutation+"(input: ?) { report { added updated unchanged } }", input)
}

func TestAnImportDoesOnlyWhatWasPreviewed(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	ribs := s.Product(1000, 5, object{"code": "R", "name": "排骨"})
	belly := s.Product(2000, 0, object{"code": "B", "name": "五花肉"})
	const file = "code,name,price,category\nR,肋排,11,猪肉\nB,五花肉,20,\nN,牛腩,30,牛肉\n"
	reprice := func(p shoptest.Product, fen int) {
		s.Owner.Mutate("productUpdate(id: ?, input: {price: ?})", p.ID, fen).OK()
	}

	// The preview showed the belly as unchanged, and the ribs as going from another price.
	for _, edited := range []shoptest.Product{belly, ribs} {
		shown := preview(s, "productImport", file)
		reprice(edited, 2500)
		confirm(s, "productImport", file, shown).Refused("STALE_VERSION", "input.previewToken")
		s.Owner.Query("product(id: ?) { price }", edited.ID).Has("price", 2500)
	}
	s.Owner.Query("categories { name }").Has("#", 0)

	shown := preview(s, "productImport", file).Has("report.changes.#.productName", []string{"排骨", "五花肉", "牛腩"})
	confirm(s, "productImport", strings.Replace(file, "30", "31", 1), shown).Refused("STALE_VERSION")
	s.Customer().Order(ribs.Times(1)).Pay()
	s.Owner.Mutate(`productUpdate(id: ?, input: {description: "不在表格里"})`, ribs.ID).OK()
	confirm(s, "productImport", file, shown).Has(counts(1, 2, 0)...)
}

func TestAPreviewCoversTheChangesThatItDoesNotList(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	last := s.Product(1000, 0, object{"code": "LAST"})
	var file strings.Builder
	file.WriteString("code,name,price\n")
	for i := range 1000 {
		fmt.Fprintf(&file, "N%d,肉,1\n", i)
	}
	file.WriteString("LAST,肉,1\n")

	shown := preview(s, "productImport", file.String()).Has("report.changes.#", 1000)
	s.Owner.Mutate("productUpdate(id: ?, input: {price: 1200})", last.ID).OK()
	confirm(s, "productImport", file.String(), shown).Refused("STALE_VERSION")
}

func TestGoodsInIsHeldToItsPreview(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	ribs := s.Product(1000, 0, object{"code": "R", "name": "排骨"})
	const headings = "Batch number,Code,Quantity,Expires at,Supplier\n"
	const first = headings + "A1,R,5,2027-01-01,肉联厂\n"
	const both = first + "A2,R,5,2027-01-01,\n"

	shown := preview(s, "batchImport", both).Has("report.changes.#.productName", []string{"排骨", "排骨"})
	s.Owner.Mutate("batchReceive(input: ?)", object{
		"productId": ribs.ID,
		"batchNo":   "A2",
		"quantity":  1,
		"expiresAt": s.Now().AddDate(0, 1, 0),
	}).OK()
	confirm(s, "batchImport", both, shown).Refused("STALE_VERSION")
	confirm(s, "batchImport", first, preview(s, "batchImport", first)).Has(counts(1, 0, 0)...)
}

func TestAnExportInWordsReadsWellAndImportsAgain(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	ribs := s.Product(1000, 5, object{"code": "A", "unitGrams": 500, "cutOptions": []string{"切块"}})
	s.Product(1000, 0, object{"code": "B", "status": shoptest.Enum("OFF_SHELF")})
	s.Product(1000, 0, object{"code": "C", "status": shoptest.Enum("DRAFT")})
	o := s.Customer().Order(ribs.Times(1))
	export := func(mutation string) string {
		return download(t, link(s.Owner, mutation+"(format: CSV, wording: WORDS)"), http.StatusOK)
	}

	wantColumns(t, export("orderExport"), map[string][]string{
		"Order number": {o.No},
		"Status":       {"Unpaid"},
		"Delivery fee": {"0.00"},
	})
	wantColumns(t, export("movementExport"), map[string][]string{
		"Type":         {"Came in", "Reserved"},
		"Unsold after": {"5", "5"},
	})
	products := export("productExport")
	wantColumns(t, products, map[string][]string{
		"Status":     {"On sale", "Off shelf", "Draft"},
		"Unit grams": {"500", "", ""},
	})
	importProducts(s, products).Has(counts(0, 0, 3)...).Has("report.ignoredColumns.#", 0)
}
