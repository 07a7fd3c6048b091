package order

import (
	"context"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/shop"
)

// Staff may refund packed units and choose not to restock them, as they do with spoiled goods.
// Those stay with the order until it is cancelled or unpacked, and are written off then.

func keepsOffSale(claim db.AfterSale) bool {
	granted := claim.Status == db.AfterSaleStatusApproved || claim.Status == db.AfterSaleStatusDone
	return granted && !claim.Restocked && !claim.WrittenOff
}

// AwaitingWriteOff returns the units that are still to be written off, by the id of their line.
func (a *Account) AwaitingWriteOff() map[uuid.UUID]int {
	var units []Units
	for _, claim := range a.AfterSales {
		if keepsOffSale(claim) {
			units = append(units, AfterSaleUnits(claim)...)
		}
	}
	return ByLine(units)
}

// MarkWrittenOff records that the units of [Account.AwaitingWriteOff] have been written off.
func MarkWrittenOff(ctx context.Context, tx *shop.Tx, a *Account) error {
	var ids []uuid.UUID
	for _, claim := range a.AfterSales {
		if keepsOffSale(claim) {
			ids = append(ids, claim.ID)
		}
	}
	return tx.AfterSalesMarkWrittenOff(ctx, ids)
}
