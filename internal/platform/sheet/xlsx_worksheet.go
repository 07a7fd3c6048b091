package sheet

import (
	"encoding/xml"
	"errors"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
)

// maxMerges is for the ranges that are merged downwards. Each spans two rows or more.
const maxMerges = 1_000_000

// A worksheetReader turns the tokens of a worksheet into rows.
type worksheetReader struct {
	*workbook
	part string
	// merges is complete once all the rows have been read: the ranges stand behind them.
	merges []merge

	row  record
	cell xmlCell
	// element is the innermost one that is open, until any closes.
	element string
}

// An xmlCell is a cell as far as it has been read.
type xmlCell struct {
	// column counts from 1.
	column, style int
	// dataType is the attribute t.
	dataType             string
	hasFormula, hasValue bool
	value                []byte
	inline               richText
}

// A merge is the first column of a range that is merged downwards.
type merge struct{ column, top, bottom int32 }

func (r *worksheetReader) records(yield func(record, error) bool) {
	err := r.read(r.part, func(token xml.Token) error {
		if err := r.cell.inline.add(token); err != nil {
			return err
		}
		switch t := token.(type) {
		case xml.StartElement:
			r.element = t.Name.Local
			return r.start(t)
		case xml.CharData:
			return r.addValue(t)
		case xml.EndElement:
			r.element = ""
			if t.Name.Local == "c" {
				return r.endCell()
			}
			if t.Name.Local == "row" && len(r.row.cells) > 0 {
				if !yield(r.row, nil) {
					return errStop
				}
				r.row.cells = r.row.cells[:0]
			}
		}
		return nil
	})
	if err != nil && !errors.Is(err, errStop) {
		yield(record{}, err)
	}
}

func (r *worksheetReader) start(element xml.StartElement) error {
	switch element.Name.Local {
	case "row":
		return r.startRow(attribute(element, "r"))
	case "c":
		return r.startCell(element)
	case "f":
		r.cell.hasFormula = true
	case "v", "is":
		r.cell.hasValue = true
	case "mergeCell":
		return r.addMerge(attribute(element, "ref"))
	}
	return nil
}

func (r *worksheetReader) startRow(stated string) (err error) {
	number := r.row.number + 1
	if stated != "" {
		number, err = strconv.Atoi(stated)
	}
	if err != nil || number <= r.row.number || number > maxRowNumber {
		return errWorkbook
	}
	r.row.number = number
	r.row.cells = r.row.cells[:0]
	r.cell.column = 0
	return nil
}

func (r *worksheetReader) startCell(element xml.StartElement) (err error) {
	column := r.cell.column + 1
	if name := attribute(element, "r"); name != "" {
		column, err = excelize.ColumnNameToNumber(strings.TrimRight(name, "0123456789"))
	}
	if err != nil || column <= r.cell.column || r.row.number == 0 {
		return errWorkbook
	}
	r.cell = xmlCell{
		column:   column,
		dataType: attribute(element, "t"),
		value:    r.cell.value[:0],
		inline:   richText{text: r.cell.inline.text[:0]},
	}
	if style := attribute(element, "s"); style != "" {
		r.cell.style, _ = strconv.Atoi(style) // else it is the first style
	}
	return nil
}

func (r *worksheetReader) addValue(text []byte) error {
	if r.element != "v" {
		return nil
	}
	r.cell.value = append(r.cell.value, text...)
	if len(r.cell.value) > maxPieceBytes {
		return errLongPiece
	}
	return nil
}

// endCell adds the cell to its row, if it is filled. So a row makes no room for cells that only have a colour.
func (r *worksheetReader) endCell() error {
	if r.cell.column <= len(r.row.cells) {
		return errWorkbook // it was never opened
	}
	cell, err := r.interpret(&r.cell)
	if err != nil {
		return err
	}
	if !cell.Filled() {
		return nil
	}
	if r.cell.column > MaxColumns {
		return errWide.with(r.row.number, MaxColumns)
	}
	for len(r.row.cells) < r.cell.column-1 {
		r.row.cells = append(r.row.cells, Cell{})
	}
	r.row.cells = append(r.row.cells, cell)
	return nil
}

func (r *worksheetReader) addMerge(ref string) error {
	first, last, _ := strings.Cut(ref, ":")
	column, top, firstErr := excelize.CellNameToCoordinates(first)
	_, bottom, lastErr := excelize.CellNameToCoordinates(last)
	if firstErr == nil && lastErr == nil && bottom > top {
		r.merges = append(r.merges, merge{int32(column), int32(top), int32(bottom)})
	}
	if len(r.merges) > maxMerges {
		return errTooMany(maxMerges, "合并单元格", "merged ranges")
	}
	return nil
}

// interpret returns a cell as a spreadsheet shows it.
func (w *workbook) interpret(c *xmlCell) (Cell, error) {
	value := strings.TrimSpace(string(c.value))
	format := w.format(c.style)
	switch {
	case c.hasFormula && !w.hasResult(c, value):
		return Cell{shown: "=…", kind: unsavedFormula}, nil
	case c.dataType == "inlineStr" && value == "":
		return format.textCell(c.inline.take()), nil
	case value == "":
		return Cell{}, nil
	}
	switch c.dataType {
	case "s":
		text, err := w.texts.get(value)
		return format.textCell(text), err
	case "b":
		return Cell{shown: strings.ToUpper(strconv.FormatBool(isTrue(value)))}, nil
	case "e":
		return Cell{shown: Tidy(value), kind: formulaFailed}, nil
	case "d":
		return isoDateCell(value, format), nil
	case "", "n":
		if n, err := strconv.ParseFloat(value, 64); err == nil && !math.IsInf(n, 0) && !math.IsNaN(n) {
			return format.numberCell(n, w.from1904), nil
		}
	}
	return format.textCell(tidyXML(value)), nil
}

// hasResult reports whether a formula's result was saved. Programs that cannot calculate leave it out, or write a zero.
func (w *workbook) hasResult(c *xmlCell, value string) bool {
	if w.uncalculated && (value == "0" || value == "") {
		return false
	}
	isText := c.dataType == "str" || c.dataType == "inlineStr"
	return value != "" || isText && c.hasValue
}

// isoDateCell reads a date that is stored as text, such as 2026-01-05T00:00:00.
// Its format says whether the midnight is meant.
func isoDateCell(value string, format *numberFormat) Cell {
	day, clock, _ := strings.Cut(value, "T")
	section, _ := format.sectionFor(1)
	_, err := time.Parse(time.DateOnly, day)
	isMidnight := strings.Trim(clock, "0:.Z") == ""
	if err == nil && isMidnight && !section.date.clock {
		return Cell{shown: day, kind: storedDate}
	}
	// A spreadsheet knows no zones, and shows the time as it is written.
	return Cell{shown: Tidy(strings.TrimSuffix(value, "Z")), kind: storedDate}
}
