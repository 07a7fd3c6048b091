package sheet_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"

	"larder/internal/platform/sheet"
)

var columns = []sheet.Column{
	{Key: "code", Chinese: "商品编码", English: "code", Required: true},
	{Key: "name", Chinese: "名称", English: "name", Units: []string{"克", "g"}},
	{Key: "price", Chinese: "单价", English: "price", Others: []string{"unit price"}, Units: []string{"元"}},
}

const clean = "商品编码,名称,单价\n0017,黑猪五花肉,25.80\nP2,牛腩,1299.50\n"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func encode(t *testing.T, e encoding.Encoding, text string) string {
	t.Helper()
	encoded, err := e.NewEncoder().String(text)
	must(t, err)
	return encoded
}

// A formatted is a workbook's number in a format.
type formatted struct {
	value  any
	format string
}

// workbook returns an XLSX file with the rows on its first worksheet.
func workbook(t *testing.T, rows [][]any, edits ...func(*excelize.File) error) string {
	t.Helper()
	f := excelize.NewFile()
	for y, row := range rows {
		for x, value := range row {
			name := fmt.Sprintf("%c%d", 'A'+x, y+1)
			if v, ok := value.(formatted); ok {
				style, err := f.NewStyle(&excelize.Style{CustomNumFmt: &v.format})
				must(t, errors.Join(err, f.SetCellValue("Sheet1", name, v.value), f.SetCellStyle("Sheet1", name, name, style)))
			} else {
				must(t, f.SetCellValue("Sheet1", name, value))
			}
		}
	}
	for _, edit := range edits {
		must(t, edit(f))
	}
	file, err := f.WriteToBuffer()
	must(t, err)
	return file.String()
}

func secondSheet(visible bool, rows ...[]any) func(*excelize.File) error {
	return func(f *excelize.File) error {
		_, err := f.NewSheet("旧价")
		for i, row := range rows {
			err = errors.Join(err, f.SetSheetRow("旧价", fmt.Sprint("A", i+1), &row))
		}
		return errors.Join(err, f.SetSheetVisible("旧价", visible))
	}
}

func read(t *testing.T, file string) *sheet.Table {
	t.Helper()
	table, err := sheet.Read(strings.NewReader(file), columns)
	must(t, err)
	return table
}

