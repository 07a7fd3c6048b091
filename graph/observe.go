package graph

import (
	"context"
	"log/slog"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"
	"go.opentelemetry.io/otel/trace"

	"larder/internal/platform/telemetry"
)

var operationMeter = telemetry.NewMeter("operation", "field", "Queries and mutations, by their first root field.")

// An observer records each operation that has a single response: a query, a mutation, or one that is not valid.
type observer struct{ log *slog.Logger }

func (observer) ExtensionName() string                   { return "Observer" }
func (observer) Validate(graphql.ExecutableSchema) error { return nil }

func (o observer) InterceptResponse(ctx context.Context, next graphql.ResponseHandler) *graphql.Response {
	response := next(ctx)
	operation := graphql.GetOperationContext(ctx)
	if response == nil || isOperation(ctx, ast.Subscription) {
		return response
	}
	outcome := telemetry.OK
	if len(response.Errors) > 0 {
		outcome, _ = response.Errors[0].Extensions["code"].(string)
	}
	o.record(ctx, rootField(operation.Operation), outcome, operation.Stats.OperationStart)
	return response
}

func (o observer) record(ctx context.Context, field, outcome string, started time.Time) {
	operationMeter.Record(field, outcome, started)
	span := trace.SpanFromContext(ctx)
	span.SetName(field)
	telemetry.SetOutcome(span, outcome, outcome == internal.code || outcome == unavailable.code)
	o.log.LogAttrs(ctx, slog.LevelDebug, "answered",
		slog.String("field", field),
		slog.String("outcome", outcome),
		slog.Duration("took", time.Since(started)),
	)
}

// rootField returns the schema's name for an operation's first field. The operation's own name and its aliases would
// not do as a label, because the caller chooses them.
func rootField(operation *ast.OperationDefinition) string {
	if operation == nil { // it did not pass validation
		return "(invalid)"
	}
	selections := operation.SelectionSet
	for {
		switch first := selections[0].(type) {
		case *ast.Field:
			return first.Name
		case *ast.InlineFragment:
			selections = first.SelectionSet
		case *ast.FragmentSpread:
			selections = first.Definition.SelectionSet
		}
	}
}
