package fulfil

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"larder/db"
	"larder/internal/flow/editorder"
	"larder/internal/shop"
	"larder/internal/shop/order"
)

var errHandOverTime = shop.Refuse(shop.Invalid, "交付时间应在 %s 之后、当前时间之前",
	"The hand-over must lie between %s and now.").At("at")

// RecordHandOver records that a paid order reached its customer at an earlier time, and that nobody entered it
// then. Safe to repeat.
func (s *Service) RecordHandOver(
	ctx context.Context, by shop.Actor, orderNo string, at time.Time, reason string,
) (db.Order, error) {
	var c shop.Check
	if !c.Text(reason, shop.MaxNote, "reason") {
		return db.Order{}, c.Err()
	}
	return order.Change(ctx, s.Env, by, orderNo, func(tx *shop.Tx, o *db.Order) error {
		if o.DeliveredAt != nil {
			return nil
		}
		before := o.Status
		if before == db.OrderStatusCreated || before == db.OrderStatusCancelled {
			return order.StateMachine.Refusal
		}
		// People give the time to the minute.
		earliest := *cmp.Or(o.PackedAt, o.PaidAt)
		if at.Before(earliest.Truncate(time.Minute)) || at.After(tx.Now) {
			return errHandOverTime.With(earliest.In(s.Env.Zone).Format("2006-01-02 15:04"))
		}
		if at.Before(earliest) {
			at = earliest
		}
		if err := editorder.RecordHandOver(ctx, tx, o, at); err != nil {
			return fmt.Errorf("record the hand-over: %w", err)
		}
		return order.Audit(ctx, tx, "orderHandOverRecord", before, *o, reason, map[string]time.Time{"at": at})
	})
}
