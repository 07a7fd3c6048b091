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

// A Purchase is a product that a customer is about to buy.
type Purchase struct{ CustomerID, ProductID uuid.UUID }

// Prices are the best member prices of those purchases that have one.
type Prices map[Purchase]int64

// LoadPrices applies the rule of [Offers.Best] in one statement.
func LoadPrices(ctx context.Context, q *db.Queries, purchases ...Purchase) (Prices, error) {
	found, err := q.MemberPricesReached(ctx, db.MemberPricesReachedParams{
		UserIDs:    rows.Map(purchases, func(p Purchase) uuid.UUID { return p.CustomerID }),
		ProductIDs: rows.Map(purchases, func(p Purchase) uuid.UUID { return p.ProductID }),
	})
	prices := make(Prices, len(found))
	for _, row := range found {
		prices[Purchase{row.UserID, row.ProductID}] = row.PriceFen
	}
	return prices, err
}

// For returns what a customer pays for one unit of a product whose ordinary price is priceFen.
func (ps Prices) For(customerID, productID uuid.UUID, priceFen int64) int64 {
	if fen, ok := ps[Purchase{customerID, productID}]; ok {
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
		product, err := tx.ProductGet(ctx, productID)
		if err != nil {
			return shop.IfMissing(err, shop.ErrNoProduct.At("productId"))
		}
		if fen != nil && !c.Offer(*fen, product.PriceFen, "price") {
			return c.Err()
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
