package graph

import (
	"context"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/errcode"
	"github.com/99designs/gqlgen/graphql/handler"
	"github.com/99designs/gqlgen/graphql/handler/extension"
	"github.com/maypok86/otter/v2"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"
)

const (
	maxPersistedDocuments  = 500
	maxCachedDocumentBytes = 4096
	// maxParsedTextBytes is low because a parsed document takes up to a hundred times the memory of its text.
	maxParsedTextBytes = 384 << 10
	parsedOverhead     = 128
)

// cacheDocuments spares the API from parsing a document twice, and clients from sending it twice.
func cacheDocuments(api *handler.Server) {
	parsed := otter.Must(&otter.Options[string, *ast.QueryDocument]{
		MaximumWeight: maxParsedTextBytes,
		Weigher:       func(text string, _ *ast.QueryDocument) uint32 { return uint32(parsedOverhead + len(text)) },
	})
	api.SetQueryCache(parsedDocuments{parsed})

	texts := otter.Must(&otter.Options[string, string]{MaximumSize: maxPersistedDocuments})
	api.Use(persistedQueries{extension.AutomaticPersistedQuery{Cache: persistedDocuments{texts}}})
}

// parsedDocuments caches short documents by their text.
type parsedDocuments struct {
	cache *otter.Cache[string, *ast.QueryDocument]
}

func (c parsedDocuments) Get(_ context.Context, text string) (*ast.QueryDocument, bool) {
	return c.cache.GetIfPresent(text)
}

func (c parsedDocuments) Add(_ context.Context, text string, document *ast.QueryDocument) {
	if len(text) <= maxCachedDocumentBytes {
		c.cache.Set(text, document)
	}
}

// persistedDocuments caches texts by their hash. It takes only short ones, so its limit on entries bounds its bytes.
type persistedDocuments struct {
	texts *otter.Cache[string, string]
}

func (c persistedDocuments) Get(_ context.Context, hash string) (string, bool) {
	return c.texts.GetIfPresent(hash)
}

func (c persistedDocuments) Add(_ context.Context, hash, text string) {
	if len(text) <= maxCachedDocumentBytes {
		c.texts.Set(hash, text)
	}
}

// persistedQueries is gqlgen's extension, with a code on each of the client's errors. Without a code they would be
// reported as the server's failures.
type persistedQueries struct {
	extension.AutomaticPersistedQuery
}

func (p persistedQueries) MutateOperationParameters(ctx context.Context, request *graphql.RawParams) *gqlerror.Error {
	err := p.AutomaticPersistedQuery.MutateOperationParameters(ctx, request)
	if err != nil && err.Extensions["code"] == nil {
		errcode.Set(err, errcode.ParseFailed)
	}
	return err
}
