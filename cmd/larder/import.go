package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"larder/internal/platform/rows"
	"larder/internal/sheets"
	"larder/internal/shop"
)

type importCommand struct {
	What   string `arg:"" enum:"products,batches" help:"products or batches."`
	File   string `arg:"" help:"A CSV or XLSX file: see docs/sheets.md."`
	DryRun bool   `help:"Show what would change, and change nothing."`
}

func (c importCommand) Run(ctx context.Context) error {
	file, err := os.Open(c.File)
	if err != nil {
		return err
	}
	defer file.Close()
	return withDatabase(ctx, func(env *shop.Env) error {
		// namesOf is what the import creates when a row names one that does not exist.
		run, namesOf := sheets.ImportProducts, "categories"
		if c.What == "batches" {
			run, namesOf = sheets.ImportBatches, "suppliers"
		}
		report, err := run(ctx, env, sheets.Upload{By: shop.System, File: file, DryRun: c.DryRun, ListAll: c.DryRun})
		if refusals := shop.RefusalsIn(err); refusals != nil {
			reasons := rows.Map(refusals, func(r *shop.Refusal) string { return r.English })
			return errors.New("nothing was imported\n" + strings.Join(reasons, "\n"))
		}
		if err != nil {
			return err
		}
		out := bufio.NewWriter(os.Stdout)
		c.print(out, report, namesOf)
		return out.Flush()
	})
}

func (c importCommand) print(out io.Writer, report sheets.Report, namesOf string) {
	if c.DryRun {
		for _, change := range report.Changes {
			fmt.Fprintln(out, describeChange(change))
		}
	}
	if len(report.NewNames) > 0 {
		fmt.Fprintf(out, "New %s: %s.\n", namesOf, strings.Join(report.NewNames, ", "))
	}
	if len(report.Ignored) > 0 {
		fmt.Fprintf(out, "Ignored columns: %s.\n", strings.Join(report.Ignored, ", "))
	}
	summary := "Added %d, updated %d, left %d unchanged.\n"
	if c.DryRun {
		summary = "Would add %d, update %d and leave %d unchanged. Nothing was imported.\n"
	}
	fmt.Fprintf(out, summary, report.Added, report.Updated, report.Unchanged)
}

func describeChange(change sheets.Change) string {
	verb := "update"
	if change.IsNew {
		verb = "add"
	}
	fields := rows.Map(change.Fields, func(f sheets.FieldChange) string {
		if change.IsNew {
			return fmt.Sprintf("%s %q", f.Field, f.After)
		}
		return fmt.Sprintf("%s %q → %q", f.Field, f.Before, f.After)
	})
	return fmt.Sprintf("Row %d: %s %s: %s", change.Row, verb, change.Key, strings.Join(fields, ", "))
}
