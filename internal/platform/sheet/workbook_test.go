package sheet_test

import (
	"archive/zip"
	"cmp"
	"errors"
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"
	"time"

	"larder/internal/platform/sheet"
)

// rawParts are the XML inside the main parts of a workbook.
type rawParts struct{ book, texts, styles, cells string }

const oneWorksheet = `<sheets><sheet name="a" sheetId="1" r:id="r1"/></sheets>`

func rawWorkbook(t *testing.T, p rawParts) string {
	t.Helper()
	const (
		main      = ` xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"`
		relations = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
	)
	related := func(kind, target string) string {
		return `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">` +
			`<Relationship Id="r1" Type="` + relations + "/" + kind + `" Target="` + target + `"/></Relationships>`
	}
	book := cmp.Or(p.book, oneWorksheet)
	var file strings.Builder
	archive := zip.NewWriter(&file)
	for name, content := range map[string]string{
		"_rels/.rels":                related("officeDocument", "xl/workbook.xml"),
		"xl/_rels/workbook.xml.rels": related("worksheet", "worksheets/sheet1.xml"),
		"xl/workbook.xml":            "<workbook" + main + ` xmlns:r="` + relations + `">` + book + "</workbook>",
		"xl/sharedStrings.xml":       "<sst" + main + ">" + p.texts + "</sst>",
		"xl/styles.xml":              "<styleSheet" + main + ">" + p.styles + "</styleSheet>",
		"xl/worksheets/sheet1.xml":   "<worksheet" + main + ">" + p.cells + "</worksheet>",
	} {
		part, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store})
		must(t, err)
		_, err = io.WriteString(part, content)
		must(t, err)
	}
	must(t, archive.Close())
	return file.String()
}

func inline(text string) string { return `<c t="inlineStr"><is><t>` + text + `</t></is></c>` }

// rawRows returns the headings code and name, and then the rows.
func rawRows(rows ...string) string {
	headings := "<row>" + inline("code") + inline("name") + "</row>"
	return "<sheetData>" + headings + "<row>" + strings.Join(rows, "</row><row>") + "</row></sheetData>"
}

func rawCell(t *testing.T, p rawParts, xml string) sheet.Cell {
	t.Helper()
	p.cells = rawRows(inline("P1") + xml)
	table := read(t, rawWorkbook(t, p))
	return table.Cell(table.Rows[0], "name")
}

func TestAFormulaNeedsItsSavedResult(t *testing.T) {
	t.Parallel()
	const uncalculated = oneWorksheet + `<calcPr fullCalcOnLoad="1"/>`
	for name, c := range map[string]struct {
		book, xml, want string
		refused         bool
	}{
		"no value":            {xml: `<c><f>A1</f></c>`, refused: true},
		"an empty value":      {xml: `<c><f>A1</f><v></v></c>`, refused: true},
		"text without value":  {xml: `<c t="str"><f>A1</f></c>`, refused: true},
		"shared":              {xml: `<c><f t="shared" si="0"/></c>`, refused: true},
		"a zero as stand-in":  {book: uncalculated, xml: `<c><f>A1</f><v>0</v></c>`, refused: true},
		"a zero as result":    {xml: `<c><f>A1</f><v>0</v></c>`, want: "0"},
		"a result in advance": {book: uncalculated, xml: `<c><f>A1</f><v>7</v></c>`, want: "7"},
		"text":                {xml: `<c t="str"><f>A1</f><v>草稿</v></c>`, want: "草稿"},
		"empty text":          {xml: `<c t="str"><f>""</f><v></v></c>`},
	} {
		cell := rawCell(t, rawParts{book: c.book}, c.xml)
		text, textErr := cell.Text()
		_, fenErr := cell.Fen()
		_, _, timeErr := cell.Time(time.UTC)
		for _, err := range []error{textErr, fenErr, timeErr} {
			if refused := err != nil && strings.Contains(err.Error(), "not saved"); refused != c.refused || text != c.want {
				t.Errorf("%s: %q, %v", name, text, err)
			}
		}
	}

	const unsaved = `<c><f>SUM(B2)</f></c>`
	withTotals := rawRows(inline("P1")+inline("肉")+unsaved, inline("合计")+unsaved)
	if table := read(t, rawWorkbook(t, rawParts{cells: withTotals})); len(table.Rows) != 1 {
		t.Errorf("the row of totals was kept: %d rows", len(table.Rows))
	}
	inHeadings := strings.Replace(rawRows(inline("P1")), "</row>", unsaved+"</row>", 1)
	wantFault(t, rawWorkbook(t, rawParts{cells: inHeadings}), "Row 1, column C: The cell holds a formula")
}

func TestAWorksheetThatBreaksOffIsRefused(t *testing.T) {
	t.Parallel()
	cutOff := strings.TrimSuffix(rawRows(inline("P1"), inline("P2")), "</row></sheetData>")
	wantFault(t, rawWorkbook(t, rawParts{cells: cutOff}), "damaged")
}

