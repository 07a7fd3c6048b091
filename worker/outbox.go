package worker

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"larder/db"
	"larder/internal/app"
	"larder/internal/flow/fulfil"
	"larder/internal/flow/stock"
	"larder/internal/platform/rows"
	"larder/internal/platform/tick"
	"larder/internal/shop"
	"larder/internal/shop/catalog"
	"larder/internal/shop/order"
	"larder/internal/shop/outbox"
)

const (
	outboxWidth  = 50
	eventTimeout = 10 * time.Minute
)

// A dispatcher hands each event to all who handle its topic.
type dispatcher struct {
	env      *shop.Env
	holder   outbox.LeaseHolder
	handlers map[string][]func(context.Context, db.OutboxEvent) error
}

func newOutbox(a *app.App, schedules *schedules) *queue {
	d := &dispatcher{env: a.Env, holder: outbox.NewLeaseHolder(a.Env), handlers: map[string][]func(context.Context, db.OutboxEvent) error{}}

	handle(d, a.Assets.Discard)
	handle(d, a.Assets.DiscardOrphans)
	handle(d, func(ctx context.Context, e catalog.Changed) error { return a.Search.Index(ctx, e.ProductID) })
	handle(d, a.Reviews.Screen)
	handle(d, a.Redeem.Expire)
	handle(d, func(ctx context.Context, e order.PaymentDue) error { return a.Pay.Expire(ctx, e.OrderID) })
	consume(d, "delivery", a.Fulfil.OfferToRiders)
	consume(d, "code", a.Fulfil.IssueCode)
	consume(d, "shipping", a.Notify.QueueShippingReport)
	consume(d, "notice", a.Notify.QueueDispatchNotice)
	consume(d, "notice", a.Notify.QueueRefundNotice)
	consume(d, "notice", a.Notify.QueueRecallNotice)
	handle(d, a.Notify.Send)
	consume(d, "sales", fulfil.CountSales)
	consume(d, "sales", fulfil.UncountSales)
	handle(d, a.Cancel.RefundedOutside)
	consume(d, "timeline", stock.AddRecallToTimeline)
	for _, s := range schedules.all {
		d.add(s.turn.Topic(), func(ctx context.Context, _ db.OutboxEvent) error { return s.run(ctx) })
	}

	return newQueue(a.Env, outbox.Queue, outboxWidth, func(ctx context.Context, limit int, busy []string) ([]job, error) {
		events, err := d.holder.Lease(ctx, limit, busy)
		return rows.Map(events, func(e db.OutboxEvent) job {
			return job{e.Type, e.RequestID, func(ctx context.Context) error { return d.dispatch(ctx, e) }}
		}), err
	})
}

func (d *dispatcher) add(topic string, handler func(context.Context, db.OutboxEvent) error) {
	d.handlers[topic] = append(d.handlers[topic], handler)
}

// handle adds a handler that is safe to repeat.
func handle[Event outbox.Event](d *dispatcher, handler func(context.Context, Event) error) {
	addTyped(d, func(ctx context.Context, _ db.OutboxEvent, e Event) error { return handler(ctx, e) })
}

// consume adds a handler that takes effect exactly once. Its name is stored, so it never changes.
func consume[Event outbox.Event](d *dispatcher, name string, handler func(context.Context, *shop.Tx, Event) error) {
	addTyped(d, func(ctx context.Context, row db.OutboxEvent, e Event) error {
		return d.env.InTx(ctx, shop.System, func(tx *shop.Tx) error {
			return outbox.Consume(ctx, tx, row.ID, name, func() error { return handler(ctx, tx, e) })
		})
	})
}

func addTyped[Event outbox.Event](d *dispatcher, handler func(context.Context, db.OutboxEvent, Event) error) {
	var kind Event
	d.add(kind.Topic(), func(ctx context.Context, row db.OutboxEvent) error {
		var e Event
		if err := json.Unmarshal(row.Payload, &e); err != nil {
			return err
		}
		return handler(ctx, row, e)
	})
}

func (d *dispatcher) dispatch(ctx context.Context, e db.OutboxEvent) error {
	log, failure := d.env.Log, d.handle(ctx, e)
	if failure != nil {
		log.WarnContext(ctx, "event failed", "event", e.ID, "type", e.Type, "attempt", e.Attempts, "error", failure)
	}
	release := d.holder.Release
	if failure != nil && app.IsUnavailable(failure) {
		release = d.holder.Postpone
	}
	if err := release(ctx, e, failure); err != nil {
		log.WarnContext(ctx, "event will come back when its lease ends", "event", e.ID, "error", err)
	}
	return failure
}

func (d *dispatcher) handle(ctx context.Context, e db.OutboxEvent) (failure error) {
	switch {
	case e.Attempts > outbox.MaxAttempts:
		return errors.New("its last attempt never ended: it may be what stops the workers")
	case len(d.handlers[e.Type]) == 0:
		return fmt.Errorf("nothing here handles %q", e.Type) // a newer release's workers may
	}
	handling, done := context.WithCancel(ctx)
	defer done()
	go d.keepLease(handling, e)
	for _, handler := range d.handlers[e.Type] {
		failure = errors.Join(failure, attempt(ctx, eventTimeout, func(ctx context.Context) error { return handler(ctx, e) }))
	}
	return failure
}

func (d *dispatcher) keepLease(ctx context.Context, e db.OutboxEvent) {
	for range tick.Every(ctx, outbox.LeaseDuration/3) {
		_ = d.holder.Renew(ctx, e) // at worst the event is handled twice, which handlers allow for
	}
}
