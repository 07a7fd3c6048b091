package graph

import (
	"context"
	"time"

	"github.com/99designs/gqlgen/graphql/handler/transport"

	"larder/graph/internal/view"
	"larder/graph/model"
	"larder/internal/platform/pg"
	"larder/internal/shop/order"
)

// ordersPause keeps a rush of orders from having every open console read its lists without a break.
const ordersPause = time.Second

// watchOrder sends an order now, and again after each change.
func (r *Resolver) watchOrder(ctx context.Context, orderNo string) (<-chan *model.Order, error) {
	o, err := order.FindByNumber(ctx, r.app.DB, view.Of(ctx).By(), orderNo)
	if err != nil {
		return nil, err
	}
	return watch(ctx, r, o.ID.String(), 0, func(ctx context.Context) (*model.Order, error) {
		v := view.Of(ctx)
		current, err := order.Find(ctx, r.app.DB, v.By(), o.OrderNo)
		return v.Order(current), err
	}), nil
}

// watchOrders sends the time now, and again after any order has changed.
func (r *Resolver) watchOrders(ctx context.Context) <-chan *time.Time {
	return watch(ctx, r, pg.AnyKey, ordersPause, func(context.Context) (*time.Time, error) { return new(r.app.Now()), nil })
}

// watch sends what read returns, now and after each change under key, for as long as the caller may see orders.
func watch[Event any](ctx context.Context, r *Resolver, key string, pause time.Duration, read func(context.Context) (*Event, error)) <-chan *Event {
	// Watching starts before the first reading, so no change falls between them.
	changes, doubts := r.orders.Watch(ctx, key), r.access.Watch(ctx, CallerOf(ctx).Token.UserID.String())
	events := make(chan *Event)
	step := func(ctx context.Context, changed bool) error {
		// The session or the permission may have gone since the last event.
		if err := admit(ctx, []model.Role{model.RoleCustomer, model.RoleStaff}, new(model.PermissionOrders)); err != nil || !changed {
			return err
		}
		event, err := read(ctx)
		if err != nil {
			return err
		}
		select {
		case events <- event:
			time.Sleep(pause)
		case <-ctx.Done():
		}
		return nil
	}
	go func() {
		defer close(events)
		for changed := true; ; {
			if err := step(r.withView(ctx), changed); err != nil {
				transport.AddSubscriptionError(ctx, r.present(ctx, err))
				return
			}
			select {
			case <-changes:
				changed = true
			case <-doubts:
				changed = false
			case <-ctx.Done():
				return
			}
		}
	}()
	return events
}
