package sheets

import "larder/internal/platform/sheet"

// A line is a row that is being read.
type line struct {
	*importRun
	sheet.Row
	bad bool
}

// lines returns the rows whose cells line up with the headings.
func (im *importRun) lines() (lines []*line) {
	for _, row := range im.table.Rows {
		l := &line{importRun: im, Row: row}
		if row.Fault != nil {
			l.check("", row.Fault)
			continue
		}
		lines = append(lines, l)
	}
	return lines
}

func (l *line) cell(column string) sheet.Cell { return l.table.Cell(l.Row, column) }

// check records err, a refusal or a [sheet.Fault], against a column. It reports whether err was nil.
func (l *line) check(column string, err error) bool {
	if err != nil {
		l.bad = true
		l.rowErrors.add(rowError{l.Number, column, refusalOf(err)})
	}
	return err == nil
}

// code reads an identifier that the row must have.
func (l *line) code(column string) (code string, ok bool) {
	code, err := l.cell(column).Code()
	if !l.cell(column).Filled() {
		err = errEmptyCell
	}
	return code, l.check(column, err)
}

// markUsed reports whether this is the first row with a key, and records an error if it is not.
func (l *line) markUsed(column, key string) bool {
	if first, seen := l.firstRows[key]; seen {
		return l.check(column, errRepeated.With(key, first))
	}
	l.firstRows[key] = l.Number
	return true
}

// mayAddName reports whether the sheet may add one more category or supplier, and records an error if not.
func (l *line) mayAddName(column string) bool {
	if len(l.report.NewNames) < maxNewNames {
		return true
	}
	return l.check(column, errManyNames)
}