func TestOneSheetHoweverItWasSaved(t *testing.T) {
	t.Parallel()
	cells := [][]any{{"商品编码", "名称", "单价"}, {"0017", "黑猪五花肉", 25.8}, {"P2", "牛腩", 1299.5}}
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	for name, file := range map[string]string{
		"UTF-8":            clean,
		"with a mark":      "\uFEFF" + clean,
		"GBK":              encode(t, simplifiedchinese.GBK, clean),
		"Unicode text":     encode(t, utf16, strings.ReplaceAll(clean, ",", "\t")),
		"CRLF":             strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":               strings.ReplaceAll(clean, "\n", "\r"),
		"Chinese commas":   strings.ReplaceAll(clean, ",", "，"),
		"semicolons":       "sep=;\ncode;name;price\n0017;黑猪五花肉;25,8\nP2;牛腩;1.299,50\n",
		"title and blanks": "一月价目表,,\n制表: 王\n\n" + strings.ReplaceAll(clean, "\n", "\n,,\n  \n"),
		"other headings":   " Unit_Price ,备注,ＮＡＭＥ,商品编码 (code)*\n¥25.80,新,黑猪五花肉,0017\n\"1,299.50元\",, 牛腩 ,P2",
		"units in heading": strings.Replace(clean, "单价", "单价（元）", 1),
		"totals":           clean + "合计：,,1325.30\n",
		"guarded":          "code,name,price\n=\"0017\",黑猪五花肉,25.80,\n\"P2\t\", \"牛腩\",1299.50,\n",
		"XLSX":             workbook(t, cells),
		"XLSX formats": workbook(t, [][]any{
			{"价目表"},
			{},
			cells[0],
			{formatted{17, "0000"}, "黑猪五花肉", formatted{25.8, "¥0.0"}},
			{},
			{"P2", "牛腩", formatted{1299.5, "#,##0.00"}},
		}, func(f *excelize.File) error { return f.MergeCell("Sheet1", "A1", "C1") }),
		"XLSX behind notes": workbook(t, [][]any{{"说明"}, {"商品编码", "不能重复"}, {"单价", "以元计"}}, secondSheet(true, cells...)),
		"XLSX hidden sheet": workbook(t, cells, secondSheet(false, cells[:2]...)),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			table := read(t, file)
			var got []string
			for _, row := range table.Rows {
				code, codeErr := table.Cell(row, "code").Code()
				name, nameErr := table.Cell(row, "name").Text()
				fen, fenErr := table.Cell(row, "price").Fen()
				must(t, errors.Join(codeErr, nameErr, fenErr))
				got = append(got, fmt.Sprintln(code, name, fen, row.Fault != nil))
			}
			if diff := cmp.Diff([]string{"0017 黑猪五花肉 2580 false\n", "P2 牛腩 129950 false\n"}, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestAShortGBKFileIsRead(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"牛腩", "肉", "雞", "鸡翅A", "M5和牛", "500g盒", "猪排bbq", "䐢"} {
		table := read(t, encode(t, simplifiedchinese.GB18030, "code,name\nP1,"+name+"\n"))
		if got, err := table.Cell(table.Rows[0], "name").Text(); got != name {
			t.Errorf("%s was read as %q, %v", name, got, err)
		}
	}
}

func TestFilesThatAreRefused(t *testing.T) {
	t.Parallel()
	archive := func(size uint64) string {
		var file bytes.Buffer
		w := zip.NewWriter(&file)
		_, err := w.CreateRaw(&zip.FileHeader{Name: "notes.txt", UncompressedSize64: size})
		must(t, errors.Join(err, w.Close()))
		return file.String()
	}
	cells := [][]any{{"code", "price"}, {"P1", 1}}
	for name, c := range map[string]struct{ file, want string }{
		"empty":            {" \n", "is empty"},
		"headings only":    {"code,price\n,\n", "no rows below"},
		"no headings":      {"P1,25.80\n", "No headings"},
		"no code":          {"\nname,price\nx,1\n", "row 2 lack the column code"},
		"a column twice":   {"code,price,单价\nP1,1,2\n", "B (price) and C (单价)"},
		"another unit":     {"code,单价(分)\nP1,2580\n", "column B: the brackets"},
		"open quote":       {"code,name\nP1,\"a\nP2,b\n", "Row 2: a quotation mark"},
		"Western like GBK": {encode(t, charmap.Windows1252, "code,name,price\nP1,Pâtes,1\n"), "Save it as XLSX"},
		"GBK like UTF-8":   {encode(t, simplifiedchinese.GBK, "code,name,price\nP1,牛尾,1\nP2,牛尾,2\n"), "Save it as XLSX"},
		"Big5":             {encode(t, traditionalchinese.Big5, "code,name,price\nP1,黑豬五花肉,1\n"), "Save it as XLSX"},
		"Western":          {encode(t, charmap.Windows1252, "code,name,price\nP1,Pâté,1\n"), "Save it as XLSX"},
		"xls":              {"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", ".xls"},
		"cut off":          {workbook(t, cells)[:2000], "damaged"},
		"another archive":  {archive(0), "not an XLSX"},
		"two worksheets":   {workbook(t, cells, secondSheet(true, cells...)), `"Sheet1" and "旧价"`},
		"unpacks too far":  {archive(sheet.MaxUnpackedBytes + 1), "at most 128 MiB"},
		"too many bytes":   {strings.Repeat("x", sheet.MaxFileBytes+1), "at most 32 MiB"},
		"too many rows":    {"code,price\n" + strings.Repeat("P,1\n", sheet.MaxRows+1), "at most 100000 rows"},
		"too many columns": {"code,price\nP" + strings.Repeat(",1", sheet.MaxColumns), "Row 2 has more than 100"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			wantFault(t, c.file, c.want)
		})
	}
}

func TestRowsAreNumberedAsASpreadsheetShowsThem(t *testing.T) {
	t.Parallel()
	table := read(t, "标题\n\ncode,name,price,note\nP1,\"two\nlines\",1\n\nP2,12\" 披萨,2\nP3,肉,1,299.50,\n")
	var got []string
	for _, row := range table.Rows {
		got = append(got, fmt.Sprintf("%d %s %t", row.Number, table.Cell(row, "name"), row.Fault != nil))
	}
	got = append(got, table.Name("price"))
	got = append(got, table.Ignored...)
	want := []string{"4 two\nlines false", `6 12" 披萨 false`, "7 肉 true", "C (price)", "note"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestACellMergedDownwardsCountsInEachRow(t *testing.T) {
	t.Parallel()
	table := read(t, workbook(t, [][]any{{"code", "name"}, {"P1", "猪肉"}, {"P2"}, {"P3"}}, func(f *excelize.File) error {
		return f.MergeCell("Sheet1", "B2", "B3")
	}))
	for i, want := range []string{"猪肉", "猪肉", ""} {
		if got := table.Cell(table.Rows[i], "name").String(); got != want {
			t.Errorf("row %d has %q, want %q", i+2, got, want)
		}
	}
}

// semicolons is text in a file whose cells are parted so.
type semicolons string

// cell returns value as it is read from a CSV file or, unless it is text, from a workbook.
func cell(t *testing.T, value any, edits ...func(*excelize.File) error) sheet.Cell {
	t.Helper()
	var file string
	switch value.(type) {
	case string:
		file = fmt.Sprintf("\uFEFFcode,name\nP1,\"%s\"\n", value)
	case semicolons:
		file = fmt.Sprintf("code;name\nP1;%s\n", value)
	default:
		file = workbook(t, [][]any{{"code", "name"}, {"P1", value}}, edits...)
	}
	table := read(t, file)
	return table.Cell(table.Rows[0], "name")
}

// wantCells requires each value to be read as its text or, if that starts with "!", to be refused with the rest of it.
func wantCells[T any](t *testing.T, read func(sheet.Cell) (T, error), cases map[any]string) {
	t.Helper()
	for value, want := range cases {
		got, err := read(cell(t, value))
		reason, refused := strings.CutPrefix(want, "!")
		asWanted := err == nil && fmt.Sprint(got) == want
		if refused {
			asWanted = err != nil && strings.Contains(err.Error(), reason)
		}
		if !asWanted {
			t.Errorf("%v gave %v, %v; want %s", value, got, err, want)
		}
	}
}

func TestAmounts(t *testing.T) {
	t.Parallel()
	wantCells(t, sheet.Cell.Fen, map[any]string{
		"19.90": "1990", "0.29": "29", ".5": "50", "-3": "-300", "2.58E+01": "2580",
		19.899999999999999: "1990", 19.900000000000002: "1990", "19.899999999999999": "1990",
		"19.999": "!two decimal places", formatted{19.999, "0.00"}: "!two decimal places",
		"¥25.80": "2580", "￥ ２５．８０": "2580", "25。8元": "2580", "RMB 25": "2500", formatted{25.8, `"RMB "0.00`}: "2580",
		"1,234.50": "123450", "1,234": "123400", "1 234.5": "123450", "12,5": "!decimal one",
		semicolons("12,5"): "1250", semicolons("1\u00A0234,5"): "123450", semicolons("1.200"): "!decimal one",
		"$25": "!not a number", "25元/斤": "!not a number", "NaN": "!not a number", "0x10": "!not a number",
		formatted{46027, "m月d日"}: "!not a number", true: "!not a number",
		"#N/A": "!formula error", "1e20": "!too large",
	})
	wantCells(t, sheet.Cell.Int, map[any]string{
		"12": "12", "12.0": "12", "１,２００": "1200", 12.0: "12", "12.5": "!whole number",
	})
}

func TestText(t *testing.T) {
	t.Parallel()
	wantCells(t, sheet.Cell.Code, map[any]string{
		"0017": "0017", "90.750": "90.750", "\u200B17\u3000": "17", "12E3": "12E3", "6.90123E+12": "!lost digits",
		6901234567890: "6901234567890", formatted{6901234567890, "0.00E+00"}: "6901234567890",
		formatted{90.75, "0.000"}: "90.750", formatted{46024, "m月d日"}: "!for a date",
	})
	long := cell(t, 0, func(f *excelize.File) error { return f.SetCellDefault("Sheet1", "B2", "1.23456789012345E+17") })
	if code, err := long.Code(); err == nil {
		t.Errorf("a number of 18 digits gave the code %s", code)
	}
	wantCells(t, sheet.Cell.Line, map[any]string{"黑猪 \n五花肉\t切片": "黑猪 五花肉 切片"})
	wantCells(t, sheet.Cell.Text, map[any]string{
		"<b>肉</b>": "<b>肉</b>", "Pa\u0302té": "Pâté", "'=1+1": "=1+1", "'tis": "'tis", "好吃??": "好吃??",
		"???": "!garbled", "锟斤拷": "!garbled", "ç‰›è…©": "!garbled",
		"\x1b[1m肉": "!control character", "#REF!": "!formula error",
	})
}

func readTime(c sheet.Cell) (string, error) {
	at, hasClock, err := c.Time(time.FixedZone("", 8*60*60))
	if hasClock {
		return at.Format(time.DateTime), err
	}
	return at.Format(time.DateOnly), err
}

func TestDates(t *testing.T) {
	t.Parallel()
	const day, evening = "2026-01-05", "2026-01-05 18:30:00"
	wantCells(t, readTime, map[any]string{
		"2026-01-05": day, "2026/1/5": day, "2026年1月5日": day, "２０２６.１.５": day,
		"20260105": day, 20260105: day, "5 Jan 2026": day,
		"2026/1/5 18:30": evening, "2026年1月5日18时30分": evening, "2026-01-05 下午6:30": evening, "Jan 5, 2026 6:30 pm": evening,
		"2026-01-05T10:30:00Z": evening, "2026-01-05T18:30:00.000+08:00": evening,
		formatted{46027, "yyyy年m月d日"}: day, formatted{46027, "m/d"}: day,
		formatted{46027, "d-mmm"}: day, formatted{46027, "yyyymmdd"}: day,
		formatted{46027.7708333333, "yyyy-mm-dd"}: evening, time.Date(2026, 1, 5, 18, 30, 0, 0, time.UTC): evening,
		"31/01/2026": "2026-01-31", "1/31/2026": "2026-01-31", "05/01/2026": "!which is the month",
		"2026-02-30": "!not a date", "26/1/5": "!not a date", "1月5日": "!not a date",
		"46027": "!lost its format", 46027: day, 3: "!not a date",
	})

	from1904 := func(f *excelize.File) error {
		return f.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: new(true)})
	}
	if got, err := readTime(cell(t, formatted{44565, "yyyy-mm-dd"}, from1904)); got != day {
		t.Errorf("a Mac workbook's date is %s, %v", got, err)
	}
}
