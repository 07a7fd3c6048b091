package view

import (
	"larder/graph/model"
	"larder/internal/platform/rows"
	"larder/internal/sheets"
)

// SheetReport converts the report of an import.
func SheetReport(r sheets.Report) *model.SheetReport {
	return &model.SheetReport{
		Added: r.Added, Updated: r.Updated, Unchanged: r.Unchanged, NewNames: r.NewNames, IgnoredColumns: r.Ignored,
		Changes: rows.Map(r.Changes, sheetChange), PreviewToken: r.PreviewToken,
	}
}

func sheetChange(c sheets.Change) *model.SheetChange {
	fields := rows.Map(c.Fields, func(f sheets.FieldChange) *model.SheetFieldChange {
		return &model.SheetFieldChange{Field: f.Field, Before: f.Before, After: f.After}
	})
	return &model.SheetChange{Row: c.Row, Key: c.Key, ProductName: c.ProductName, IsNew: c.IsNew, Fields: fields}
}
