package sheets_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"larder/internal/dev/shoptest"
)

// workbook returns an XLSX file with these rows, as edit leaves it.
func workbook(s *shoptest.Shop, rows [][]any, edit func(*excelize.File) error) string {
	f := excelize.NewFile()
	for i, row := range rows {
		s.Must(f.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row))
	}
	s.Must(edit(f))
	file, err := f.WriteToBuffer()
	s.Must(err)
	return file.String()
}

func setFormat(f *excelize.File, cell, format string) error {
	style, err := f.NewStyle(&excelize.Style{CustomNumFmt: &format})
	if err != nil {
		return err
	}
	return f.SetCellStyle("Sheet1", cell, cell, style)
}

func TestAWorkbookThatDoesNotSayWhatItMeansIsRefused(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	rows := [][]any{{"商品编码", "名称", "单价", "每份克数", "状态"}, {"P1", "五花肉", 25.8, 500}, {"P2", "排骨", 2580, 2}}
	file := workbook(s, rows, func(f *excelize.File) error {
		s.Must(setFormat(f, "D2", `0"克"`))
		s.Must(setFormat(f, "C3", `0\.00`))
		s.Must(setFormat(f, "D3", `0"斤"`))
		return f.SetCellFormula("Sheet1", "E2", `"草稿"`)
	})
	wantFaults(t, importProducts(s, file),
		"2.status not saved", `3.price shows "25.80" but holds "2580"`, `3.unitGrams shows "2斤"`)
}

func TestAnExpiryThatShowsMidnightIsMidnight(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	importProducts(s, "code,name,price\nP1,五花肉,25.80\n").OK()
	const march12 = 46093
	rows := [][]any{{"批次号", "商品编码", "数量", "到期时间"}, {"B1", "P1", 5, march12}, {"B2", "P1", 5, march12}}
	file := workbook(s, rows, func(f *excelize.File) error {
		s.Must(setFormat(f, "D2", "yyyy/m/d h:mm"))
		return setFormat(f, "D3", "yyyy/m/d")
	})
	send(s.Owner, "batchImport", file, false).Has(
		`report.changes.#.fields.#(field=="expiresAt").after`, []string{"2026-03-12 00:00:00", "2026-03-12 23:59:59"})
}

func TestALongSheetIsOneImport(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	var products, batches strings.Builder
	products.WriteString("code,name,price\n")
	batches.WriteString("batch_no,code,quantity,expires_at,supplier\n")
	for i := range 1100 {
		fmt.Fprintf(&products, "P%d,肉,1\n", i)
		if i < 510 {
			fmt.Fprintf(&batches, "B-%d,P1,5,2026-03-12,肉联厂\n", i)
		}
	}

	wantFaults(t, importProducts(s, products.String()+"P1100,肉,-1\np7,肉,1\n"), "1102.price ", "1103.code row 9")
	importProducts(s, products.String()).Has(counts(1100, 0, 0)...).Has("report.changes.#", 1000)
	wantFaults(t, send(s.Owner, "batchImport", batches.String()+"b-3,P1,5,2026-03-12,\n", false), "512.batchNo row 5")
	send(s.Owner, "batchImport", batches.String(), false).Has(counts(510, 0, 0)...).
		Has("report.newNames", []string{"肉联厂"})

	// The repeated code is found before the errors above it.
	file := strings.ReplaceAll(products.String(), ",1\n", ",x\n") + "P1,肉,1\n"
	got := importProducts(s, file).Get("userErrors.#.message").Array()
	if len(got) != 101 ||
		!strings.HasPrefix(got[0].Str, "Row 2,") ||
		!strings.HasPrefix(got[99].Str, "Row 101,") ||
		!strings.HasPrefix(got[100].Str, "1001 more") {
		t.Errorf("the faults are %v", got)
	}
}
