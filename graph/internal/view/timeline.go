package view

import (
	"context"

	"github.com/google/uuid"

	"larder/db"
	"larder/graph/model"
	"larder/internal/platform/rows"
	"larder/internal/shop/order"
)

// LoadTimeline starts with the placing of the order, which needs no row of its own.
func (v *View) LoadTimeline(ctx context.Context, o *model.Order) ([]*model.OrderEvent, error) {
	later, err := load(v, "timeline", &v.orders, o.ID, func(ids []uuid.UUID) (map[uuid.UUID][]*model.OrderEvent, error) {
		found, err := v.app.DB.OrderEventsByOrder(ctx, ids)
		return group(found, func(e db.OrderEvent) (uuid.UUID, *model.OrderEvent) { return e.OrderID, v.orderEvent(e) }), err
	})
	placed := &model.OrderEvent{Kind: model.OrderEventKindPlaced, At: o.CreatedAt, ByCustomer: true}
	return append([]*model.OrderEvent{placed}, later...), err
}

func (v *View) orderEvent(e db.OrderEvent) *model.OrderEvent {
	event := &model.OrderEvent{
		Kind: upper[model.OrderEventKind](e.Kind), Note: e.Note, Amount: e.AmountFen, At: e.At, StoredChanges: e.Changes,
		ByCustomer: e.ActorID != nil && *e.ActorID == e.UserID,
	}
	if !event.ByCustomer {
		event.OperatorID = e.ActorID
		v.people.noteOptional(e.ActorID)
	}
	return event
}

// OrderChanges returns what an entry of a timeline changed.
func OrderChanges(e *model.OrderEvent) ([]*model.OrderChange, error) {
	changes, err := order.DecodeChanges(e.StoredChanges)
	return rows.Map(changes, func(c order.FieldChange) *model.OrderChange {
		return &model.OrderChange{Field: upper[model.OrderField](c.Field), Before: c.Before, After: c.After}
	}), err
}
