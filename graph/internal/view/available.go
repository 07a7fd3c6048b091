package view

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"larder/internal/shop"
	"larder/internal/shop/inventory"
)

// Horizon returns how long a batch must be good for a list to count its product as in stock.
func (v *View) Horizon(ctx context.Context) (shop.Horizon, error) {
	return loadAll(v, "horizon", func() (shop.Horizon, error) {
		now := v.app.Now()
		usual, err := v.hasUsualHorizon(ctx, now)
		if err != nil {
			return shop.Horizon{}, err
		}
		if usual {
			return v.app.Supply.UsualHorizon(now), nil
		}
		return v.app.Supply.Horizon(ctx, v.StoreID)
	})
}

// hasUsualHorizon reports whether the shelf knows that none of the store's stock is about to expire.
func (v *View) hasUsualHorizon(ctx context.Context, now time.Time) (bool, error) {
	if !v.isShopper() {
		return false, nil
	}
	version, err := v.Version(ctx)
	if err != nil {
		return false, err
	}
	fetch := func() (bool, error) { return v.app.Supply.KeepsUsualHorizon(ctx, v.StoreID, time.Minute) }
	found, err := fetchAt(ctx, v, version.Number, during(now, "usual horizon"), onlyOne, asOnlyOne(fetch))
	return found[uuid.Nil], err
}

// isAnySoldOut asks the database, and no cache.
func (v *View) isAnySoldOut(ctx context.Context, productIDs []uuid.UUID) (bool, error) {
	if len(productIDs) == 0 {
		return false, nil
	}
	horizon, err := v.Horizon(ctx)
	if err != nil {
		return false, err
	}
	units, err := inventory.CountAvailable(ctx, v.app.DB, v.StoreID, productIDs, horizon)
	return slices.ContainsFunc(productIDs, func(id uuid.UUID) bool { return units[id] == 0 }), err
}
