package exec

import (
	"context"
	"reflect"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"

	"larder/internal/platform/budget"
)

// valueBytes is the assumed length of a value that is not a text, such as a number, an id or a time.
const valueBytes = 20

// textFits counts a plain field's text against the response's budget, and reports whether it may be written.
func textFits(ctx context.Context, text string) bool {
	responseBudget := budget.Of(ctx)
	_ = responseBudget.CountWritten(0, budget.JSONLength(text)) // Proceed returns the same error
	return responseBudget.Proceed() == nil
}

// Fits counts a field's result against a budget, and reports whether it may be written. It counts an object's
// fields before they are resolved, and a text before it is copied, so a response stops in time.
func Fits(responseBudget *budget.Budget, field graphql.CollectedField, result any) bool {
	fields, bytes := measure(field, result)
	return responseBudget.CountWritten(fields, bytes) == nil
}

// measure returns the fields and bytes that a result adds to the response, without the values of its own fields.
func measure(field graphql.CollectedField, result any) (fields, bytes int) {
	switch result := result.(type) {
	case string:
		return 0, budget.JSONLength(result)
	case *string:
		if result != nil {
			return 0, budget.JSONLength(*result)
		}
	case []string:
		for _, text := range result {
			bytes += budget.JSONLength(text)
		}
		return len(result), bytes
	}

	count := 1
	switch value := reflect.ValueOf(result); {
	case value.Kind() == reflect.Slice:
		count = value.Len()
	case !value.IsValid() || value.Kind() == reflect.Pointer && value.IsNil():
		return 0, len("null")
	case len(field.Selections) == 0:
		return 0, 0 // it was counted with its object
	}
	if len(field.Selections) == 0 {
		return count, count * valueBytes
	}
	fields, bytes = measureSelections(field.Selections)
	return count * (1 + fields), count * bytes
}

// measureSelections returns the fields of one object, and the bytes of their names and of their short values.
func measureSelections(selections ast.SelectionSet) (fields, bytes int) {
	for _, selection := range selections {
		var moreFields, moreBytes int
		switch s := selection.(type) {
		case *ast.InlineFragment:
			moreFields, moreBytes = measureSelections(s.SelectionSet)
		case *ast.FragmentSpread:
			moreFields, moreBytes = measureSelections(s.Definition.SelectionSet)
		case *ast.Field:
			moreFields, moreBytes = 1, len(s.Alias)+len(`"":,`)
			isText := s.Name != "__typename" && s.Definition.Type.NamedType == "String"
			if len(s.SelectionSet) == 0 && !isText {
				moreBytes += valueBytes
			}
		}
		fields += moreFields
		bytes += moreBytes
	}
	return fields, bytes
}
