package graph

import (
	"cmp"
	"context"
	"encoding/json"
	"strings"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/errcode"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"
	"github.com/vektah/gqlparser/v2/lexer"
)

const (
	maxTokens     = 3000
	maxName       = 256
	maxSelections = 1000
	maxRootFields = 20
	maxDepth      = 12
	maxPage       = 100
	// A field costs the number of times that it may be resolved: once for each
	// row of the pages around it, and listRows times for each list without pages.
	maxCost  = 100_000
	listRows = 5
	// The arguments of an inner field are read again for each row.
	maxInnerArguments = 1 << 10
)

// limits refuses an operation whose document asks for too much, before any of it runs.
// [countField] then bounds what it really loads and writes.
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
		token, _ := tokens.ReadToken() // the parser reports a bad token
		switch {
		case token.Kind == lexer.EOF || token.Kind == lexer.Invalid:
			return nil
		case token.Kind == lexer.Name && len(token.Value) > maxName:
			return tooComplex("a name may have at most %d characters", maxName)
		}
	}
	return tooComplex("a document may have at most %d tokens; pass long input in variables", maxTokens)
}

func (l limits) MutateOperationContext(_ context.Context, op *graphql.OperationContext) *gqlerror.Error {
	m := meter{limits: l, variables: op.Variables}
	return m.walk(op.Operation.SelectionSet, level{depth: 1, times: 1, rows: listRows})
}

// A meter adds up the size of one operation. It stops at the first limit that is passed, so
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
		m.selections++
		if m.selections > maxSelections {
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
		return codedError(errcode.ValidationFailed, "@defer is not supported: each answer comes whole")
	}
	return m.walk(selections, at)
}

func (m *meter) field(field *ast.Field, at level) *gqlerror.Error {
	if at.introspecting {
		return m.walk(field.SelectionSet, at)
	}
	if at.depth == 1 {
		m.rootFields++
	}
	m.cost += at.times
	switch {
	case at.depth > 1 && len(field.Arguments) > 0 && textLength(field.ArgumentMap(m.variables)) > maxInnerArguments:
		return tooComplex("the arguments of an inner field may have at most %d bytes", maxInnerArguments)
	case m.rootFields > maxRootFields:
		return tooComplex("an operation may have at most %d root fields", maxRootFields)
	case at.depth > maxDepth:
		return tooComplex("fields may be nested at most %d deep", maxDepth)
	}

	inner := level{
		depth:         at.depth + 1,
		times:         at.times,
		rows:          listRows,
		introspecting: strings.HasPrefix(field.Name, "__"),
	}
	if inner.introspecting && field.Name != "__typename" && !m.introspection {
		return codedError(forbidden.code, "introspection is turned off")
	}
	first, err := m.pageSize(field)
	if err != nil {
		return err
	}
	switch isList := field.Definition.Type.Elem != nil; {
	case isList:
		inner.times *= cmp.Or(first, at.rows)
	case first > 0:
		inner.rows = first
		m.cost += at.times * first // its rows are loaded whether or not they are selected
	}
	if m.cost > maxCost {
		return tooComplex("this operation could resolve more than %d fields; ask for smaller pages", maxCost)
	}
	return m.walk(field.SelectionSet, inner)
}

// pageSize returns how many rows a field's "first" asks for, at least one; or 0 if it takes no "first".
func (m *meter) pageSize(field *ast.Field) (int, *gqlerror.Error) {
	if field.Definition.Arguments.ForName("first") == nil {
		return 0, nil
	}
	given := field.ArgumentMap(m.variables)["first"]
	if given == nil { // a nullable variable gets past validation, because the argument has a default
		return 0, codedError(errcode.ValidationFailed, "first must not be null")
	}
	first, _ := graphql.UnmarshalInt(given) // a bad one is reported when the field runs
	if first > maxPage {
		return 0, tooComplex("a page holds at most %d rows", maxPage)
	}
	return max(first, 1), nil
}

// textLength returns about how long an argument's value is.
func textLength(value any) (length int) {
	switch value := value.(type) {
	case string:
		length = len(value)
	case json.Number:
		length = len(value)
	case []any:
		for _, element := range value {
			length += textLength(element)
		}
	case map[string]any:
		for _, element := range value {
			length += textLength(element)
		}
	}
	return 1 + length
}

func tooComplex(format string, limits ...any) *gqlerror.Error {
	return codedError("TOO_COMPLEX", format, limits...)
}

func codedError(code, format string, args ...any) *gqlerror.Error {
	err := gqlerror.Errorf(format, args...)
	errcode.Set(err, code)
	return err
}
