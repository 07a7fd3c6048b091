package graph

import (
	"context"
	"encoding/json"

	"github.com/99designs/gqlgen/graphql"

	"larder/internal/shop/idempotency"
)

// withKey returns the context in which a mutation takes effect once for its optional idempotency key.
func (r *Resolver) withKey(ctx context.Context, key *string) context.Context {
	if key == nil {
		return ctx
	}
	field := graphql.GetFieldContext(ctx).Field
	values := field.ArgumentMap(graphql.GetOperationContext(ctx).Variables)
	// This cannot fail: the arguments were read from JSON, or from a valid document.
	arguments, _ := json.Marshal(values)
	// They may hold a password or a phone number, which could be guessed from a plain hash.
	input := r.app.Keys.Hash(string(arguments))
	return idempotency.WithRequest(ctx, idempotency.Request{Scope: field.Name, Key: *key, Input: input})
}
