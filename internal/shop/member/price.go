package member

import (
	"context"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/platform/rows"
	"larder/internal/shop"
	"larder/internal/shop/audit"
)

// LevelPrices are one product's member prices.
type LevelPrices []db.MemberPricesByProductRow

// Reached returns the lowest price among the levels that spentFen reaches, so that
// rising a level never makes anything dearer. It is nil if none of them has a price.
func (offers LevelPrices) Reached(spentFen int64) *int64 {
	var lowest *int64
	for _, o := range offers {
		if o.MemberLevel.MinSpendFen > spentFen {
			continue
		}
		if lowest == nil || o.PriceFen < *lowest {
			lowest = new(o.PriceFen)
		}
	}
	return lowest
}

// LoadLevelPrices reads the member prices of some products.
func LoadLevelPrices(ctx context.Context, q *db.Queries, productIDs []uuid.UUID) (map[uuid.UUID][]db.MemberPricesByProductRow, error) {
	found, err := q.MemberPricesByProduct(ctx, productIDs)
	return rows.Group(found, func(o db.MemberPricesByProductRow) uuid.UUID { return o.ProductID }), err
}

// Prices are the member prices of some products for some customers.
type Prices struct {
	offers   map[uuid.UUID][]db.MemberPricesByProductRow
	spentFen map[uuid.UUID]int64
}

// LoadPrices reads the products' member prices and, if there are any, what the customers have spent.
func LoadPrices(ctx context.Context, q *db.Queries, customerIDs, productIDs []uuid.UUID) (Prices, error) {
	offers, err := LoadLevelPrices(ctx, q, productIDs)
	if err != nil {
		return Prices{}, err
	}
	if len(offers) == 0 {
		return Prices{}, nil
	}
	customers, err := q.UsersByID(ctx, customerIDs)
	if err != nil {
		return Prices{}, err
	}
	spentFen := make(map[uuid.UUID]int64, len(customers))
	for _, c := range customers {
		spentFen[c.ID] = c.SpentFen
	}
	return Prices{offers: offers, spentFen: spentFen}, nil
}

// For returns a customer's member price for a product, or nil if they have none.
func (p Prices) For(customerID, productID uuid.UUID) *int64 {
	spentFen, isCustomer := p.spentFen[customerID]
	if !isCustomer {
		return nil
	}
	return LevelPrices(p.offers[productID]).Reached(spentFen)
}

// SetPrice sets what a product costs from a level upwards, or with nil removes that. The version of no price is 0.
func SetPrice(ctx context.Context, env *shop.Env, by shop.Actor, levelID, productID uuid.UUID, version *int, fen *int64) error {
	var c shop.Check
	if !c.OptionalFen(fen, 1, "price") {
		return c.Err()
	}
	return env.InTx(ctx, by, func(tx *shop.Tx) error {
		if _, err := tx.LevelLock(ctx, levelID); err != nil {
			return shop.IfMissing(err, errNoLevel.At("levelId"))
		}
		product, err := tx.ProductGet(ctx, productID)
		if err != nil {
			return shop.IfMissing(err, shop.ErrNoProduct.At("productId"))
		}
		if fen != nil && !c.SpecialPrice(*fen, product.PriceFen, "price") {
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
