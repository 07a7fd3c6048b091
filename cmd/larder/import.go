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
		run, names := sheets.ImportProducts, "categories"
		if c.What == "batches" {
			run, names = sheets.ImportBatches, "suppliers"
		}
		report, err := run(ctx, env, sheets.Upload{By: shop.System, File: file, DryRun: c.DryRun, ListAll: c.DryRun})
		if refusals := shop.RefusalsIn(err); refusals != nil {
			return errors.New("nothing was imported\n" + strings.Join(rows.Map(refusals, func(r *shop.Refusal) string { return r.English }), "\n"))
		} else if err != nil {
			return err
		}
		out := bufio.NewWriter(os.Stdout)
		c.print(out, report, names)
		return out.Flush()
	})
}

func (c importCommand) print(out io.Writer, r sheets.Report, names string) {
	if c.DryRun {
		for _, change := range r.Changes {
			fmt.Fprintln(out, describe(change))
		}
	}
	if len(r.NewNames) > 0 {
		fmt.Fprintf(out, "New %s: %s.\n", names, strings.Join(r.NewNames, ", "))
	}
	if len(r.Ignored) > 0 {
		fmt.Fprintf(out, "Ignored columns: %s.\n", strings.Join(r.Ignored, ", "))
	}
	summary := "Added %d, updated %d, left %d unchanged.\n"
	if c.DryRun {
		summary = "Would add %d, update %d and leave %d unchanged. Nothing was imported.\n"
	}
	fmt.Fprintf(out, summary, r.Added, r.Updated, r.Unchanged)
}

func describe(c sheets.Change) string {
	verb := "update"
	if c.IsNew {
		verb = "add"
	}
	return fmt.Sprintf("Row %d: %s %s: %s", c.Row, verb, c.Key, strings.Join(rows.Map(c.Fields, func(f sheets.FieldChange) string {
		if c.IsNew {
			return fmt.Sprintf("%s %q", f.Field, f.After)
		}
		return fmt.Sprintf("%s %q → %q", f.Field, f.Before, f.After)
	}), ", "))
}
