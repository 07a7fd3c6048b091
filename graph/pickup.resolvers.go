package graph

import (
	"context"
	"errors"

	"github.com/google/uuid"

	"larder/graph/internal/exec"
	"larder/graph/internal/view"
	"larder/graph/model"
	"larder/internal/platform/rows"
	"larder/internal/shop/delivery"
)

func (r *contactResolver) Phone(ctx context.Context, obj *model.Contact) (string, error) {
	return view.Of(ctx).Phone(ctx, obj.CustomerID, obj.PhoneSealed)
}

func (r *mutationResolver) PickupRedeem(ctx context.Context, code string, storeID *uuid.UUID) (*model.OrderPayload, error) {
	v := view.Of(ctx)
	row, err := r.app.Fulfil.RedeemPickupCode(ctx, v.By(), v.StoreID, code)
	return &model.OrderPayload{Order: v.Order(row)}, err
}

func (r *orderResolver) Store(ctx context.Context, obj *model.Order) (*model.Store, error) {
	return view.Of(ctx).LoadOrderStore(ctx, obj)
}

func (r *orderResolver) Contact(ctx context.Context, obj *model.Order) (*model.Contact, error) {
	return view.Of(ctx).Contact(obj.CustomerID, obj.ContactName, obj.ContactPhoneSealed), nil
}

func (r *queryResolver) Pickup(ctx context.Context, code string, storeID *uuid.UUID) (*model.Order, error) {
	v := view.Of(ctx)
	row, err := r.app.Fulfil.FindPickup(ctx, v.By(), v.StoreID, code)
	if errors.Is(err, delivery.ErrUnknownCode) {
		return nil, nil
	}
	return v.Order(row), err
}

func (r *queryResolver) PickupTimes(ctx context.Context, storeID *uuid.UUID) ([]*model.TimeWindow, error) {
	times, err := r.app.Delivery.PickupTimes(ctx, view.Of(ctx).StoreID)
	return rows.Map(times, view.PickupTime), err
}

func (r *Resolver) Contact() exec.ContactResolver { return &contactResolver{r} }

type contactResolver struct{ *Resolver }