func wantFault(t *testing.T, file, want string) {
	t.Helper()
	_, err := sheet.Read(strings.NewReader(file), columns)
	fault, ok := errors.AsType[*sheet.Fault](err)
	if !ok || !strings.Contains(fault.English, want) || strings.Contains(fault.Chinese, "%!") {
		t.Errorf("got %#v, want %q", err, want)
	}
}

func TestANumberMustShowWhatItHolds(t *testing.T) {
	t.Parallel()
	const accounting = `_ "¥"* #,##0.00_ ;_ "¥"* \-#,##0.00_ ;_ "¥"* "-"??_ ;_ @_ `
	wantCells(t, sheet.Cell.Fen, map[any]string{
		formatted{25.8, `0.00"元"`}: "2580", formatted{1299.5, `[$¥-804]#,##0.00`}: "129950",
		formatted{25.8, `0.00_);[Red]\(0.00\)`}: "2580", formatted{25.8, accounting}: "2580",
		formatted{0, accounting}: "0", formatted{25.8, "000.00"}: "2580", formatted{25.8, "@"}: "2580",
		formatted{0.5, "#.##"}: "50", formatted{25.8, "0.00E+00"}: "2580", formatted{25.8, `General"元"`}: "2580",
		formatted{25.8, `[>=10000]0.0,"千";0.00`}: "2580", formatted{25.8, `[Red][<10]0.00;0.00`}: "2580",

		formatted{0.25, "0%"}:                     `!shows "25%" but holds "0.25"`,
		formatted{25.8, "¥0"}:                     `!shows "¥26" but holds "25.8"`,
		formatted{25800, "0.0,"}:                  `!shows "25.8"`,
		formatted{2580, `0\.00`}:                  `!shows "25.80"`,
		formatted{2.5, `0.0"万"`}:                  `!shows "2.5万"`,
		formatted{25.8, `General"元/斤"`}:           `!shows "25.8元/斤"`,
		formatted{25.8, `[$$-409]0.00`}:           `!shows "$25.80"`,
		formatted{25.8, `-0.00`}:                  `!shows "-25.80"`,
		formatted{-25.8, `0.00;0.00`}:             `!shows "25.80"`,
		formatted{0, `0.00;-0.00;"时价"`}:           `!shows "时价"`,
		formatted{25800, `[>=10000]0.0,"千";0.00`}: `!shows "25.8千"`,
		formatted{25.8, ";;;"}:                    `!shows ""`,
		formatted{"25.8", `@"元/斤"`}:               `!shows "25.8元/斤"`,
		formatted{25.5, "# ?/?"}:                  "!may show something else",
	})
	wantCells(t, sheet.Cell.Int, map[any]string{
		formatted{500, `0"克"`}: "500", formatted{500, `0\ \G`}: "500", "500g": "500", formatted{12, "0000"}: "12",
		formatted{2, `0"kg"`}: `!shows "2kg"`, "2kg": "!not a number", formatted{1, "0%"}: `!shows "100%"`,
	})
}

func TestTextIsReadAsItsFormatShowsIt(t *testing.T) {
	t.Parallel()
	wantCells(t, sheet.Cell.Code, map[any]string{
		formatted{17, `"P"0000`}: "P0017", formatted{12034, "000-000"}: "012-034", formatted{"17", `"P-"@`}: "P-17",
		formatted{17.6, "0"}: `!shows "18"`, formatted{17000, "0,"}: `!shows "17"`,
		formatted{123456789012345000, "0"}: "!lost digits",
	})
	wantCells(t, sheet.Cell.Text, map[any]string{
		formatted{500, `General"g"`}: "500g", formatted{0, `[=1]"上架";[=0]"草稿"`}: "草稿", formatted{0, `"上架";;"下架"`}: "下架",
		formatted{1234567, "#,##0"}: "1,234,567", formatted{"草稿", ";;;"}: `!shows ""`,
	})
	texts := `<si><r><t>五花</t></r><r><t>肉_x000D_片</t></r><rPh><t>wu</t></rPh></si>`
	if got := rawCell(t, rawParts{texts: texts}, `<c t="s"><v>0</v></c>`).String(); got != "五花肉\n片" {
		t.Errorf("rich text is %q", got)
	}
}

