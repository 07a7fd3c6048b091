package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"text/tabwriter"
	"time"

	"larder/internal/flow/reconcile"
	"larder/internal/shop/inventory"
	"larder/internal/shop/store"
)

// report sets what the customers were told against what the database holds.
func (r *rush) report(ctx context.Context) error {
	var kept []string
	var won, retried int
	refusals := map[string]int{}
	for _, o := range r.outcomes {
		if o.orderNo == "" {
			refusals[o.code]++
		} else {
			won++
			if !o.cancelled {
				kept = append(kept, o.orderNo)
			}
		}
		if o.retried {
			retried++
		}
	}

	var sold, known, buyers int
	const countSold = `SELECT count(*), count(*) FILTER (WHERE order_no = ANY($1)), count(DISTINCT user_id)
		FROM orders WHERE status <> 'cancelled'`
	if err := r.App.Pool.QueryRow(ctx, countSold, kept).Scan(&sold, &known, &buyers); err != nil {
		return fmt.Errorf("count the orders: %w", err)
	}
	batch, err := inventory.FindStock(ctx, r.App.DB, store.First, batchNo)
	if err != nil {
		return err
	}
	books, err := reconcile.CheckBooks(ctx, r.App.Env)
	if err != nil {
		return err
	}

	fmt.Printf("%d attempts by %d customers for %d units, at %d a second, in %s\n",
		*attempts, *customers, *units, *rate, r.took.Round(time.Millisecond))
	fmt.Printf("%d won, of whom %d cancelled; refused: %v; %d sent again\n\n", won, won-len(kept), refusals, retried)
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "units sold\t%d\n", sold)
	wrong := false
	for _, fault := range []struct {
		name string
		n    int
	}{
		{"oversold", max(sold-*units, 0)},
		{"stranded: unsold", max(*units-sold, 0)},
		{"stranded: reserved for no order", batch.ReservedQty - sold},
		{"orders that no customer was told of", sold - known},
		{"orders promised and missing", len(kept) - known},
		{"second orders of one customer", sold - buyers},
		{"discrepancies in the books", len(books.Discrepancies)},
	} {
		fmt.Fprintf(table, "%s\t%d\n", fault.name, fault.n)
		wrong = wrong || fault.n != 0
	}

	fmt.Fprintln(table, "\nms\tanswers\tserver p50\tserver p99\tclient p50\tclient p99")
	for _, who := range []string{"losers", "winners"} {
		is := func(o outcome) bool { return (o.orderNo != "") == (who == "winners") }
		r.latencies(table, who, is)
		if *faults {
			r.latencies(table, "  outside faults", func(o outcome) bool { return is(o) && !o.inFault })
		}
	}
	if err := table.Flush(); err != nil {
		return err
	}
	if wrong {
		return errors.New("the sale did not add up")
	}
	return nil
}

func (r *rush) latencies(table *tabwriter.Writer, name string, counts func(outcome) bool) {
	var served, waited []time.Duration
	for _, o := range r.outcomes {
		if counts(o) {
			served = append(served, o.served)
			waited = append(waited, o.waited)
		}
	}
	if len(served) == 0 {
		return
	}
	fmt.Fprintf(table, "%s\t%d", name, len(served))
	for _, times := range [][]time.Duration{served, waited} {
		slices.Sort(times)
		fmt.Fprintf(table, "\t%.2f\t%.2f", times[len(times)/2].Seconds()*1000, times[len(times)*99/100].Seconds()*1000)
	}
	fmt.Fprintln(table)
}
