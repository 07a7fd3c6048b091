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

	// The separator is the one that parts the headings.
	var heading record
	var problem error = h.notFound()
	named := 0
	for _, separator := range ",;\t|，" {
		first, err := top(csvFile{file.text, separator}.records) // most faults count only with the right one
		if errors.Is(err, errLongPiece) {
			problem = err
		}
		if at, n := h.find(first); n > named {
			file.separator, heading, named = separator, first[at], n
		}
	}
	if named == 0 {
		return nil, problem
	}

	var widths []rowWidth
	t, err := h.table(heading, func(yield func(record, error) bool) {
		for r, err := range file.records {
			if r.number > heading.number {
				beyond := r.cells[min(len(r.cells), len(heading.cells)):]
				widths = append(widths, rowWidth{cells: len(r.cells), overflows: slices.ContainsFunc(beyond, Cell.Filled)})
			}
			if !yield(r, err) {
				return
			}
		}
	})
	if err != nil {
		return nil, err
	}
	file.markShifted(t.Rows, widths[:len(t.Rows)], len(heading.cells))
	return t, nil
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

// markShifted finds the rows in which a separator inside a value, as in 1,299.50, has pushed the later cells to the right.
func (f csvFile) markShifted(rows []Row, widths []rowWidth, headings int) {
	narrowest := slices.MinFunc(widths, func(a, b rowWidth) int { return a.cells - b.cells }).cells
	for i, w := range widths {
		if w.overflows || w.cells > max(headings, narrowest) {
			rows[i].Fault = errSurplus.with(w.cells, headings, f.separator)
		}
	}
}

func (f csvFile) reader(source io.Reader, lazy bool) *csv.Reader {
	r := csv.NewReader(source)
	r.Comma, r.LazyQuotes, r.TrimLeadingSpace = f.separator, lazy, f.separator != '\t'
	r.FieldsPerRecord, r.ReuseRecord = -1, true
	return r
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
		if !r.isEmpty() && !yield(r, nil) {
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
