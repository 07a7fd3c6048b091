package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const (
	list        = "func list() { ret := graphql.MarshalSliceConcurrently(ctx, len(v), 0, false, element) }\n"
	changedList = "func list() { ret := graphql.MarshalSliceConcurrently(ctx, len(v), 8, false, element) }\n"
)

// object has what gqlgen writes for an object, and for a response.
const object = `func object() {
	fields := graphql.CollectFields(ec.OperationContext, sel, productImplementors)

	out := graphql.NewFieldSet(fields)
	out.Dispatch(ctx)
	var buf bytes.Buffer
	data.MarshalGQL(&buf)
}
`

// field returns what gqlgen writes for a field of this Go type, with this for its directives.
func field(goType, directives string) string {
	return `func field() {
	return graphql.ResolveField(
		ctx,
		ec.OperationContext,
		field,
		func(ctx context.Context, field graphql.CollectedField) (*graphql.FieldContext, error) {
			return ec.fieldContext_Product_name(ctx, field)
		},
		func(ctx context.Context) (any, error) {
			return obj.Name, nil
		},
		` + directives + `,
		func(ctx context.Context, selections ast.SelectionSet, v ` + goType + `) graphql.Marshaler {
			return ec.marshalIt(ctx, selections, v)
		},
		true,
		true,
	)
}
`
}

// generated returns a folder that has a generated file for each of the texts, named by its index.
func generated(t *testing.T, texts ...string) string {
	t.Helper()
	dir := t.TempDir()
	for i, text := range texts {
		file := filepath.Join(dir, fmt.Sprintf("%d.generated.go", i))
		if err := os.WriteFile(file, []byte(header+text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

const header = `package exec
import ("context"; "example.com/ast"; "example.com/graphql")
var ec any
`

func TestEveryListCallIsReplaced(t *testing.T) {
	dir := generated(t, list+list, field("[]int", "nil"), object)
	if err := rewrite(dir); err != nil {
		t.Fatal(err)
	}
	got, err := os.ReadFile(filepath.Join(dir, "0.generated.go"))
	if err != nil || strings.Count(string(got), "ret := marshalList(ctx, len(v), element)") != 2 {
		t.Errorf("got %s (error %v), want two calls of marshalList", got, err)
	}
}

func TestOnlyPlainScalarsAreShortened(t *testing.T) {
	const atOnce = "return ec.marshalIt(ctx, field.Selections, obj.Name)"
	for code, want := range map[string]string{
		field("int", "nil"):            "{\n\t" + atOnce,
		field("string", "nil"):         "if !textFits(ctx, obj.Name) {",
		field("*string", "nil"):        "if obj.Name != nil && !textFits(ctx, *obj.Name) {",
		field("model.Role", "nil"):     "{\n\t" + atOnce,
		field("[]string", "nil"):       "resolveInner",
		field("*model.Product", "nil"): "resolveInner",
		field("string", "authorise"):   "graphql.ResolveField",
	} {
		if got := shortenFields(shareFieldContexts(code, "")); !strings.Contains(got, want) {
			t.Errorf("got %s, want it to contain %q", got, want)
		}
	}
}

func TestAFieldKeepsTheParserOfItsArguments(t *testing.T) {
	const parser = "func (ec *executionContext) field_Product_name_args(ctx context.Context)"
	for allCode, want := range map[string]string{
		parser: "resolveInner(ctx, ec, field, ec.field_Product_name_args,",
		"":     "resolveInner(ctx, ec, field, nil,",
	} {
		if got := shortenFields(shareFieldContexts(field("[]int", "nil"), allCode)); !strings.Contains(got, want) {
			t.Errorf("got %s, want it to contain %q", got, want)
		}
	}
}

func TestAReplacementThatMissesFails(t *testing.T) {
	for name, c := range map[string]struct {
		files []string
		want  string
	}{
		"no files":               {nil, "never calls marshalList"},
		"no list":                {[]string{field("int", "nil")}, "never calls marshalList"},
		"no field":               {[]string{list}, "never calls resolveInner"},
		"no object":              {[]string{list, field("[]int", "nil")}, "never calls newObject"},
		"other arguments":        {[]string{changedList}, "0.generated.go calls"},
		"one call is left alone": {[]string{list, changedList}, "1.generated.go calls"},
	} {
		err := rewrite(generated(t, c.files...))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: error %v, want one with %q", name, err, c.want)
		}
	}
}
