package graph

import (
	"context"
	"errors"

	"larder/graph/internal/view"
	"larder/graph/model"
	"larder/internal/shop/delivery"
)

func (r *mutationResolver) PickupRedeem(ctx context.Context, code string) (*model.OrderPayload, error) {
	v := view.Of(ctx)
	row, err := r.app.Fulfil.RedeemPickupCode(ctx, v.By(), code)
	return &model.OrderPayload{Order: v.Order(row)}, err
}

func (r *queryResolver) Pickup(ctx context.Context, code string) (*model.Order, error) {
	v := view.Of(ctx)
	row, err := r.app.Fulfil.FindPickup(ctx, v.By(), code)
	if errors.Is(err, delivery.ErrUnknownCode) {
		return nil, nil
	}
	return v.Order(row), err
}
