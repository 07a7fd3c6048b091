package member

import (
	"context"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/platform/rows"
	"larder/internal/shop"
	"larder/internal/shop/audit"
)

// Offers are one product's member prices.
type Offers []db.MemberPricesByProductRow

// Best returns the lowest of the ordinary price and those of the levels that
// spentFen reaches, so that rising a level never makes anything dearer.
func (offers Offers) Best(priceFen, spentFen int64) int64 {
	for _, o := range offers {
		if o.MemberLevel.MinSpendFen <= spentFen {
			priceFen = min(priceFen, o.PriceFen)
		}
	}
	return priceFen
}

// LoadOffers reads the member prices of some products.
func LoadOffers(ctx context.Context, q *db.Queries, productIDs []uuid.UUID) (map[uuid.UUID][]db.MemberPricesByProductRow, error) {
	found, err := q.MemberPricesByProduct(ctx, productIDs)
	return rows.Group(found, func(o db.MemberPricesByProductRow) uuid.UUID { return o.ProductID }), err
}

// Prices are the best member prices that some customers have for some products.
type Prices map[purchase]int64

type purchase struct{ customerID, productID uuid.UUID }

// LoadPrices finds, as [Offers.Best] does, what each customer is offered for the product at the same index.
func LoadPrices(ctx context.Context, q *db.Queries, customerIDs, productIDs []uuid.UUID) (Prices, error) {
	found, err := q.MemberPricesReached(ctx, db.MemberPricesReachedParams{UserIDs: customerIDs, ProductIDs: productIDs})
	prices := make(Prices, len(found))
	for _, row := range found {
		prices[purchase{row.UserID, row.ProductID}] = row.PriceFen
	}
	return prices, err
}

// For returns what a customer pays for one unit of a product whose ordinary price is priceFen.
func (ps Prices) For(customerID, productID uuid.UUID, priceFen int64) int64 {
	if fen, ok := ps[purchase{customerID, productID}]; ok {
		return min(fen, priceFen)
	}
	return priceFen
}

// SetPrice sets what a product costs from a level upwards, or with nil removes that. The version of no price is 0.
func SetPrice(ctx context.Context, env *shop.Env, by shop.Actor, levelID, productID uuid.UUID, version *int, fen *int64) error {
	var c shop.Check
	if !c.OptionalFen(fen, 1, "price") {
		return c.Err()
	}
	return env.Do(ctx, by, func(tx *shop.Tx) error {
		if _, err := tx.LevelLock(ctx, levelID); err != nil {
			return shop.IfMissing(err, errNoLevel.At("levelId"))
		}
		if _, err := tx.ProductGet(ctx, productID); err != nil {
			return shop.IfMissing(err, shop.ErrNoProduct.At("productId"))
		}
		offers, err := tx.MemberPricesByProduct(ctx, []uuid.UUID{productID})
		if err != nil {
			return err
		}
		entry := audit.Entry{Action: "memberPriceSet", Target: audit.Target("product", productID)}
		var before db.MemberPrice
		for _, o := range offers {
			if o.MemberLevel.ID == levelID {
				before = db.MemberPrice{ProductID: productID, LevelID: levelID, PriceFen: o.PriceFen, Version: o.Version}
				entry.Before = before
			}
		}
		if err := shop.CheckVersion(version, before.Version); err != nil {
			return err
		}
		if fen == nil {
			err = tx.MemberPriceDelete(ctx, db.MemberPriceDeleteParams{ProductID: productID, LevelID: levelID})
		} else {
			after := db.MemberPriceSaveParams{ProductID: productID, LevelID: levelID, PriceFen: *fen}
			entry.After, err = after, tx.MemberPriceSave(ctx, after)
		}
		if err != nil {
			return err
		}
		return audit.Record(ctx, tx, entry)
	})
}
