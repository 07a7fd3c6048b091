package goodsin

import (
	"context"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/platform/rows"
	"larder/internal/shop"
	"larder/internal/shop/inventory"
)

const maxPieces = 50

var errPieces = shop.Refuse(shop.Invalid, "应有 1 到 %d 项", "This must list between 1 and %d pieces.").With(maxPieces)

// Cut turns some units of a batch into new batches. Their numbers are unique, so it cannot take effect twice.
func Cut(ctx context.Context, env *shop.Env, by shop.Actor, batchNo string, units int, pieces []inventory.Piece) (db.BatchStock, error) {
	var c shop.Check
	c.Int(units, 1, shop.MaxQuantity, "quantity")
	c.That(0 < len(pieces) && len(pieces) <= maxPieces, errPieces, "pieces")
	if err := c.Err(); err != nil {
		return db.BatchStock{}, err
	}
	return shop.Transact(ctx, env, by, func(tx *shop.Tx) (db.BatchStock, error) {
		from, err := inventory.LockFamily(ctx, tx, batchNo)
		if err != nil {
			return from, err
		}
		found, err := tx.ProductsByID(ctx, rows.Map(pieces, func(p inventory.Piece) uuid.UUID { return p.ProductID }))
		if err != nil {
			return from, err
		}
		products := rows.Index(found, func(p db.Product) uuid.UUID { return p.ID })
		for i, piece := range pieces {
			_, exists := products[piece.ProductID]
			c.That(exists, shop.ErrNoProduct, "pieces", i, "productId")
		}
		if err := c.Err(); err != nil {
			return from, err
		}
		if err := inventory.Cut(ctx, tx, from, units, pieces); err != nil {
			return from, err
		}
		return inventory.Audit(ctx, tx, "batchCut", from, "")
	})
}
