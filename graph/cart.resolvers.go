package graph

import (
	"context"

	"github.com/google/uuid"

	"larder/graph/internal/view"
	"larder/graph/model"
	"larder/internal/shop/cart"
)

func (r *mutationResolver) CartAdd(ctx context.Context, productID uuid.UUID, cut *string, quantity int, idempotencyKey *string) (*model.CartPayload, error) {
	ctx = r.withKey(ctx, idempotencyKey)
	v := view.Of(ctx)
	return v.CartAfter(ctx, r.app.Cart.Add(ctx, v.By(), cart.Key{ProductID: productID, Cut: orZero(cut)}, quantity))
}

func (r *mutationResolver) CartSet(ctx context.Context, productID uuid.UUID, cut *string, quantity int) (*model.CartPayload, error) {
	v := view.Of(ctx)
	return v.CartAfter(ctx, r.app.Cart.Set(ctx, v.By(), cart.Key{ProductID: productID, Cut: orZero(cut)}, quantity))
}

func (r *mutationResolver) CartAcceptPrices(ctx context.Context) (*model.CartPayload, error) {
	v := view.Of(ctx)
	return v.CartAfter(ctx, r.app.Cart.AcceptPrices(ctx, v.By()))
}

func (r *mutationResolver) CartClear(ctx context.Context) (*model.CartPayload, error) {
	v := view.Of(ctx)
	return v.CartAfter(ctx, r.app.Cart.Clear(ctx, v.By()))
}

func (r *mutationResolver) OrderAgain(ctx context.Context, orderNo string) (*model.CartPayload, error) {
	v := view.Of(ctx)
	return v.CartAfter(ctx, r.app.Cart.OrderAgain(ctx, v.By(), orderNo))
}

func (r *queryResolver) Cart(ctx context.Context) (*model.Cart, error) {
	return view.Of(ctx).Cart(ctx)
}
