// Package exec runs operations. The command in tools/gqlgen writes its other files.
package exec

import (
	"context"

	"github.com/99designs/gqlgen/graphql"
)

// marshalList resolves a list's elements one after another.
func marshalList(ctx context.Context, length int, element func(context.Context, int) graphql.Marshaler) graphql.Array {
	list := make(graphql.Array, length)
	for i := range list {
		list[i] = element(graphql.WithFieldContext(ctx, &graphql.FieldContext{Index: &i}), i)
	}
	return list
}
