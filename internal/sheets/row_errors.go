package sheets

import (
	"cmp"
	"fmt"
	"slices"

	"larder/internal/platform/sheet"
	"larder/internal/shop"
)

// maxRowErrors is how many errors of one sheet are listed.
const maxRowErrors = 100

var errMore = shop.Refuse(shop.Invalid, "另有 %d 处错误未列出", "%d more faults are not listed.").At("file")

// A rowError is a refusal of one row, or of one of its cells if column is not empty.
type rowError struct {
	row    int
	column string
	*shop.Refusal
}

// rowErrors keeps the errors nearest the top of a sheet, and only counts the others: every cell may have one.
type rowErrors struct {
	kept    []rowError
	dropped int
}

func (errs *rowErrors) add(rowErr rowError) {
	errs.kept = append(errs.kept, rowErr)
	if len(errs.kept) == 2*maxRowErrors {
		errs.trim()
	}
}

func (errs *rowErrors) trim() {
	slices.SortStableFunc(errs.kept, func(a, b rowError) int { return cmp.Compare(a.row, b.row) })
	if over := len(errs.kept) - maxRowErrors; over > 0 {
		errs.kept = errs.kept[:maxRowErrors]
		errs.dropped += over
	}
}

// refusals returns the errors as refusals that name their rows and columns, from the top of the sheet down.
func (errs *rowErrors) refusals(table *sheet.Table) (refusals shop.Refusals) {
	errs.trim()
	for _, rowErr := range errs.kept {
		chinese := fmt.Sprintf("第 %d 行：%s", rowErr.row, rowErr.Chinese)
		english := fmt.Sprintf("Row %d: %s", rowErr.row, rowErr.English)
		refusal := shop.Refuse(rowErr.Code, chinese, english).At("file", rowErr.row)
		if rowErr.column != "" {
			name := table.Name(rowErr.column)
			refusal.Chinese = fmt.Sprintf("第 %d 行，列 %s：%s", rowErr.row, name, rowErr.Chinese)
			refusal.English = fmt.Sprintf("Row %d, column %s: %s", rowErr.row, name, rowErr.English)
			refusal.Field = append(refusal.Field, rowErr.column)
		}
		refusals = append(refusals, refusal)
	}
	if errs.dropped > 0 {
		refusals = append(refusals, errMore.With(errs.dropped))
	}
	return refusals
}
