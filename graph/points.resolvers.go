package graph

import (
	"context"

	"larder/graph/internal/exec"
	"larder/graph/internal/view"
	"larder/graph/model"
)

func (r *mutationResolver) PointsAdjust(ctx context.Context, input model.PointsAdjustInput) (*model.CustomerPayload, error) {
	v := view.Of(ctx)
	customer, err := r.app.Users.AdjustPoints(
		ctx, v.By(), input.IdempotencyKey, input.CustomerID, input.Delta, input.Reason,
	)
	return &model.CustomerPayload{Customer: v.Customer(customer)}, err
}

func (r *pointsAccountResolver) History(ctx context.Context, obj *model.PointsAccount, first int, after *string) (*model.Connection[model.PointsEntry], error) {
	page, err := view.PageOfNumbers(first, after)
	if err != nil {
		return nil, err
	}
	return view.Of(ctx).LoadPointsHistory(ctx, obj.CustomerID, page)
}

func (r *pointsEntryResolver) OrderNo(ctx context.Context, obj *model.PointsEntry) (*string, error) {
	return view.Of(ctx).LoadOptionalOrderNo(ctx, obj.OrderID)
}

func (r *Resolver) PointsAccount() exec.PointsAccountResolver { return &pointsAccountResolver{r} }

func (r *Resolver) PointsEntry() exec.PointsEntryResolver { return &pointsEntryResolver{r} }

type (
	pointsAccountResolver struct{ *Resolver }
	pointsEntryResolver   struct{ *Resolver }
)
