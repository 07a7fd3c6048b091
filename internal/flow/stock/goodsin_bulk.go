package stock

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/platform/rows"
	"larder/internal/shop"
	"larder/internal/shop/audit"
	"larder/internal/shop/catalog"
	"larder/internal/shop/inventory"
)

const batchesPerStatement = 2000

// A GoodsIn is one batch of a product that exists.
type GoodsIn struct {
	inventory.Receipt
	// Trace is nil if nobody has said where it came from.
	Trace *db.TraceRecord
}

// ReceiveAll is [Receive] for many deliveries, and audits each with the
// reason. A refusal's field starts with its delivery's index.
func ReceiveAll(ctx context.Context, tx *shop.Tx, storeID uuid.UUID, reason string, deliveries []GoodsIn) error {
	var refusals shop.Refusals
	for i, d := range deliveries {
		refusals = append(refusals, d.Check(tx.Now).At(i)...)
		if d.Trace != nil {
			refusals = append(refusals, catalog.CheckTrace(*d.Trace, tx.Now).At(i)...)
		}
	}
	if err := refusals.Err(); err != nil {
		return err
	}
	if err := inventory.CheckJournalRecalls(ctx, tx, rows.Map(deliveries, func(d GoodsIn) inventory.Receipt { return d.Receipt })); err != nil {
		return err
	}
	for some := range slices.Chunk(deliveries, batchesPerStatement) {
		if err := receiveAll(ctx, tx, storeID, reason, some); err != nil {
			return err
		}
	}
	return nil
}

func receiveAll(ctx context.Context, tx *shop.Tx, storeID uuid.UUID, reason string, deliveries []GoodsIn) error {
	receipts := rows.Map(deliveries, func(d GoodsIn) inventory.Receipt { return d.Receipt })
	ids, err := inventory.ReceiveAll(ctx, tx, storeID, receipts)
	if err != nil {
		return err
	}
	var traces []db.TraceRecord
	traceOf := map[uuid.UUID]*db.TraceRecord{}
	for i, d := range deliveries {
		if d.Trace != nil {
			d.Trace.BatchID, d.Trace.ProductID = ids[i], d.ProductID
			traces, traceOf[ids[i]] = append(traces, *d.Trace), d.Trace
		}
	}
	if err := catalog.AddTraces(ctx, tx, traces); err != nil {
		return err
	}
	if err := inventory.UpdateOnSale(ctx, tx, ids...); err != nil {
		return err
	}
	batches, err := tx.BatchStockByID(ctx, db.BatchStockByIDParams{StoreID: storeID, IDs: ids})
	if err != nil {
		return err
	}
	return audit.RecordAll(ctx, tx, rows.Map(batches, func(b db.BatchStock) audit.Entry { return received(b, traceOf[b.ID], reason) }))
}
