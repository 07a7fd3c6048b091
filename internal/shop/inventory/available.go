package inventory

import (
	"context"
	"time"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/platform/cache"
	"larder/internal/shop"
)

// ErrTooFew refuses a line, given its product's name and the units that are left.
var ErrTooFew = shop.Refuse(shop.OutOfStock, "「%s」库存不足，仅剩 %d 件", "There is not enough of “%s”: %d left.").At("quantity")

// cachedAvailable describes the cached values that say how many units of each product a store has available.
func cachedAvailable(storeID uuid.UUID) cache.Kind[uuid.UUID, int] {
	return cache.Kind[uuid.UUID, int]{
		TTL: 30 * time.Second,
		Key: func(productID uuid.UUID) string {
			return "inventory:" + storeID.String() + ":" + productID.String() + ":stock"
		},
	}
}

// A Service lets staff change stock, and tells shoppers how much there is.
type Service struct {
	env          *shop.Env
	orderTimeout time.Duration
}

// New returns the service for a shop whose orders must be paid within orderTimeout.
func New(env *shop.Env, orderTimeout time.Duration) *Service {
	return &Service{env: env, orderTimeout: orderTimeout}
}

// SellableUntil returns the time until which a batch must be good to count as available now.
func (s *Service) SellableUntil() time.Time { return GoodUntil(s.env.Now().Add(s.orderTimeout), nil) }

// Available returns the units of each product that can be ordered from a store. Unless fresh
// is set it may be half a minute old: it is for display, and checkout never asks it.
func (s *Service) Available(
	ctx context.Context, storeID uuid.UUID, productIDs []uuid.UUID, fresh bool,
) (map[uuid.UUID]int, error) {
	load := func(ids []uuid.UUID) (map[uuid.UUID]int, error) {
		found, err := s.env.DB.StockAvailable(ctx, db.StockAvailableParams{
			StoreID: storeID, ProductIDs: ids, GoodUntil: s.SellableUntil(),
		})
		units := make(map[uuid.UUID]int, len(ids))
		for _, id := range ids {
			units[id] = 0 // so that being sold out is cached too
		}
		for _, row := range found {
			units[row.ProductID] = row.Units
		}
		return units, err
	}
	if fresh {
		return load(productIDs)
	}
	return cachedAvailable(storeID).Get(ctx, s.env.Cache, productIDs, load)
}

// dropAvailable invalidates the cached availability of the stock's products once the transaction commits,
// so that shoppers see at once what staff have done.
func dropAvailable(tx *shop.Tx, stock *Stock) {
	for productID := range stock.byProduct {
		dropAvailableOf(tx, stock.storeID, productID)
	}
}

func dropAvailableOf(tx *shop.Tx, storeID, productID uuid.UUID) {
	tx.InvalidateAfterCommit(cachedAvailable(storeID).Key(productID))
}
