package graph

import (
	"context"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/errcode"
	"github.com/99designs/gqlgen/graphql/handler"
	"github.com/99designs/gqlgen/graphql/handler/extension"
	"github.com/99designs/gqlgen/graphql/handler/lru"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"
)

const (
	keptDocuments   = 500
	maxKeptDocument = 4096
)

// keepDocuments spares the API from parsing a document twice, and clients from sending it twice.
func keepDocuments(api *handler.Server) {
	api.SetQueryCache(shortOnly[*ast.QueryDocument]{lru.New[*ast.QueryDocument](keptDocuments), func(text string, _ *ast.QueryDocument) string { return text }})
	api.Use(persisted{extension.AutomaticPersistedQuery{
		Cache: shortOnly[string]{lru.New[string](keptDocuments), func(_, text string) string { return text }},
	}})
}

// A shortOnly cache keeps only short documents, so that its bound on entries bounds its bytes too.
type shortOnly[Value any] struct {
	graphql.Cache[Value]
	text func(key string, value Value) string
}

func (c shortOnly[Value]) Add(ctx context.Context, key string, value Value) {
	if len(c.text(key, value)) <= maxKeptDocument {
		c.Cache.Add(ctx, key, value)
	}
}

// persisted gives a code to the client's mistakes, which would otherwise pass for the server's.
type persisted struct {
	extension.AutomaticPersistedQuery
}

func (p persisted) MutateOperationParameters(ctx context.Context, request *graphql.RawParams) *gqlerror.Error {
	err := p.AutomaticPersistedQuery.MutateOperationParameters(ctx, request)
	if err != nil && err.Extensions["code"] == nil {
		errcode.Set(err, errcode.ParseFailed)
	}
	return err
}
