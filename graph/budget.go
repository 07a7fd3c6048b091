package graph

import (
	"context"
	"errors"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"larder/graph/internal/exec"
	"larder/internal/platform/budget"
)

// importReportBytes has room for 1,000 rows, each with the longest description before and after.
const importReportBytes = 32 << 20

// countField counts a field that has a directive, as every root field does, against the response's budget.
// The executor counts the others itself.
func countField(ctx context.Context, next graphql.Resolver) (result any, err error) {
	responseBudget := budget.Of(ctx)
	if responseBudget == nil { // the start of a subscription
		return next(ctx)
	}
	// The executor passes a marshaler on as it is, and so adds no error of its own for the nulls below.
	if stopped := responseBudget.Proceed(); stopped != nil {
		return graphql.Null, nil // withinBudget reports it, once
	}
	field := graphql.GetFieldContext(ctx)
	if field.Object == "Mutation" {
		if field.Field.Definition.Type.Name() == "SheetImportPayload" {
			responseBudget.AllowExtra(importReportBytes)
		}
		responseBudget.Unmetered(func() { result, err = next(ctx) })
	} else {
		result, err = next(ctx)
	}
	if err != nil {
		return result, err
	}
	if field.Field.Name == "myData" {
		// Customers have a right to all of their data, whatever its size. The field's rate limit bounds the cost.
		return result, nil
	}
	if !exec.Fits(responseBudget, field.Field, result) {
		return graphql.Null, nil // withinBudget reports it, once
	}
	return result, nil
}

// withinBudget replaces a response that its budget has cut short with one error that says why.
func withinBudget(next graphql.ResponseHandler) graphql.ResponseHandler {
	return func(ctx context.Context) *graphql.Response {
		response := next(ctx)
		stopped := budget.Of(ctx).Err()
		if stopped == nil || response == nil {
			return response
		}
		if refusal, ok := errors.AsType[*gqlerror.Error](stopped); ok {
			return &graphql.Response{Errors: gqlerror.List{refusal}}
		}
		reason := tooComplex(
			"an answer may have %d fields and %d MiB, and load %d MiB; ask for smaller pages or fewer fields",
			budget.MaxFields, budget.MaxResponseBytes>>20, budget.MaxLoadedBytes>>20,
		)
		if isOperation(ctx, ast.Mutation) {
			reason.Message += ". The changes up to the field that passed this limit have been made"
		}
		return &graphql.Response{Errors: gqlerror.List{reason}}
	}
}
