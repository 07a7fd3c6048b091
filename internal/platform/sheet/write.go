package sheet

import (
	"archive/zip"
	"encoding/csv"
	"fmt"
	"io"
	"iter"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"larder/internal/platform/money"
)

// MaxXLSXRows is how many rows a worksheet has below its headings.
const MaxXLSXRows = excelize.TotalRows - 1

// Besides these two, a value to write is a string, an int, an int64, a
// [time.Time], which is written as its own zone shows it, or nil for nothing.
type (
	// Fen is an amount, written in yuan.
	Fen int64
	// Day is a date without a time.
	Day time.Time
)

// Write writes a table, in memory that does not grow with it. It stops at the first error among the rows.
func Write(w io.Writer, format Format, headings []string, rows iter.Seq2[[]any, error]) error {
	if format == XLSX {
		return writeXLSX(w, headings, rows)
	}
	return writeCSV(w, headings, rows)
}

func writeCSV(w io.Writer, headings []string, rows iter.Seq2[[]any, error]) error {
	// Without the mark, Excel reads UTF-8 as the computer's own encoding.
	if _, err := io.WriteString(w, "\uFEFF"); err != nil {
		return err
	}
	out := csv.NewWriter(w)
	if err := out.Write(headings); err != nil {
		return err
	}
	record := make([]string, len(headings))
	for row, err := range rows {
		if err != nil {
			return err
		}
		for i, value := range row {
			if text, ok := value.(string); ok {
				value = guard(text)
			}
			record[i] = Show(value)
		}
		if err := out.Write(record); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

// Show returns a value as a sheet shows it.
func Show(value any) string {
	switch v := value.(type) {
	case nil:
		return ""
	case string:
		return v
	case Fen:
		return money.Yuan(int64(v))
	case Day:
		return time.Time(v).Format(time.DateOnly)
	case time.Time:
		return v.Format(time.DateTime)
	}
	return fmt.Sprint(value)
}

// numberLike is what a spreadsheet would turn into a number or a date.
var numberLike = regexp.MustCompile(`^\.?\d[\d.,:/%-]*([eE][-+]?\d+)?$`)

// guard keeps a spreadsheet that opens a CSV file from running text or
// rewriting it: 0017 as 17, or 1-2 as a date.
func guard(text string) string {
	if isFormula(text) {
		return "'" + text
	}
	if !numberLike.MatchString(text) {
		return text
	}
	// Up to 11 digits are shown as they are.
	if n, err := strconv.Atoi(text); err == nil && n < 1e11 && strconv.Itoa(n) == text {
		return text
	}
	return text + "\t"
}

// isFormula looks past apostrophes, so that guarding can always be undone.
func isFormula(text string) bool {
	return strings.IndexAny(strings.TrimLeft(text, "' \t\r\n"), "=+-@") == 0
}

func writeXLSX(w io.Writer, headings []string, rows iter.Seq2[[]any, error]) error {
	file := excelize.NewFile()
	defer file.Close()
	// Excelize keeps the rows in a temporary file, but left to itself would pack them in memory.
	file.SetZipWriter(func(io.Writer) excelize.ZipWriter { return zip.NewWriter(w) })
	s, err := newStream(file, headings)
	if err != nil {
		return err
	}
	cells := make([]any, len(headings))
	number := 1
	for row, err := range rows {
		if err != nil {
			return err
		}
		for i, value := range row {
			cells[i] = s.cell(value)
		}
		number++
		if err := s.SetRow("A"+strconv.Itoa(number), cells); err != nil {
			return err
		}
	}
	if err := s.Flush(); err != nil {
		return err
	}
	return file.Write(io.Discard)
}

// A stream is a worksheet that is being written, with its styles.
type stream struct {
	*excelize.StreamWriter
	heading, text, yuan, day, instant int
}

func newStream(file *excelize.File, headings []string) (s *stream, err error) {
	s = new(stream)
	for id, style := range map[*int]*excelize.Style{
		&s.heading: {Font: &excelize.Font{Bold: true}},
		&s.text:    {NumFmt: 49}, // "@", which keeps a cell text when someone edits it
		&s.yuan:    {NumFmt: 2},  // "0.00"
		&s.day:     {CustomNumFmt: new("yyyy-mm-dd")},
		&s.instant: {CustomNumFmt: new("yyyy-mm-dd hh:mm:ss")},
	} {
		*id, err = file.NewStyle(style)
		if err != nil {
			return nil, fmt.Errorf("add a cell style: %w", err)
		}
	}
	s.StreamWriter, err = file.NewStreamWriter(file.GetSheetName(0))
	if err != nil {
		return nil, fmt.Errorf("start the worksheet: %w", err)
	}
	// A time that does not fit is shown as ####.
	if err := s.SetColWidth(1, len(headings), 20); err != nil {
		return nil, err
	}
	frozenHeadings := &excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}
	if err := s.SetPanes(frozenHeadings); err != nil {
		return nil, err
	}
	cells := make([]any, len(headings))
	for i, heading := range headings {
		cells[i] = excelize.Cell{StyleID: s.heading, Value: heading}
	}
	return s, s.SetRow("A1", cells)
}

func (s *stream) cell(value any) any {
	switch v := value.(type) {
	case string:
		return excelize.Cell{StyleID: s.text, Value: v}
	case Fen:
		return excelize.Cell{StyleID: s.yuan, Value: float64(v) / 100}
	case Day:
		return excelize.Cell{StyleID: s.day, Value: time.Time(v)}
	case time.Time:
		// Excel would show 23:59:59.5 as the next day.
		return excelize.Cell{StyleID: s.instant, Value: v.Truncate(time.Second)}
	}
	return value
}
