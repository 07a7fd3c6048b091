package exec

import (
	"context"
	"sync"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"
)

// arguments are a field's arguments by name, as the Go values that its resolver takes.
type arguments = map[string]any

// An argumentParser is generated for each field that takes arguments. Other fields have nil.
type argumentParser func(context.Context, map[string]any) (arguments, error)

type parsedArgumentsKey struct{}

// WithParsedArguments returns the context for an operation. In it, a field's arguments are parsed once, however many
// rows have that field. So a resolver must not change its arguments.
func WithParsedArguments(ctx context.Context) context.Context {
	return context.WithValue(ctx, parsedArgumentsKey{}, &parsedArguments{})
}

type parsedArguments struct {
	mu      sync.Mutex
	byField map[*ast.Field]arguments
}

// innerArguments returns the arguments of a field below the root, given the context of its object.
// If one is bad, it adds the error to the response and returns false.
func (ec *executionContext) innerArguments(
	ctx context.Context, field graphql.CollectedField, parse argumentParser,
) (arguments, bool) {
	if parse == nil {
		return nil, true
	}
	parsed := ctx.Value(parsedArgumentsKey{}).(*parsedArguments)
	parsed.mu.Lock()
	defer parsed.mu.Unlock()
	if args, ok := parsed.byField[field.Field]; ok {
		return args, true
	}
	fc, err := ec.fieldContext(parse)(ctx, field)
	if err != nil {
		return nil, false
	}
	if parsed.byField == nil {
		parsed.byField = map[*ast.Field]arguments{}
	}
	parsed.byField[field.Field] = fc.Args
	return fc.Args, true
}

// fieldContext returns what gqlgen calls to describe a field and to parse its arguments.
// If one is bad, that adds the error to the response.
func (ec *executionContext) fieldContext(
	parse argumentParser,
) func(context.Context, graphql.CollectedField) (*graphql.FieldContext, error) {
	return func(ctx context.Context, field graphql.CollectedField) (fc *graphql.FieldContext, err error) {
		fc = newFieldContext(field, nil)
		if parse == nil {
			return fc, nil
		}
		ctx = graphql.WithFieldContext(ctx, fc)
		defer func() {
			if cause := recover(); cause != nil {
				err = ec.Recover(ctx, cause)
			}
			if err != nil {
				ec.Error(ctx, err)
			}
		}()
		fc.Args, err = parse(ctx, field.ArgumentMap(ec.Variables))
		return fc, err
	}
}
