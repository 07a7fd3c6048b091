package sheets

import (
	"cmp"
	"fmt"
	"slices"

	"larder/internal/platform/sheet"
	"larder/internal/shop"
)

// maxFaults is how many faults of one sheet are named.
const maxFaults = 100

var errMore = shop.Refuse(shop.Invalid, "另有 %d 处错误未列出", "%d more faults are not listed.").At("file")

type fault struct {
	row    int
	column string
	*shop.Refusal
}

// faults keeps those that stand highest in a sheet, and counts the others. Every cell may have one.
type faults struct {
	kept    []fault
	dropped int
}

func (fs *faults) add(f fault) {
	fs.kept = append(fs.kept, f)
	if len(fs.kept) == 2*maxFaults {
		fs.trim()
	}
}

func (fs *faults) trim() {
	slices.SortStableFunc(fs.kept, func(a, b fault) int { return cmp.Compare(a.row, b.row) })
	if over := len(fs.kept) - maxFaults; over > 0 {
		fs.kept = fs.kept[:maxFaults]
		fs.dropped += over
	}
}

// refusals words the faults, from the top of the sheet down.
func (fs *faults) refusals(table *sheet.Table) (refusals shop.Refusals) {
	fs.trim()
	for _, f := range fs.kept {
		r := shop.Refuse(f.Code, fmt.Sprintf("第 %d 行：%s", f.row, f.Chinese), fmt.Sprintf("Row %d: %s", f.row, f.English)).At("file", f.row)
		if f.column != "" {
			name := table.Name(f.column)
			r.Chinese = fmt.Sprintf("第 %d 行，列 %s：%s", f.row, name, f.Chinese)
			r.English = fmt.Sprintf("Row %d, column %s: %s", f.row, name, f.English)
			r.Field = append(r.Field, f.column)
		}
		refusals = append(refusals, r)
	}
	if fs.dropped > 0 {
		refusals = append(refusals, errMore.With(fs.dropped))
	}
	return refusals
}
