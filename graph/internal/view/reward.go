package view

import (
	"context"
	"time"

	"github.com/google/uuid"

	"larder/db"
	"larder/graph/model"
)

func (v *View) Reward(w db.Reward) *model.Reward {
	v.products.noteOptional(w.ProductID)
	v.templates.noteOptional(w.TemplateID)
	return &model.Reward{
		ID: w.ID, ProductID: w.ProductID, TemplateID: w.TemplateID, Points: w.Points, Quantity: w.Quantity, Remaining: w.Remaining,
		PerCustomer: w.PerCustomer, NeedsApproval: w.NeedsApproval, StartsAt: w.StartsAt, EndsAt: w.EndsAt, Stopped: w.Stopped, Version: w.Version,
	}
}

func (v *View) LoadReward(ctx context.Context, id uuid.UUID) (*model.Reward, error) {
	return load(v, "reward", &v.rewards, id, func(ids []uuid.UUID) (map[uuid.UUID]*model.Reward, error) {
		found, err := v.app.DB.RewardsByID(ctx, ids)
		return index(found, func(w db.Reward) (uuid.UUID, *model.Reward) { return w.ID, v.Reward(w) }), err
	})
}

// ListRewards returns a page of the rewards that the mall shows at a time or, with none, of all.
func (v *View) ListRewards(ctx context.Context, shownAt *time.Time, first int, after *string) (*model.RewardConnection, error) {
	p, err := PageOfIDs(first, after)
	if err != nil {
		return nil, err
	}
	found, err := v.app.DB.RewardList(ctx, db.RewardListParams{ShownAt: shownAt, Before: p.Before, MaxRows: p.MaxRows})
	return NewConnection(p, found, func(w db.Reward) uuid.UUID { return w.ID }, v.Reward, func() (int64, error) {
		return v.app.DB.RewardCount(ctx, shownAt)
	}), err
}

func (v *View) Redemption(r db.Redemption) *model.Redemption {
	v.rewards.note(r.RewardID)
	v.people.note(r.UserID)
	v.orders.noteOptional(r.OrderID)
	return &model.Redemption{
		ID: r.ID, RewardID: r.RewardID, CustomerID: r.UserID, OrderID: r.OrderID, Status: upper[model.RedemptionStatus](r.Status),
		PointsStatus: upper[model.RedemptionPointsStatus](r.PointsStatus), StockStatus: upper[model.RedemptionStockStatus](r.StockStatus),
		Quantity: r.Quantity, Points: r.UnitPoints * r.Quantity, PointsGivenBack: r.UnitPoints * r.RefundedQty,
		ConfirmBy: r.ConfirmBy, CreatedAt: r.CreatedAt,
	}
}

func (v *View) LoadRedemption(ctx context.Context, id uuid.UUID) (*model.Redemption, error) {
	return load(v, "redemption", &v.redemptions, id, func(ids []uuid.UUID) (map[uuid.UUID]*model.Redemption, error) {
		found, err := v.app.DB.RedemptionsByID(ctx, ids)
		return index(found, func(r db.Redemption) (uuid.UUID, *model.Redemption) { return r.ID, v.Redemption(r) }), err
	})
}

func (v *View) LoadRedemptionOfOrder(ctx context.Context, orderID uuid.UUID) (*model.Redemption, error) {
	return load(v, "redemption of order", &v.orders, orderID, func(ids []uuid.UUID) (map[uuid.UUID]*model.Redemption, error) {
		found, err := v.app.DB.RedemptionsByOrder(ctx, ids)
		return index(found, func(r db.Redemption) (uuid.UUID, *model.Redemption) { return *r.OrderID, v.Redemption(r) }), err
	})
}

func (v *View) Repair(r db.RedemptionRepair) *model.RedemptionRepair {
	v.redemptions.note(r.RedemptionID)
	return &model.RedemptionRepair{ID: r.ID, RedemptionID: r.RedemptionID, Kind: upper[model.RepairKind](r.Kind), CreatedAt: r.CreatedAt}
}
