package exec

import (
	"context"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"

	"larder/internal/platform/budget"
)

// resolveInner resolves a field that has no directive, given the context of its object. Unlike [graphql.ResolveField]
// it calls no middleware, and a field with nothing below it gets a context of its own only for an error.
func resolveInner[Result any](
	ctx context.Context,
	ec *executionContext,
	field graphql.CollectedField,
	parse argumentParser,
	resolve func(context.Context, arguments) (Result, error),
	marshal func(context.Context, ast.SelectionSet, Result) graphql.Marshaler,
) (value graphql.Marshaler) {
	args, ok := ec.innerArguments(ctx, field, parse)
	if !ok {
		return graphql.Null
	}
	enter := func() context.Context { return graphql.WithFieldContext(ctx, newFieldContext(field, args)) }
	defer func() {
		if cause := recover(); cause != nil {
			ec.Error(enter(), ec.Recover(enter(), cause))
			value = graphql.Null
		}
	}()

	responseBudget := budget.Of(ctx)
	if responseBudget.Proceed() != nil {
		return graphql.Null // the response is replaced by the budget's error
	}
	inner := ctx
	if len(field.Selections) > 0 {
		inner = enter()
	}
	result, err := resolve(inner, args)
	if err != nil {
		ec.Error(enter(), graphql.AddFieldLocationToError(enter(), err))
		return graphql.Null
	}
	if !Fits(responseBudget, field, result) {
		return graphql.Null
	}
	return marshal(inner, field.Selections, result)
}

func newFieldContext(field graphql.CollectedField, args arguments) *graphql.FieldContext {
	return &graphql.FieldContext{Object: field.ObjectDefinition.Name, Field: field, Args: args}
}
