package sheet

import "slices"

var errSheets = &Fault{
	"工作表“%s”和“%s”都有这样的表格。请只留下要导入的一张，或把其他的隐藏",
	"The worksheets %q and %q both hold such a table. Keep the one to import, and hide or delete the others.",
}

func readXLSX(data []byte, h headings) (*Table, error) {
	w, err := openWorkbook(data)
	if err != nil {
		return nil, err
	}
	chosen, heading, err := w.choose(h)
	if err != nil {
		return nil, err
	}
	reader := &worksheetReader{workbook: w, part: chosen.part}
	t, err := h.table(heading, reader.records)
	if err != nil {
		return nil, err
	}
	return t, t.fillDown(reader.merges)
}

// choose returns the one visible worksheet that holds the table, and its row of headings.
func (w *workbook) choose(h headings) (chosen *worksheet, heading record, err error) {
	var nearest error = h.notFound()
	most := 0
	for i, candidate := range w.visible {
		first, readErr := top((&worksheetReader{workbook: w, part: candidate.part}).records)
		at, named := h.find(first)
		if readErr != nil && named > 0 {
			return nil, heading, readErr
		}
		if readErr != nil && most == 0 {
			nearest = readErr
		}
		if named == 0 {
			continue
		}
		err := h.locate(&Table{}, first[at])
		if err == nil && at == len(first)-1 {
			err = errNoRows
		}
		switch {
		case err == nil && named > 1 && chosen != nil:
			return nil, heading, errSheets.with(chosen.name, candidate.name)
		case err == nil && named > 1:
			chosen = &w.visible[i]
			heading = first[at]
		case err != nil && named > most:
			nearest = err
			most = named
		}
	}
	if chosen == nil {
		return nil, heading, nearest
	}
	return chosen, heading, nil
}

// fillDown gives the value of a cell that is merged downwards to each row that it spans.
func (t *Table) fillDown(merges []merge) error {
	slots := map[int32]int{}
	for _, column := range t.positions {
		slots[int32(column.index+1)] = column.slot
	}
	left := len(t.Rows) * t.Width()
	for _, merged := range merges {
		slot, kept := slots[merged.column]
		first, found := slices.BinarySearchFunc(t.Rows, int(merged.top), func(row Row, number int) int {
			return row.Number - number
		})
		if !kept || !found {
			continue
		}
		id := t.Rows[first].cells[slot]
		for i := first + 1; i < len(t.Rows) && t.Rows[i].Number <= int(merged.bottom); i++ {
			left--
			if left < 0 {
				return errWorkbook // its ranges overlap
			}
			if err := t.cells.count(t.cells.get(id)); err != nil {
				return err
			}
			t.Rows[i].cells[slot] = id
		}
	}
	return nil
}
