package graph

import (
	"context"
	"strings"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/errcode"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"
	"github.com/vektah/gqlparser/v2/lexer"
)

const (
	maxTokens     = 3000
	maxSelections = 1000
	maxRootFields = 20
	maxDepth      = 12
	maxPage       = 100
	// A field costs the number of times that it may be resolved: once for each
	// row of the pages around it, and listRows times for each list without pages.
	maxCost  = 100_000
	listRows = 5
)

// limits refuses an operation that is too large, before any of it runs.
type limits struct{ introspection bool }

func (limits) ExtensionName() string                   { return "Limits" }
func (limits) Validate(graphql.ExecutableSchema) error { return nil }

// MutateOperationParameters bounds the work of parsing and validating, which can be quadratic.
func (limits) MutateOperationParameters(_ context.Context, request *graphql.RawParams) *gqlerror.Error {
	if len(request.Query) <= maxTokens {
		return nil
	}
	tokens := lexer.New(&ast.Source{Input: request.Query})
	for range maxTokens {
		// A bad token is for the parser to explain.
		if token, _ := tokens.ReadToken(); token.Kind == lexer.EOF || token.Kind == lexer.Invalid {
			return nil
		}
	}
	return tooComplex("a document may have at most %d tokens; pass long input in variables", maxTokens)
}

func (l limits) MutateOperationContext(_ context.Context, op *graphql.OperationContext) *gqlerror.Error {
	m := meter{limits: l, variables: op.Variables}
	return m.walk(op.Operation.SelectionSet, level{depth: 1, times: 1, rows: listRows})
}

// A meter adds up one operation. It stops at the first limit that is passed, so
// fragments that spread each other cannot make the counting itself expensive.
type meter struct {
	limits
	variables                    map[string]any
	selections, rootFields, cost int
}

// A level is what a selection inherits from the fields around it.
type level struct {
	depth, times int
	// rows is the length of a list that is selected here.
	rows int
	// In introspection, whose nesting gqlparser limits, only selections count.
	introspecting bool
}

func (m *meter) walk(selections ast.SelectionSet, at level) (err *gqlerror.Error) {
	for _, selection := range selections {
		if m.selections++; m.selections > maxSelections {
			return tooComplex("an operation may select at most %d fields and fragments", maxSelections)
		}
		switch s := selection.(type) {
		case *ast.InlineFragment:
			err = m.fragment(s.SelectionSet, s.Directives, at)
		case *ast.FragmentSpread:
			err = m.fragment(s.Definition.SelectionSet, s.Directives, at)
		case *ast.Field:
			err = m.field(s, at)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (m *meter) fragment(selections ast.SelectionSet, directives ast.DirectiveList, at level) *gqlerror.Error {
	if directives.ForName("defer") != nil {
		err := gqlerror.Errorf("@defer is not supported: each answer comes whole")
		errcode.Set(err, errcode.ValidationFailed)
		return err
	}
	return m.walk(selections, at)
}

func (m *meter) field(f *ast.Field, at level) *gqlerror.Error {
	if at.introspecting {
		return m.walk(f.SelectionSet, at)
	}
	if at.depth == 1 {
		m.rootFields++
	}
	m.cost += at.times
	switch {
	case m.rootFields > maxRootFields:
		return tooComplex("an operation may have at most %d root fields", maxRootFields)
	case at.depth > maxDepth:
		return tooComplex("fields may be nested at most %d deep", maxDepth)
	case m.cost > maxCost:
		return tooComplex("this operation could resolve more than %d fields; ask for smaller pages", maxCost)
	}

	inner := level{depth: at.depth + 1, times: at.times, rows: listRows, introspecting: strings.HasPrefix(f.Name, "__")}
	if inner.introspecting && f.Name != "__typename" && !m.introspection {
		err := gqlerror.Errorf("introspection is turned off")
		errcode.Set(err, forbidden.code)
		return err
	}
	if f.Definition.Type.Elem != nil {
		inner.times *= at.rows
	}
	if f.Definition.Arguments.ForName("first") != nil {
		given := f.ArgumentMap(m.variables)["first"]
		if given == nil { // a nullable variable gets past validation, because the argument has a default
			err := gqlerror.Errorf("first must not be null")
			errcode.Set(err, errcode.ValidationFailed)
			return err
		}
		first, _ := graphql.UnmarshalInt(given) // a bad one is reported when the field runs
		if first > maxPage {
			return tooComplex("a page holds at most %d rows", maxPage)
		}
		inner.rows = max(first, 1)
	}
	return m.walk(f.SelectionSet, inner)
}

func tooComplex(format string, limit int) *gqlerror.Error {
	err := gqlerror.Errorf(format, limit)
	errcode.Set(err, "TOO_COMPLEX")
	return err
}
