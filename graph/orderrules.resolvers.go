package graph

import (
	"context"
	"time"

	"github.com/google/uuid"

	"larder/db"
	"larder/graph/internal/view"
	"larder/graph/model"
	"larder/internal/shop/order"
)

func (r *customerResolver) PausedUntil(ctx context.Context, obj *model.Customer) (*time.Time, error) {
	return view.Of(ctx).LoadPausedUntil(ctx, obj.ID)
}

func (r *mutationResolver) OrderRulesUpdate(ctx context.Context, input model.OrderRulesInput, version *int) (*model.OrderRulesPayload, error) {
	rules, err := order.UpdateRules(ctx, r.app.Env, view.Of(ctx).By(), version, func(rules *db.OrderRule) {
		set(&rules.UnpaidOrders, input.UnpaidOrders)
		set(&rules.UnpaidUnits, input.UnpaidUnits)
		set(&rules.UnpaidProductUnits, input.UnpaidProductUnits)
		set(&rules.UnpaidProductPercent, input.UnpaidProductPercent)
		set(&rules.LapsesBeforePause, input.LapsesBeforePause)
		set(&rules.PauseMinutes, input.PauseMinutes)
	})
	return &model.OrderRulesPayload{Rules: view.OrderRules(rules)}, err
}

func (r *mutationResolver) CustomerPauseLift(ctx context.Context, id uuid.UUID) (*model.EmptyPayload, error) {
	err := order.LiftPause(ctx, r.app.Env, view.Of(ctx).By(), id)
	return &model.EmptyPayload{}, err
}

func (r *queryResolver) OrderRules(ctx context.Context) (*model.OrderRules, error) {
	rules, err := r.app.DB.OrderRulesGet(ctx)
	return view.OrderRules(rules), err
}