func TestADateCellHasATimeIfItShowsOne(t *testing.T) {
	t.Parallel()
	const day, midnight = "2026-01-05", "2026-01-05 00:00:00"
	wantCells(t, readTime, map[any]string{
		formatted{46027, "yyyy-mm-dd hh:mm"}:                 midnight,
		formatted{46027, `yyyy/m/d\ h:mm AM/PM;@`}:           midnight,
		"2026-01-05 00:00":                                   midnight,
		formatted{46027, `[$-F800]dddd\,\ mmmm\ dd\,\ yyyy`}: day,
		formatted{20260105, "0000-00-00"}:                    day,
		formatted{46027, `yyyy"年"m"月"`}:                      "!not a date",
		formatted{46027.75, "h:mm"}:                          "!not a date",
		formatted{46027, `0"元"`}:                             "!not a date",
		formatted{46027, `yyyy-mm-dd "18:00"`}:               "!may show something else",
	})
	styles := `<cellXfs><xf numFmtId="14"/><xf numFmtId="22"/><xf numFmtId="31"/></cellXfs>`
	for xml, want := range map[string]string{
		`<c s="0"><v>46027</v></c>`: day, `<c s="1"><v>46027</v></c>`: midnight, `<c s="2"><v>46027</v></c>`: day,
		`<c s="0" t="d"><v>2026-01-05T00:00:00</v></c>`: day, `<c s="1" t="d"><v>2026-01-05T00:00:00Z</v></c>`: midnight,
	} {
		if got, err := readTime(rawCell(t, rawParts{styles: styles}, xml)); got != want {
			t.Errorf("%s is %s, %v; want %s", xml, got, err, want)
		}
	}
}

func TestFilesThatWouldFillTheMemoryAreRefused(t *testing.T) {
	t.Parallel()
	repeat := strings.Repeat
	row := rawRows(inline("P1"))
	long := "<si><t>" + repeat("x", 30_000) + "</t></si>"
	const shared = `<c t="s"><v>0</v></c>`
	var manyParts strings.Builder
	archive := zip.NewWriter(&manyParts)
	for i := range 20_001 {
		_, err := archive.CreateRaw(&zip.FileHeader{Name: fmt.Sprint(i)})
		must(t, err)
	}
	must(t, archive.Close())

	for name, c := range map[string]struct {
		parts      rawParts
		file, want string
	}{
		"empty texts": {
			parts: rawParts{texts: repeat("<si/>", 3_000_001), cells: row},
			want:  "at most 3000000 different texts",
		},
		"styles": {parts: rawParts{styles: "<cellXfs>" + repeat("<xf/>", 100_001), cells: row}, want: "cell styles"},
		"formats": {
			parts: rawParts{styles: "<numFmts>" + repeat("<numFmt/>", 1001), cells: row},
			want:  "number formats",
		},
		"worksheets":  {parts: rawParts{book: repeat(oneWorksheet, 1001), cells: row}, want: "worksheets"},
		"a huge cell": {parts: rawParts{cells: rawRows(inline(repeat("x", 300_000)))}, want: "256 KiB"},
		"many runs":   {parts: rawParts{texts: "<si>" + repeat("<r><t>xxx</t></r>", 100_000), cells: row}, want: "256 KiB"},
		"one text often": {
			parts: rawParts{texts: long, cells: rawRows(repeat(shared+"</row><row>", 1200))},
			want:  "32 MiB of text",
		},
		"many attributes": {parts: rawParts{cells: rawRows("<c" + repeat(` a=""`, 100_000) + "/>")}, want: "256 KiB"},
		"a far column":    {parts: rawParts{cells: rawRows(`<c r="XFD2"><v>1</v></c>`)}, want: "more than 100 columns"},
		"a merged text": {
			parts: rawParts{
				texts: long,
				cells: rawRows(shared, repeat(`<c r="B3"><v>1</v></c></row><row>`, 1200)) + `<mergeCell ref="A2:A9999"/>`,
			},
			want: "32 MiB of text",
		},
		"overlapping merges": {
			parts: rawParts{cells: rawRows(inline("P1"), inline("P2")) + repeat(`<mergeCell ref="A2:A3"/>`, 9)},
			want:  "damaged",
		},
		"parts":           {file: manyParts.String(), want: "parts, such as pictures"},
		"a row of commas": {file: "code,name\nP1" + repeat(",", 300_000), want: "256 KiB"},
		"empty rows":      {file: "code,name\n" + repeat(",\n", 1<<20), want: "at most 100000 rows"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			wantFault(t, cmp.Or(c.file, rawWorkbook(t, c.parts)), c.want)
		})
	}
}

// The test is not parallel, since it measures the whole heap.
func TestColumnsThatAreNotReadAreNotKept(t *testing.T) {
	const rows = 2000
	wideRow := strings.Repeat("<c><v>1</v></c>", 100) + `<c r="XFD2" s="1"/></row><row>`
	files := []string{
		"code,name" + strings.Repeat(",note", 98) + strings.Repeat("\nP1"+strings.Repeat(",some text", 99), rows),
		rawWorkbook(t, rawParts{cells: rawRows(strings.Repeat(wideRow, rows))}),
	}
	live := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	for i, file := range files {
		before := live()
		table := read(t, file)
		if perRow := (live() - before) / rows; perRow > 300 || len(table.Rows) != rows {
			t.Errorf("file %d: %d rows of %d bytes each", i, len(table.Rows), perRow)
		}
	}
}
