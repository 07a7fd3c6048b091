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
	return &model.Cart{Subtotal: cart.Subtotal(lines), Lines: rows.Map(lines, v.cartLine)}, err
}

func (v *View) cartLine(item cart.Line) *model.CartLine {
	line := &model.CartLine{
		ProductID:    item.ProductID,
		Quantity:     item.Quantity,
		SeenPrice:    item.SeenFen,
		PriceChanged: item.PriceChanged(),
	}
	if item.Product.Status != db.ProductStatusDraft {
		line.Product = v.Product(item.Product)
	}
	if item.Cut != "" {
		line.Cut = &item.Cut
	}
	if item.Problem != nil {
		line.Problem = v.UserError(item.Problem)
	}
	return line
}

// CartPayload returns the payload of a mutation that has changed the cart.
func (v *View) CartPayload(ctx context.Context) (*model.CartPayload, error) {
	cart, err := v.Cart(ctx)
	return &model.CartPayload{Cart: cart}, err
}
