package idempotency

import (
	"context"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/shop"
)

var errRemovedSince = shop.Refuse(shop.NotFound, "该请求已提交过，所建的记录后来被删除了",
	"This request was carried out before, and what it made has since been removed.")

// A Request is a call whose key is optional. The key travels in the context, so
// that callers who never retry, such as the command line, need not know of it.
type Request struct {
	// Scope is the name of the API's mutation.
	Scope string
	Key   string
	// Input tells a repeat from another request with the same key.
	Input any
}

type requestKey struct{}

// WithRequest returns a context in which [OnceIfKeyed] and [Create] take effect once for the request's key.
func WithRequest(ctx context.Context, r Request) context.Context {
	return context.WithValue(ctx, requestKey{}, r)
}

// OnceIfKeyed is [Once] for the [Request] in ctx. Without one, it only calls first.
func OnceIfKeyed(ctx context.Context, tx *shop.Tx, first func() (uuid.UUID, error)) (uuid.UUID, error) {
	r, keyed := ctx.Value(requestKey{}).(Request)
	if !keyed {
		return first()
	}
	var c shop.Check
	Check(&c, r.Key)
	if err := c.Err(); err != nil {
		return uuid.Nil, err
	}
	return Once(ctx, tx, r.Scope, r.Key, r.Input, first)
}

// Create has create make one thing, in a transaction and under the id that it is given.
// If the [Request] in ctx is a repeat, Create returns what read finds of the first try's thing.
func Create[T any](
	ctx context.Context, env *shop.Env, by shop.Actor,
	read func(*db.Queries, context.Context, uuid.UUID) (T, error),
	create func(tx *shop.Tx, id uuid.UUID) (T, error),
) (T, error) {
	return shop.Transact(ctx, env, by, func(tx *shop.Tx) (thing T, err error) {
		newID := shop.NewID()
		id, err := OnceIfKeyed(ctx, tx, func() (_ uuid.UUID, err error) {
			thing, err = create(tx, newID)
			return newID, err
		})
		if err != nil {
			return thing, err
		}
		if id == newID {
			return thing, nil
		}
		thing, err = read(tx.Queries, ctx, id)
		return thing, shop.IfMissing(err, errRemovedSince)
	})
}
