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
	standing, err := load(v, "standing", &v.people, customerID, func(ids []uuid.UUID) (map[uuid.UUID]order.LapseStatus, error) {
		return order.LoadLapseStatuses(ctx, v.app.DB, v.app.Now(), ids)
	})
	return standing.PausedUntil, err
}
