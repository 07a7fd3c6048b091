package fulfil

import (
	"context"
	"time"

	"larder/db"
	"larder/internal/shop"
	"larder/internal/shop/delivery"
	"larder/internal/shop/order"
	"larder/internal/shop/outbox"
)

var errHandOverTime = shop.Refuse(shop.Invalid, "交付时间应在打包（%s）之后、当前时间之前",
	"The hand-over must lie between the packing, at %s, and now.").At("at")

// RecordHandOver records that a packed order reached its customer at an earlier time, and that nobody entered it then.
// It states a fact, so it takes goods that have been recalled or have expired too. Safe to repeat.
func (s *Service) RecordHandOver(ctx context.Context, by shop.Actor, orderNo string, at time.Time, reason string) (db.Order, error) {
	var c shop.Check
	if !c.Text(reason, shop.MaxNote, "reason") {
		return db.Order{}, c.Err()
	}
	return order.Change(ctx, s.Env, by, orderNo, func(tx *shop.Tx, o *db.Order) error {
		if o.DeliveredAt != nil {
			return nil
		}
		if o.Status == db.OrderStatusPaid {
			return errNotPacked
		}
		before := o.Status
		if err := order.Life.Move(new(before), db.OrderStatusDelivered); err != nil {
			return err
		}
		// People give the time to the minute.
		if at.Before(o.PackedAt.Truncate(time.Minute)) || at.After(tx.Now) {
			return errHandOverTime.With(o.PackedAt.In(s.Env.Zone).Format("2006-01-02 15:04"))
		}
		if at.Before(*o.PackedAt) {
			at = *o.PackedAt
		}

		if o.Fulfilment == db.FulfilmentDelivery {
			if err := delivery.RecordDelivered(ctx, tx, *o, at); err != nil {
				return err
			}
		}
		if o.DispatchedAt == nil {
			if err := outbox.Add(ctx, tx, order.Shipped{Ref: order.Ref{OrderID: o.ID}}); err != nil {
				return err
			}
		}
		if err := order.Move(ctx, tx, o, db.OrderStatusDelivered, at); err != nil {
			return err
		}
		return order.Audit(ctx, tx, "orderHandOverRecord", before, *o, reason, map[string]time.Time{"at": at})
	})
}
