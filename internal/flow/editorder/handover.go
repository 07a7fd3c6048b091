package editorder

import (
	"context"
	"time"

	"larder/db"
	"larder/internal/shop"
	"larder/internal/shop/delivery"
	"larder/internal/shop/order"
	"larder/internal/shop/outbox"
)

// RecordHandOver takes a locked order that has been paid for to delivered, at a time that may be past.
// It states a fact, so it takes goods that have been recalled or have expired too.
// An order that was not packed is taken to have held what was ordered.
func RecordHandOver(ctx context.Context, tx *shop.Tx, o *db.Order, at time.Time) error {
	if o.Status == db.OrderStatusPaid {
		if err := packAsOrdered(ctx, tx, o, at); err != nil {
			return err
		}
	}
	if err := order.Move(ctx, tx, o, db.OrderStatusDelivered, at); err != nil {
		return err
	}
	if err := delivery.RecordDelivered(ctx, tx, *o, at); err != nil {
		return err
	}
	if o.DispatchedAt != nil {
		return nil // WeChat was told when the rider left
	}
	return outbox.Add(ctx, tx, order.Shipped{Ref: order.Ref{OrderID: o.ID}})
}

func packAsOrdered(ctx context.Context, tx *shop.Tx, o *db.Order, at time.Time) error {
	account, err := order.LoadAccount(ctx, tx, *o)
	if err != nil {
		return err
	}
	if _, err := account.Pack(order.Packing{}); err != nil { // with nothing missing or weighed, nothing goes back
		return err
	}
	if err := order.SaveLines(ctx, tx, account.Lines); err != nil {
		return err
	}
	return order.Move(ctx, tx, o, db.OrderStatusPacked, at)
}
