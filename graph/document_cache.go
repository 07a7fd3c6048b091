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
	keptDocuments   = 500
	maxKeptDocument = 4096
	// A parsed document takes up to a hundred times the memory of its text.
	maxParsedText  = 384 << 10
	parsedOverhead = 128
)

// keepDocuments spares the API from parsing a document twice, and clients from sending it twice.
func keepDocuments(api *handler.Server) {
	parsed := otter.Must(&otter.Options[string, *ast.QueryDocument]{
		MaximumWeight: maxParsedText,
		Weigher:       func(text string, _ *ast.QueryDocument) uint32 { return uint32(parsedOverhead + len(text)) },
	})
	api.SetQueryCache(parsedDocuments{parsed})

	texts := otter.Must(&otter.Options[string, string]{MaximumSize: keptDocuments})
	api.Use(persisted{extension.AutomaticPersistedQuery{Cache: shortDocuments{texts}}})
}

// parsedDocuments holds short documents by their text.
type parsedDocuments struct {
	kept *otter.Cache[string, *ast.QueryDocument]
}

func (c parsedDocuments) Get(_ context.Context, text string) (*ast.QueryDocument, bool) {
	return c.kept.GetIfPresent(text)
}

func (c parsedDocuments) Add(_ context.Context, text string, document *ast.QueryDocument) {
	if len(text) <= maxKeptDocument {
		c.kept.Set(text, document)
	}
}

// shortDocuments holds texts by their hash. They are short, so that its bound on entries bounds its bytes too.
type shortDocuments struct {
	texts *otter.Cache[string, string]
}

func (c shortDocuments) Get(_ context.Context, hash string) (string, bool) {
	return c.texts.GetIfPresent(hash)
}

func (c shortDocuments) Add(_ context.Context, hash, text string) {
	if len(text) <= maxKeptDocument {
		c.texts.Set(hash, text)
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
