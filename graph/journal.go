package graph

import (
	"context"

	"github.com/99designs/gqlgen/graphql"

	"larder/graph/internal/view"
)

// journalled lists the mutations whose changes must survive a restore from a backup. A worker saves any such change
// to the journal within a minute. These mutations also try to save it themselves, before they respond.
var journalled = map[string]bool{
	"batchRecall": true, "accountClose": true, "customerStatusSet": true,
	"staffCreate": true, "staffUpdate": true, "staffStatusSet": true, "staffPasswordReset": true, "passwordChange": true,
	"staffRoleCreate": true, "staffRoleUpdate": true, "staffRoleDelete": true,
	"reviewWithdraw": true, "reviewHide": true, "reviewShow": true,
}

// withJournal wraps the resolver of a journalled mutation so that it saves the journal once it has succeeded.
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
