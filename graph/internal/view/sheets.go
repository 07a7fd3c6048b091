package view

import (
	"larder/graph/model"
	"larder/internal/platform/rows"
	"larder/internal/sheets"
)

// SheetReport converts the report of an import.
func SheetReport(report sheets.Report) *model.SheetReport {
	return &model.SheetReport{
		Added:          report.Added,
		Updated:        report.Updated,
		Unchanged:      report.Unchanged,
		NewNames:       report.NewNames,
		IgnoredColumns: report.Ignored,
		Changes:        rows.Map(report.Changes, sheetChange),
		PreviewToken:   report.PreviewToken,
	}
}

func sheetChange(change sheets.Change) *model.SheetChange {
	fields := rows.Map(change.Fields, func(f sheets.FieldChange) *model.SheetFieldChange {
		return &model.SheetFieldChange{Field: f.Field, Before: f.Before, After: f.After}
	})
	return &model.SheetChange{
		Row:         change.Row,
		Key:         change.Key,
		ProductName: change.ProductName,
		IsNew:       change.IsNew,
		Fields:      fields,
	}
}
