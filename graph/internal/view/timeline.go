package view

import (
	"context"

	"github.com/google/uuid"

	"larder/db"
	"larder/graph/model"
	"larder/internal/platform/rows"
	"larder/internal/shop/order"
)

// LoadTimeline loads an order's events, oldest first. The first is its placing, which has no row of its own.
func (v *View) LoadTimeline(ctx context.Context, o *model.Order) ([]*model.OrderEvent, error) {
	later, err := load(v, "timeline", &v.orders, o.ID, func(ids []uuid.UUID) (map[uuid.UUID][]*model.OrderEvent, error) {
		found, err := oneOrMany(ctx, ids, v.app.DB.OrderEventsOfOrder, v.app.DB.OrderEventsByOrder)
		return group(found, func(e db.OrderEvent) (uuid.UUID, *model.OrderEvent) { return e.OrderID, v.orderEvent(e) }), err
	})
	byCustomer := o.Fulfilment != model.FulfilmentCounter
	placed := &model.OrderEvent{Kind: model.OrderEventKindPlaced, At: o.CreatedAt, ByCustomer: byCustomer}
	return append([]*model.OrderEvent{placed}, later...), err
}

func (v *View) orderEvent(row db.OrderEvent) *model.OrderEvent {
	event := &model.OrderEvent{
		Kind:          apiEnum[model.OrderEventKind](row.Kind),
		Note:          row.Note,
		Amount:        row.AmountFen,
		At:            row.At,
		StoredChanges: row.Changes,
		ByCustomer:    row.ActorID != nil && *row.ActorID == row.UserID,
	}
	if !event.ByCustomer {
		event.OperatorID = row.ActorID
		v.people.registerOptional(row.ActorID)
	}
	return event
}

// OrderChanges returns what an entry of a timeline changed.
func OrderChanges(event *model.OrderEvent) ([]*model.OrderChange, error) {
	changes, err := order.DecodeChanges(event.StoredChanges)
	return rows.Map(changes, func(c order.FieldChange) *model.OrderChange {
		return &model.OrderChange{Field: apiEnum[model.OrderField](c.Field), Before: c.Before, After: c.After}
	}), err
}
