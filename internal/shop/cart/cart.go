// Package cart keeps what each customer means to buy.
//
// It owns cart_items. A cart has one line for each product and cut, holds no
// stock, and promises no price. It changes only under its customer's lock.
package cart

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/shop"
)

var errFull = shop.Refuse(shop.LimitReached, "购物车最多 %d 行", "A cart has at most %d lines.").With(shop.MaxLines)

// A Key names a line. Its cut is empty for the product as it comes.
type Key struct {
	ProductID uuid.UUID
	Cut       string
}

// A Cart is one locked customer's lines, oldest first.
type Cart struct {
	customerID uuid.UUID
	Lines      []db.CartItem
}

// Load reads a cart.
func Load(ctx context.Context, q *db.Queries, customerID uuid.UUID) (*Cart, error) {
	lines, err := q.CartByUser(ctx, customerID)
	return &Cart{customerID, lines}, err
}

func (c *Cart) index(k Key) int {
	return slices.IndexFunc(c.Lines, func(l db.CartItem) bool { return Key{l.ProductID, l.Cut} == k })
}

// Line returns a line, which has no units if it is not in the cart.
func (c *Cart) Line(k Key) db.CartItem {
	if i := c.index(k); i >= 0 {
		return c.Lines[i]
	}
	return db.CartItem{UserID: c.customerID, ProductID: k.ProductID, Cut: k.Cut}
}

// Save writes a line, or removes one that has no units.
func (c *Cart) Save(ctx context.Context, tx *shop.Tx, l db.CartItem) error {
	if l.Quantity == 0 {
		return Remove(ctx, tx, c.take(Key{l.ProductID, l.Cut}))
	}
	if err := c.put(l); err != nil {
		return err
	}
	return tx.CartItemSave(ctx, db.CartItemSaveParams{
		UserID: l.UserID, ProductID: l.ProductID, Cut: l.Cut, Quantity: l.Quantity, SeenFen: l.SeenFen,
	})
}

// put replaces a line where it stands, or adds it at the end if the cart has room.
func (c *Cart) put(l db.CartItem) error {
	if i := c.index(Key{l.ProductID, l.Cut}); i >= 0 {
		c.Lines[i] = l
		return nil
	}
	if len(c.Lines) >= shop.MaxLines {
		return errFull
	}
	c.Lines = append(c.Lines, l)
	return nil
}

// take removes a line, and returns what it removed: that line, or nothing if it was not there.
func (c *Cart) take(k Key) []db.CartItem {
	i := c.index(k)
	if i < 0 {
		return nil
	}
	taken := c.Lines[i]
	c.Lines = slices.Delete(c.Lines, i, i+1)
	return []db.CartItem{taken}
}

// Remove takes lines out of any locked customers' carts.
func Remove(ctx context.Context, tx *shop.Tx, lines []db.CartItem) error {
	if len(lines) == 0 {
		return nil
	}
	var gone db.CartItemsDeleteParams
	for _, l := range lines {
		gone.UserIDs, gone.ProductIDs, gone.Cuts = append(gone.UserIDs, l.UserID), append(gone.ProductIDs, l.ProductID), append(gone.Cuts, l.Cut)
	}
	return tx.CartItemsDelete(ctx, gone)
}

// Clear empties a locked customer's cart.
func Clear(ctx context.Context, tx *shop.Tx, customerID uuid.UUID) error {
	return tx.CartClear(ctx, customerID)
}
