package sheets

import (
	"slices"

	"larder/internal/platform/rows"
	"larder/internal/platform/sheet"
	"larder/internal/shop"
)

// A field is a column that is both written from a Thing and read into one.
type field[Thing any] struct {
	sheet.Column
	// needed says that, if the sheet has the column, each row must fill it.
	needed bool
	get    func(Thing) any
	// set is given a cell that is filled. It is nil for a column by which things are found.
	set func(*Thing, sheet.Cell) error
}

func columnsOf[Thing any](fields []field[Thing]) []sheet.Column {
	return rows.Map(fields, func(f field[Thing]) sheet.Column { return f.Column })
}

// read lays a row's cells over a thing. An empty cell leaves its field as it is.
func read[Thing any](l *line, fields []field[Thing], thing Thing) Thing {
	for _, f := range fields {
		cell := l.cell(f.Key)
		if f.set == nil || !l.table.Has(f.Key) {
			continue
		}
		if !cell.Filled() {
			if f.needed || f.Required {
				l.check(f.Key, errEmptyCell)
			}
			continue
		}
		// Text that came out of an export keeps what a sheet cannot carry, such as a space at its end.
		if text, isText := f.get(thing).(string); isText && text != "" && cell.Is(text) {
			continue
		}
		if l.check(f.Key, cell.Err()) {
			l.check(f.Key, f.set(&thing, cell))
		}
	}
	return thing
}

// differences returns what changes besides the first field, which is the key. Before is nil for a new thing.
func differences[Thing any](fields []field[Thing], before *Thing, after Thing) (changes []FieldChange) {
	for _, f := range fields[1:] {
		change := FieldChange{Field: f.Key, After: sheet.Show(f.get(after))}
		if before != nil {
			change.Before = sheet.Show(f.get(*before))
		}
		if change.Before != change.After {
			changes = append(changes, change)
		}
	}
	return changes
}

// isNone reports whether a cell holds the dash that stands for no value.
func isNone(c sheet.Cell) bool {
	return slices.Contains([]string{"-", "－", "—", "–", "/"}, c.String())
}

func setRequired[T any](value *T, c sheet.Cell, read func(sheet.Cell) (T, error)) (err error) {
	if isNone(c) {
		return shop.ErrEmpty
	}
	*value, err = read(c)
	return err
}

func setOptional[T any](value **T, c sheet.Cell, read func(sheet.Cell) (T, error)) error {
	*value = nil
	if isNone(c) {
		return nil
	}
	*value = new(T)
	return setRequired(*value, c, read)
}

func setOrZero[T any](value *T, c sheet.Cell, read func(sheet.Cell) (T, error)) error {
	var found *T
	err := setOptional(&found, c, read)
	*value = orZero(found)
	return err
}

// optional returns a value to write: nil for a nil pointer.
func optional[T any](value *T) any {
	if value == nil {
		return nil
	}
	return *value
}

func orZero[T any](p *T) (value T) {
	if p != nil {
		value = *p
	}
	return value
}
