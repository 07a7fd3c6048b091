// Package cart reads and changes a customer's cart, and checks it against the catalog and the stock.
package cart

import (
	"context"
	"fmt"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/platform/rows"
	"larder/internal/shop"
	"larder/internal/shop/cart"
	"larder/internal/shop/catalog"
	"larder/internal/shop/inventory"
	"larder/internal/shop/member"
	"larder/internal/shop/order"
	"larder/internal/shop/price"
	"larder/internal/shop/store"
)

// A Service reads and changes carts.
type Service struct {
	Env       *shop.Env
	Inventory *inventory.Service
}

// A Line is a line of a cart as things stand now.
type Line struct {
	db.CartItem
	Product db.Product
	// UnitFen is what this customer would pay for one.
	UnitFen int64
	// Problem is why it could not be ordered; nil if it could.
	Problem *shop.Refusal
}

// PriceChanged reports whether the price differs from the one that the customer last saw. It is false for a
// draft product, whose price customers may not see.
func (l Line) PriceChanged() bool {
	return l.Product.Status != db.ProductStatusDraft && l.UnitFen != l.SeenFen
}

// Cart returns the actor's lines, oldest first. It uses no cache, because it must show every change.
func (s *Service) Cart(ctx context.Context, by shop.Actor) ([]Line, error) {
	mine, err := cart.Load(ctx, s.Env.DB, by.ID)
	if err != nil {
		return nil, fmt.Errorf("load the cart: %w", err)
	}
	if len(mine.Lines) == 0 {
		return nil, nil
	}
	lines, err := priceLines(ctx, s.Env.DB, by, mine.Lines)
	if err != nil {
		return nil, err
	}
	available, err := s.Inventory.Available(ctx, store.First, productIDs(mine.Lines), true)
	if err != nil {
		return nil, fmt.Errorf("read the available stock: %w", err)
	}
	purchases, err := order.LoadPurchases(ctx, s.Env.DB, s.Env.Now(), []uuid.UUID{by.ID}, productIDs(mine.Lines))
	if err != nil {
		return nil, fmt.Errorf("load earlier purchases: %w", err)
	}

	taken := map[uuid.UUID]int{} // all cuts of a product share its stock and its limit
	return rows.Map(lines, func(line Line) Line {
		left := available[line.ProductID] - taken[line.ProductID]
		line.Problem = catalog.CheckOffered(catalog.ListingOf(line.Product), line.Cut)
		if line.Problem == nil && line.Quantity > left {
			line.Problem = inventory.ErrTooFew.With(line.Product.Name, left)
		}
		if line.Problem == nil {
			goods := order.Goods{
				ProductID: line.ProductID,
				Name:      line.Product.Name,
				Units:     taken[line.ProductID] + line.Quantity,
			}
			line.Problem = purchases.Check(by.ID, goods, line.Product.PurchaseLimit)
		}
		if line.Problem == nil {
			taken[line.ProductID] += line.Quantity
		}
		return line
	}), nil
}

// priceLines gives each line its product, and what the actor pays for it today.
func priceLines(ctx context.Context, q *db.Queries, by shop.Actor, items []db.CartItem) ([]Line, error) {
	found, err := q.ProductsByID(ctx, productIDs(items))
	if err != nil {
		return nil, err
	}
	products := rows.Index(found, func(p db.Product) uuid.UUID { return p.ID })
	memberPrices, err := member.LoadPrices(ctx, q, []uuid.UUID{by.ID}, productIDs(items))
	if err != nil {
		return nil, fmt.Errorf("load member prices: %w", err)
	}
	return rows.Map(items, func(item db.CartItem) Line {
		p := products[item.ProductID]
		return Line{CartItem: item, Product: p, UnitFen: unitFen(memberPrices, by.ID, p)}
	}), nil
}

// unitFen returns what a customer pays for one unit. A cart has no flash lines.
func unitFen(memberPrices member.Prices, customerID uuid.UUID, p db.Product) int64 {
	return price.Lowest(price.Candidates{ListFen: p.PriceFen, MemberFen: memberPrices.For(customerID, p.ID)}).Fen
}

func productIDs(items []db.CartItem) []uuid.UUID {
	return rows.Map(items, func(item db.CartItem) uuid.UUID { return item.ProductID })
}

// Subtotal returns what the lines that could be ordered come to, at today's prices.
func Subtotal(lines []Line) int64 {
	return rows.Sum(lines, func(l Line) int64 {
		if l.Problem != nil {
			return 0
		}
		return l.UnitFen * int64(l.Quantity)
	})
}
