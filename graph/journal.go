package graph

import (
	"context"

	"github.com/99designs/gqlgen/graphql"

	"larder/graph/internal/view"
)

// journalled are the mutations whose changes outlive a restore. A worker puts any such change
// in the journal within a minute; these do not answer before they have tried to themselves.
var journalled = map[string]bool{
	"batchRecall": true, "accountClose": true, "customerStatusSet": true,
	"staffCreate": true, "staffUpdate": true, "staffStatusSet": true, "staffPasswordReset": true, "passwordChange": true,
	"staffRoleCreate": true, "staffRoleUpdate": true, "staffRoleDelete": true,
	"reviewWithdraw": true, "reviewHide": true, "reviewShow": true,
}

// withJournal returns next, followed for those mutations by saving the journal.
func withJournal(ctx context.Context, next graphql.Resolver) graphql.Resolver {
	if !journalled[graphql.GetFieldContext(ctx).Field.Name] {
		return next
	}
	return func(ctx context.Context) (any, error) {
		result, err := next(ctx)
		if err == nil {
			view.Of(ctx).SaveJournal(ctx)
		}
		return result, err
	}
}
