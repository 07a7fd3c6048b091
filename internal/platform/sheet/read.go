package sheet

import (
	"bytes"
	"io"
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

// Limits on a file that is read.
const (
	MaxRows          = 100_000
	MaxColumns       = 100
	MaxFileBytes     = 32 << 20
	MaxUnpackedBytes = 128 << 20
	// MaxTextBytes is for all the cells that are read, as UTF-8.
	MaxTextBytes = 32 << 20
	// maxPieceBytes is for one row of a CSV file, or one text or tag of a workbook. Excel's longest cell has 96 KiB.
	maxPieceBytes = 256 << 10
	// maxRowNumber counts empty rows too.
	maxRowNumber = excelize.TotalRows
)

var (
	errLarge = (&Fault{
		"文件最大 %d MiB，请拆成几个文件",
		"A file may have at most %d MiB. Split it.",
	}).with(MaxFileBytes >> 20)
	errMuchText = (&Fault{
		"表格里的文字合计最多 %d MiB，请拆成几个文件",
		"A sheet may hold at most %d MiB of text. Split it.",
	}).with(MaxTextBytes >> 20)
	errLong = (&Fault{
		"一个表格最多 %d 行，请拆成几个文件",
		"A sheet may have at most %d rows. Split it.",
	}).with(MaxRows)
	errWide   = &Fault{"第 %d 行超过了 %d 列", "Row %d has more than %d columns."}
	errEmpty  = &Fault{"文件是空的", "The file is empty."}
	errNoRows = &Fault{"表头下面没有数据", "There are no rows below the headings."}
	errXLS    = &Fault{
		"无法读取 .xls 文件或设有密码的工作簿，请另存为不带密码的 XLSX",
		"This is an .xls file, or a workbook with a password. Save it as XLSX, without a password.",
	}

	totalLabel = regexp.MustCompile(`^(合计|总计|共计|(grand)?totals?|sum)$`)
)

// Read finds the table with these columns in a CSV or XLSX file. What is wrong
// with the file as a whole is returned as a [*Fault].
func Read(r io.Reader, columns []Column) (*Table, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxFileBytes+1))
	switch {
	case err != nil:
		return nil, err
	case len(data) > MaxFileBytes:
		return nil, errLarge
	case len(bytes.TrimSpace(data)) == 0:
		return nil, errEmpty
	case bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		return nil, errXLS
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		return readXLSX(data, newHeadings(columns))
	}
	return readCSV(data, newHeadings(columns))
}

// A record is a row of a file, with all of its columns.
type record struct {
	number int
	cells  []Cell
}

// records yields the rows of a file that are not empty. An error ends it, and the next row may reuse a row's cells.
type records = iter.Seq2[record, error]

func (r record) isEmpty() bool { return !slices.ContainsFunc(r.cells, Cell.Filled) }

// isTotal reports whether the row holds a word such as 合计, and otherwise only numbers and formulas.
func (r record) isTotal() bool {
	words := slices.DeleteFunc(slices.Clone(r.cells), func(c Cell) bool {
		_, err := c.value()
		return !c.Filled() || c.kind == unsavedFormula || err == nil
	})
	return len(words) == 1 && totalLabel.MatchString(strings.TrimSuffix(Fold(words[0].shown), ":"))
}

// top returns the rows among which the headings may stand, and any error that came before their end.
func top(all records) (first []record, err error) {
	for r, err := range all {
		if err != nil {
			return first, err
		}
		first = append(first, record{r.number, slices.Clone(r.cells)})
		if len(first) == headingRows+1 { // one more shows whether any stand below the headings
			break
		}
	}
	return first, nil
}

// table returns what stands below the row of headings.
func (h headings) table(heading record, all records) (*Table, error) {
	table := &Table{columns: h.columns}
	if err := h.locate(table, heading); err != nil {
		return nil, err
	}
	var last record
	for row, err := range all {
		if err != nil {
			return nil, err
		}
		if row.number <= heading.number {
			continue
		}
		if len(table.Rows) > MaxRows { // one more may be of totals
			return nil, errLong
		}
		if err := table.add(row); err != nil {
			return nil, err
		}
		last.cells = append(last.cells[:0], row.cells...)
	}
	if len(table.Rows) > 1 && last.isTotal() {
		table.Rows = table.Rows[:len(table.Rows)-1]
	}
	switch {
	case len(table.Rows) == 0:
		return nil, errNoRows
	case len(table.Rows) > MaxRows:
		return nil, errLong
	}
	return table, nil
}

// add appends a row of the file, keeping only the cells of known columns.
func (t *Table) add(source record) error {
	row := Row{Number: source.number, cells: make([]cellID, len(t.positions))}
	for _, column := range t.positions {
		if column.index >= len(source.cells) {
			continue
		}
		id, err := t.cells.add(source.cells[column.index])
		if err != nil {
			return err
		}
		row.cells[column.slot] = id
	}
	t.Rows = append(t.Rows, row)
	return nil
}

// A pieceReader fails when it has given maxPieceBytes since it was last renewed.
// The parsers of CSV and XML hold a whole row, text or tag in memory, many times over.
type pieceReader struct {
	io.Reader
	given int
}

var errLongPiece = (&Fault{
	"有一格或一行超过了 %d KiB，或者引号没有配对",
	"A cell or a row has more than %d KiB, or a quotation mark is not closed.",
}).with(maxPieceBytes >> 10)

func (r *pieceReader) renew() { r.given = 0 }

func (r *pieceReader) Read(p []byte) (int, error) {
	if r.given > maxPieceBytes {
		return 0, errLongPiece
	}
	n, err := r.Reader.Read(p)
	r.given += n
	return n, err
}
