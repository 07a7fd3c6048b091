package graph

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/handler/transport"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"larder/graph/internal/view"
	"larder/graph/model"
	"larder/internal/platform/pg"
	"larder/internal/shop/order"
)

// ordersPause is the least time between two events of ordersChanged. Without it, a burst of orders would have every
// open console reload its lists without a break.
const ordersPause = time.Second

// watchOrder sends an order now, and again after each change.
func (r *Resolver) watchOrder(ctx context.Context, orderNo string) (<-chan *model.Order, error) {
	watched, err := order.FindByNumber(ctx, r.app.DB, view.Of(ctx).By(), orderNo)
	if err != nil {
		return nil, err
	}
	return watch(ctx, r, watched.ID.String(), 0, func(ctx context.Context) (*model.Order, error) {
		v := view.Of(ctx)
		current, err := order.Find(ctx, r.app.DB, v.By(), watched.OrderNo)
		return v.Order(current), err
	}), nil
}

// watchOrders sends the time now, and again after any order has changed.
func (r *Resolver) watchOrders(ctx context.Context) <-chan *time.Time {
	now := func(context.Context) (*time.Time, error) { return new(r.app.Now()), nil }
	return watch(ctx, r, pg.AnyKey, ordersPause, now)
}

// watch sends what read returns, now and after each change under key, for as long as the caller may see orders.
func watch[Event any](
	ctx context.Context, r *Resolver, key string, pause time.Duration, read func(context.Context) (*Event, error),
) <-chan *Event {
	// Watching starts before the first read, so that no change falls between them.
	changes := r.orders.Watch(ctx, key)
	accessChanges := r.access.Watch(ctx, CallerOf(ctx).Token.UserID.String())
	events := make(chan *Event)
	step := func(ctx context.Context, changed bool) error {
		// The session or the permission may have gone since the last event.
		roles := []model.Role{model.RoleCustomer, model.RoleStaff}
		if err := checkCaller(ctx, roles, new(model.PermissionOrders)); err != nil {
			return err
		}
		if !changed {
			return nil // only the caller's access needed checking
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
		changed := true
		for {
			if err := step(r.withView(ctx), changed); err != nil {
				failureOf(ctx).Store(r.present(ctx, err))
				return
			}
			select {
			case <-changes:
				changed = true
			case <-accessChanges:
				changed = false
			case <-ctx.Done():
				return
			}
		}
	}()
	return events
}

type failureKey struct{}

// failureOf returns where [watch] leaves the error that ends a subscription.
func failureOf(ctx context.Context) *atomic.Pointer[gqlerror.Error] {
	failure, _ := ctx.Value(failureKey{}).(*atomic.Pointer[gqlerror.Error])
	return failure
}

// reportFailure starts a subscription, and gives the transport the error that ends it. That must happen on the
// transport's own goroutine: its list of errors has no lock, and it reads the list as soon as the client leaves.
func reportFailure(ctx context.Context, next graphql.OperationHandler) graphql.ResponseHandler {
	var failure atomic.Pointer[gqlerror.Error]
	respond := next(context.WithValue(ctx, failureKey{}, &failure))
	return func(ctx context.Context) *graphql.Response {
		if response := respond(ctx); response != nil {
			return response
		}
		if err := failure.Load(); err != nil {
			transport.AddSubscriptionError(ctx, err)
		}
		return nil
	}
}
