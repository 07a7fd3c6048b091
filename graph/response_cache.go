package graph

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/google/uuid"
	"github.com/maypok86/otter/v2"
	"github.com/vektah/gqlparser/v2/ast"
	"golang.org/x/sync/singleflight"

	"larder/graph/internal/view"
	"larder/internal/app"
	"larder/internal/platform/budget"
	"larder/internal/shop"
)

const (
	// answerLife is how far stock and sales may lag. Any edit shows at once.
	answerLife     = 30 * time.Second
	maxAnswerBytes = 4 << 20
	// No one entry may push out most of the others.
	maxEntryBytes = maxAnswerBytes / 4
	entryOverhead = 256
)

// catalogFields are the queries whose answers depend on nothing but an edition of the catalog.
var catalogFields = map[string]bool{"categories": true, "products": true, "product": true, "similarProducts": true, "__typename": true}

// answers keeps what shoppers have been told of the catalog, to tell the next
// who asks the same. An answer is made for an edition and with no caller, so
// nothing of one person's can get into it.
type answers struct {
	app    *app.App
	kept   *otter.Cache[question, answer]
	making singleflight.Group
}

type question struct {
	document, operation, variables string
	levelFen                       int64
}

type answer struct {
	data    json.RawMessage
	edition int64
	staleAt time.Time
}

func newAnswers(a *app.App) *answers {
	return &answers{app: a, kept: otter.Must(&otter.Options[question, answer]{
		MaximumWeight: maxAnswerBytes,
		Weigher:       func(q question, a answer) uint32 { return uint32(entryBytes(q, a.data)) },
	})}
}

func entryBytes(q question, data json.RawMessage) int {
	return entryOverhead + len(q.document) + len(q.operation) + len(q.variables) + len(data)
}

// respond returns nil if the operation is not one whose answer can be shared.
func (as *answers) respond(ctx context.Context, next graphql.ResponseHandler) *graphql.Response {
	if !is(ctx, ast.Query) || len(graphql.GetErrors(ctx)) > 0 { // an operation that was refused passes here too
		return nil
	}
	op, token := graphql.GetOperationContext(ctx), CallerOf(ctx).Token
	reads := survey(op.Operation)
	if reads.more || token.Role == shop.Staff {
		return nil
	}
	now, session := as.app.Now(), uuid.Nil
	if reads.memberPrice && now.Before(token.ExpiresAt) {
		session = token.SessionID
	}
	variables, err := json.Marshal(op.Variables)
	if err != nil {
		return nil
	}
	edition, err := as.app.Catalog.Version(ctx, session)
	if err != nil {
		graphql.AddError(ctx, err)
		return &graphql.Response{Errors: graphql.GetErrors(ctx)}
	}
	q := question{op.RawQuery, op.OperationName, string(variables), edition.LevelFen}
	if kept, ok := as.kept.GetIfPresent(q); ok && kept.edition == edition.Number && now.Before(kept.staleAt) {
		return reuse(ctx, kept.data)
	}

	// Of all who miss at once, one makes the answer. If that fails, its errors are its own, and the others try for themselves.
	var own *graphql.Response
	shared, err, _ := as.making.Do(fmt.Sprintf("%d %#v", edition.Number, q), func() (any, error) {
		if own = next(view.WithCatalogVersion(ctx, as.app, edition)); len(own.Errors) > 0 {
			return nil, own.Errors
		}
		if entryBytes(q, own.Data) <= maxEntryBytes {
			as.kept.Set(q, answer{bytes.Clone(own.Data), edition.Number, now.Add(answerLife)})
		}
		return own.Data, nil
	})
	if own != nil || err != nil {
		return own
	}
	return reuse(ctx, shared.(json.RawMessage))
}

// reuse responds with data that was made for another request. It costs the caller only its sending.
func reuse(ctx context.Context, data json.RawMessage) *graphql.Response {
	_ = budget.Of(ctx).CountWritten(0, len(data)) // it kept to the limit when it was made
	return &graphql.Response{Data: data}
}

// ReadsOnlyCatalog reports whether an operation is a query of the catalog's public fields and no others.
func ReadsOnlyCatalog(op *ast.OperationDefinition) bool { return !survey(op).more }

// A reading says what an operation selects, whatever its directives would skip.
type reading struct {
	// more is anything but the catalog's public fields.
	more, memberPrice bool
}

func survey(op *ast.OperationDefinition) (r reading) {
	if r.more = op.Operation != ast.Query; !r.more {
		r.walk(op.SelectionSet, true)
	}
	return r
}

// walk comes after [limits], which bounds what it can meet.
func (r *reading) walk(selections ast.SelectionSet, atRoot bool) {
	for _, selection := range selections {
		switch s := selection.(type) {
		case *ast.InlineFragment:
			r.walk(s.SelectionSet, atRoot)
		case *ast.FragmentSpread:
			r.walk(s.Definition.SelectionSet, atRoot)
		case *ast.Field:
			if r.more = r.more || atRoot && !catalogFields[s.Name] || s.Definition.Directives.ForName("auth") != nil; r.more {
				return
			}
			r.memberPrice = r.memberPrice || s.Name == "memberPrice"
			r.walk(s.SelectionSet, false)
		}
	}
}
