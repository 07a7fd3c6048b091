package view

import (
	"context"
	"time"

	"github.com/google/uuid"

	"larder/db"
	"larder/graph/model"
	"larder/internal/shop/order"
)

func OrderRules(r db.OrderRule) *model.OrderRules {
	return &model.OrderRules{
		UnpaidOrders: r.UnpaidOrders, UnpaidUnits: r.UnpaidUnits,
		UnpaidProductUnits: r.UnpaidProductUnits, UnpaidProductPercent: r.UnpaidProductPercent,
		LapsesBeforePause: r.LapsesBeforePause, PauseMinutes: r.PauseMinutes, Version: r.Version,
	}
}

// LoadPausedUntil returns nil for a customer who may order.
func (v *View) LoadPausedUntil(ctx context.Context, customerID uuid.UUID) (*time.Time, error) {
	until, err := load(v, "pause", &v.people, customerID, func(ids []uuid.UUID) (map[uuid.UUID]time.Time, error) {
		return order.LoadPauses(ctx, v.app.DB, v.app.Now(), ids)
	})
	if until.IsZero() {
		return nil, err
	}
	return &until, err
}
