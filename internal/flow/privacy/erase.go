package privacy

import (
	"context"

	"github.com/google/uuid"

	"larder/internal/shop"
)

// Erase closes an account whatever business is open, for a restored database that lacks how that business ended.
func Erase(ctx context.Context, tx *shop.Tx, id uuid.UUID) error {
	orders, err := lockCustomer(ctx, tx, id)
	if err != nil {
		return err
	}
	return erase(ctx, tx, id, orders)
}
