package order

import (
	"context"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/shop"
)

// Staff may refund packed units and choose not to restock them, as they do with spoiled goods.
// Those stay with the order until it is cancelled or unpacked, and are written off then.

func awaitsWriteOff(afterSale db.AfterSale) bool {
	approved := afterSale.Status == db.AfterSaleStatusApproved || afterSale.Status == db.AfterSaleStatusDone
	return approved && !afterSale.Restocked && !afterSale.WrittenOff
}

// AwaitingWriteOff returns the units that are still to be written off, by the id of their line.
func (a *Account) AwaitingWriteOff() map[uuid.UUID]int {
	var units []Units
	for _, afterSale := range a.AfterSales {
		if awaitsWriteOff(afterSale) {
			units = append(units, AfterSaleUnits(afterSale)...)
		}
	}
	return ByLine(units)
}

// MarkWrittenOff records that the units of [Account.AwaitingWriteOff] have been written off.
func MarkWrittenOff(ctx context.Context, tx *shop.Tx, a *Account) error {
	var ids []uuid.UUID
	for _, afterSale := range a.AfterSales {
		if awaitsWriteOff(afterSale) {
			ids = append(ids, afterSale.ID)
		}
	}
	return tx.AfterSalesMarkWrittenOff(ctx, ids)
}
