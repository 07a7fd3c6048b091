package view

import (
	"context"
	"time"

	"github.com/google/uuid"

	"larder/db"
	"larder/graph/model"
	"larder/internal/shop/order"
)

func OrderRules(row db.OrderRule) *model.OrderRules {
	return &model.OrderRules{
		UnpaidOrders:         row.UnpaidOrders,
		UnpaidUnits:          row.UnpaidUnits,
		UnpaidProductUnits:   row.UnpaidProductUnits,
		UnpaidProductPercent: row.UnpaidProductPercent,
		LapsesBeforePause:    row.LapsesBeforePause,
		PauseMinutes:         row.PauseMinutes,
		Version:              row.Version,
	}
}

// LoadPausedUntil returns nil for a customer who may order.
func (v *View) LoadPausedUntil(ctx context.Context, customerID uuid.UUID) (*time.Time, error) {
	fetch := func(ids []uuid.UUID) (map[uuid.UUID]order.LapseStatus, error) {
		return order.LoadLapseStatuses(ctx, v.app.DB, v.app.Now(), ids)
	}
	lapses, err := load(v, "lapse status", &v.people, customerID, fetch)
	return lapses.PausedUntil, err
}
