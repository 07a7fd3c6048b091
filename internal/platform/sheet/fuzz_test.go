package sheet_test

import (
	"errors"
	"math/big"
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"larder/internal/platform/money"
	"larder/internal/platform/sheet"
)

var (
	beijing = time.FixedZone("", 8*60*60)
	// Of at most 15 digits, all of which a spreadsheet keeps.
	shortDecimal = regexp.MustCompile(`^-?\d{1,9}(\.\d{1,6})?$`)
)

// accepted requires any error to be worded for whoever made the file.
func accepted(t *testing.T, err error) bool {
	t.Helper()
	if err == nil {
		return true
	}
	fault, ok := errors.AsType[*sheet.Fault](err)
	if !ok || fault.Chinese == "" || strings.Contains(fault.English, "(MISSING)") {
		t.Fatalf("%#v is no fault", err)
	}
	return false
}

// checkCell reads a cell in every way. What it gives must survive being written and read again.
func checkCell(t *testing.T, c sheet.Cell) {
	t.Helper()
	again := func(value any) sheet.Cell { return sheet.NewCell(sheet.Show(value), "", false) }
	fen, fenErr := c.Fen()
	if accepted(t, fenErr) {
		if got, err := again(sheet.Fen(fen)).Fen(); got != fen || err != nil {
			t.Errorf("%q is %d fen, which came back as %d, %v", c, fen, got, err)
		}
	}
	if n, err := c.Int(); accepted(t, err) && (fenErr != nil || fen != int64(n)*100) {
		t.Errorf("%q is the number %d, but as an amount %d fen, %v", c, n, fen, fenErr)
	}
	if at, hasClock, err := c.Time(beijing); accepted(t, err) {
		if got, _, err := again(at).Time(beijing); !got.Equal(at) || err != nil {
			t.Errorf("%q is %v, which came back as %v, %v", c, at, got, err)
		}
		if !hasClock && at.Format(time.TimeOnly) != "00:00:00" {
			t.Errorf("%q has no time of day, but is %v", c, at)
		}
	}
	for _, read := range []func() (string, error){c.Text, c.Line, c.Code} {
		if text, err := read(); accepted(t, err) && (!utf8.ValidString(text) || strings.ContainsAny(text, "\x00\r")) {
			t.Errorf("%q cannot be stored", text)
		}
	}
}

func FuzzCell(f *testing.F) {
	for _, typed := range []string{
		"25.8", "¥1,299.00", "1.299,50", "２５．８０元", "1.2E+11", "2026年1月5日 下午6点", "13/1/2026",
		"5 Jan 2026 6:00 PM", "2026-01-05T18:00:00+08:00", "#N/A", "牛\n腩",
	} {
		f.Add(typed, "", false)
		f.Add(typed, "", true)
	}
	f.Add("19.90", "19.899999999999999", false)
	f.Add("2026-01-05 18:00", "46027.75", false)
	f.Fuzz(func(t *testing.T, shown, stored string, decimalComma bool) {
		c := sheet.NewCell(shown, stored, decimalComma)
		checkCell(t, c)
		if stored != "" || decimalComma || !shortDecimal.MatchString(shown) {
			return
		}
		exact, _ := new(big.Rat).SetString(shown)
		exact.Mul(exact, big.NewRat(100, 1))
		if fen, err := c.Fen(); (err == nil) != exact.IsInt() || err == nil && fen != exact.Num().Int64() {
			t.Errorf("%s yuan was read as %s, %v", shown, money.Yuan(fen), err)
		}
	})
}

func checkFile(t *testing.T, file string) {
	t.Helper()
	table, err := sheet.Read(strings.NewReader(file), columns)
	if !accepted(t, err) {
		return
	}
	if len(table.Rows) == 0 || !table.Has("code") {
		t.Fatalf("got a table of %d rows, with the column %s", len(table.Rows), table.Name("code"))
	}
	previous := 1
	for _, row := range table.Rows {
		if row.Number <= previous {
			t.Errorf("row %d follows row %d", row.Number, previous)
		}
		previous = row.Number
		for _, c := range columns {
			checkCell(t, table.Cell(row, c.Key))
		}
	}
}

func FuzzCSV(f *testing.F) {
	f.Add(clean)
	f.Add("\ufeffPrices\r\n\r\ncode;name;unit price (元)\r\n" +
		"=\"0017\";\"a;\"\"b\"\"\";1.299,50\r\nP2;12\" pizza;3\r\n合计;;4")
	f.Add("\xff\xfec\x00o\x00d\x00e\x00\n\x001\x00")
	f.Add("code\tname\n1\t\xba\xda\xd6\xed\xce\xe5\xbb\xa8\xc8\xe2\n")
	f.Fuzz(checkFile)
}

// The parts are fuzzed before they are packed, since hardly any change to an archive gets past its checksums.
func FuzzXLSX(f *testing.F) {
	const (
		book   = `<workbookPr date1904="1"/><sheets><sheet name="a" sheetId="1" r:id="r1"/></sheets>`
		texts  = `<si><t>code</t></si><si><t>price</t></si><si><r><t>五花</t></r></si>`
		styles = `<numFmts><numFmt numFmtId="164" formatCode="yyyy-mm-dd"/></numFmts>` +
			`<cellXfs><xf numFmtId="2"/><xf numFmtId="164"/></cellXfs>`
		heading = `<row r="1"><c r="A1" t="s"><v>0</v></c><c r="B1" t="s"><v>1</v></c></row>`
		cells   = `<sheetData>` + heading +
			`<row r="2"><c r="A2" t="s"><v>2</v></c><c r="B2" s="1"><v>46027.5</v></c></row>` +
			`<row r="3"><c r="B3" s="0"><v>19.9</v></c></row></sheetData><mergeCells><mergeCell ref="A2:A3"/></mergeCells>`
	)
	f.Add(book, texts, styles, cells)
	for _, change := range [][2]string{
		{"<v>2</v>", "<v>-1</v>"},
		{`s="1"`, `s="-1"`},
		{"46027.5", "1e99"},
		{`r="3"`, `r="1048576"`},
		{"A2:A3", "XFD2:A1"},
		{`r="B3"`, `r="XFD3"`},
	} {
		f.Add(book, texts, styles, strings.Replace(cells, change[0], change[1], 1))
	}
	f.Fuzz(func(t *testing.T, book, texts, styles, cells string) {
		checkFile(t, rawWorkbook(t, rawParts{book, texts, styles, cells}))
	})
}

func FuzzExportIsReadBack(f *testing.F) {
	f.Add(false, `'=1,"2"`, int64(1990))
	f.Add(true, " _x0041_\r\n0017", int64(-5))
	f.Fuzz(func(t *testing.T, xlsx bool, name string, fen int64) {
		// The database holds no other text, and an export with a lost character is refused as garbled.
		if !utf8.ValidString(name) || strings.ContainsAny(name, "\x00\uFFFD") || len(name) > 2000 {
			return
		}
		format := sheet.CSV
		if xlsx {
			format = sheet.XLSX
		}
		fen %= 1e13
		table := read(t, write(t, format, []string{"商品编码", "名称", "单价"}, []any{"P1", name, sheet.Fen(fen)}))
		row := table.Rows[0]
		if got := table.Cell(row, "name"); len(table.Rows) != 1 || row.Fault != nil || !got.Is(name) {
			t.Errorf("%q came back as %q, in %d rows, %v", name, got, len(table.Rows), row.Fault)
		}
		if got, err := table.Cell(row, "price").Fen(); got != fen || err != nil {
			t.Errorf("%d fen came back as %d, %v", fen, got, err)
		}
	})
}
