package sheet

import (
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"
)

var (
	errQuote = &Fault{
		"第 %d 行：引号没有配对。请改正，或把文件另存为 XLSX",
		"Row %d: a quotation mark is not closed where its cell ends. Mend it, or save the file as XLSX.",
	}
	errSurplus = &Fault{
		"这一行有 %d 格，而表头只有 %d 格。含有“%c”的内容要加上引号",
		`It has %d cells, but there are %d headings. A value that holds "%c" must be in quotation marks.`,
	}

	lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")
)

func readCSV(data []byte, h headings) (*Table, error) {
	text, err := decode(data)
	if err != nil {
		return nil, err
	}
	file := csvFile{text: strings.TrimRight(lineEnds.Replace(text), "\n")}
	separator, heading, err := findSeparator(file.text, h)
	if err != nil {
		return nil, err
	}
	file.separator = separator

	var widths []rowWidth
	table, err := h.table(heading, func(yield func(record, error) bool) {
		for row, err := range file.records {
			if row.number > heading.number {
				beyond := row.cells[min(len(row.cells), len(heading.cells)):]
				widths = append(widths, rowWidth{cells: len(row.cells), overflows: slices.ContainsFunc(beyond, Cell.Filled)})
			}
			if !yield(row, err) {
				return
			}
		}
	})
	if err != nil {
		return nil, err
	}
	file.markShifted(table.Rows, widths[:len(table.Rows)], len(heading.cells))
	return table, nil
}

// findSeparator returns the separator with which a row names the most columns, and that row.
func findSeparator(text string, h headings) (separator rune, heading record, err error) {
	var problem error = h.notFound()
	mostNamed := 0
	for _, candidate := range ",;\t|，" {
		first, err := top(csvFile{text, candidate}.records) // most faults count only with the right one
		if errors.Is(err, errLongPiece) {
			problem = err
		}
		at, named := h.find(first)
		if named > mostNamed {
			separator = candidate
			heading = first[at]
			mostNamed = named
		}
	}
	if mostNamed == 0 {
		return 0, record{}, problem
	}
	return separator, heading, nil
}

type csvFile struct {
	text      string
	separator rune
}

// A rowWidth is how many cells a row has, and whether any beyond the headings is filled.
type rowWidth struct {
	cells     int
	overflows bool
}

// markShifted finds the rows in which a separator inside a value, as in 1,299.50, has pushed the
// later cells to the right.
func (f csvFile) markShifted(rows []Row, widths []rowWidth, headings int) {
	narrowest := slices.MinFunc(widths, func(a, b rowWidth) int { return a.cells - b.cells }).cells
	for i, w := range widths {
		if w.overflows || w.cells > max(headings, narrowest) {
			rows[i].Fault = errSurplus.with(w.cells, headings, f.separator)
		}
	}
}

func (f csvFile) reader(source io.Reader, lazy bool) *csv.Reader {
	reader := csv.NewReader(source)
	reader.Comma = f.separator
	reader.LazyQuotes = lazy
	reader.TrimLeadingSpace = f.separator != '\t'
	reader.FieldsPerRecord = -1
	reader.ReuseRecord = true
	return reader
}

func (f csvFile) records(yield func(record, error) bool) {
	pieces := &pieceReader{Reader: strings.NewReader(f.text)}
	reader := f.reader(pieces, false)
	var r record
	for {
		pieces.renew()
		start := reader.InputOffset()
		fields, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return
		}
		source := f.text[start:reader.InputOffset()]
		r.number += 1 + len(source) - len(strings.TrimLeft(source, "\n")) // the reader skips empty lines
		if errors.Is(err, csv.ErrBareQuote) {
			// Such as 12" pizza. Being lazy throughout would let an open quote swallow the rows after it.
			fields, err = f.reader(strings.NewReader(source), true).Read()
		}
		switch {
		case pieces.given > maxPieceBytes:
			err = errLongPiece
		case err != nil:
			err = errQuote.with(r.number)
		case r.number > maxRowNumber:
			err = errLong
		default:
			err = f.fill(&r, fields)
		}
		if err != nil {
			yield(record{}, err)
			return
		}
		if r.isEmpty() {
			continue
		}
		if !yield(r, nil) {
			return
		}
	}
}

// fill replaces the cells of r.
func (f csvFile) fill(r *record, fields []string) error {
	r.cells = r.cells[:0]
	for i, field := range fields {
		cell := Cell{shown: Tidy(unguard(field)), decimalComma: f.separator == ';'}
		if i < MaxColumns {
			r.cells = append(r.cells, cell)
		} else if cell.Filled() {
			return errWide.with(r.number, MaxColumns)
		}
	}
	return nil
}

// unguard undoes what keeps a spreadsheet from working on text: our own
// apostrophe, and the ="0017" that other programs write.
func unguard(field string) string {
	if strings.HasPrefix(field, "'") && isFormula(field) {
		return field[1:]
	}
	if text, ok := strings.CutPrefix(field, `="`); ok && strings.Index(text, `"`) == len(text)-1 {
		return strings.TrimSuffix(text, `"`)
	}
	return field
}
