package graph

import (
	"context"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/gqlerror"
)

// requireClock refuses every operation while the server's clock cannot be trusted, because the server then cannot
// tell which tokens, stock and sales have expired.
func (r *Resolver) requireClock(ctx context.Context, next graphql.OperationHandler) graphql.ResponseHandler {
	if err := r.app.Database.CheckClock(ctx); err != nil {
		return graphql.OneShot(&graphql.Response{Errors: gqlerror.List{r.present(ctx, err)}})
	}
	return next(ctx)
}
