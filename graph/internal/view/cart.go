package view

import (
	"context"

	"larder/db"
	"larder/graph/model"
	"larder/internal/flow/cart"
	"larder/internal/platform/rows"
)

// Cart reads the caller's cart.
func (v *View) Cart(ctx context.Context) (*model.Cart, error) {
	lines, err := v.app.Cart.Cart(ctx, v.By())
	return &model.Cart{Subtotal: cart.Subtotal(lines), Lines: rows.Map(lines, func(l cart.Line) *model.CartLine {
		line := &model.CartLine{ProductID: l.ProductID, Quantity: l.Quantity, SeenPrice: l.SeenFen, PriceChanged: l.PriceChanged()}
		if l.Product.Status != db.ProductStatusDraft {
			line.Product = v.Product(l.Product)
		}
		if l.Cut != "" {
			line.Cut = &l.Cut
		}
		if l.Problem != nil {
			line.Problem = v.UserError(l.Problem)
		}
		return line
	})}, err
}

// CartAfter answers a change to the cart.
func (v *View) CartAfter(ctx context.Context, change error) (*model.CartPayload, error) {
	if change != nil {
		return nil, change
	}
	cart, err := v.Cart(ctx)
	return &model.CartPayload{Cart: cart}, err
}
