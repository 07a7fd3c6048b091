package main

import (
	"regexp"
	"strings"
)

// fieldWithoutDirective matches the body that gqlgen writes for a field that has no directive.
var fieldWithoutDirective = regexp.MustCompile(`return graphql\.ResolveField\(
		ctx,
		ec\.OperationContext,
		field,
		ec\.fieldContext\((?P<parser>\S+)\),
		func\(ctx context\.Context\) \(any, error\) {
(?:			fc := graphql\.GetFieldContext\(ctx\)\n)?			return (?P<result>.*)
		},
		nil,
		func\(ctx context\.Context, selections ast\.SelectionSet, v (?P<type>\S+)\) graphql\.Marshaler {
			return (?P<marshal>ec\.marshal\S+)\(ctx, selections, v\)
		},
		true,
		(?:true|false),
	\)`)

// structField matches the result of a field that is read straight from a struct.
var structField = regexp.MustCompile(`^(obj\.\w+), nil$`)

// enumType matches the Go type of an enum. Every other type of the API is passed by its pointer.
var enumType = regexp.MustCompile(`^model\.\w+$`)

// plainTypes are the Go types of the scalars that are written at once. Each has the check, if any, that comes first.
// All but texts are short, and so were counted against the budget together with their object.
var plainTypes = map[string]string{
	"string":  "if !textFits(ctx, $value) {\n\t\treturn graphql.Null\n\t}\n\t",
	"*string": "if $value != nil && !textFits(ctx, *$value) {\n\t\treturn graphql.Null\n\t}\n\t",
	"bool":    "", "int": "", "*int": "", "int64": "", "*int64": "", "float64": "",
	"uuid.UUID": "", "*uuid.UUID": "", "time.Time": "", "*time.Time": "",
}

const (
	plainBody = "return $marshal(ctx, field.Selections, $value)"
	innerBody = `return resolveInner(ctx, ec, field, $parser,
		func(ctx context.Context, args arguments) ($type, error) {
			return $result
		},
		$marshal,
	)`
)

// shortenFields has the fields without a directive skip gqlgen's middleware. A scalar in a struct is written at once,
// and any other goes through the executor's own resolveInner. It expects what [shareFieldContexts] has left.
func shortenFields(code string) string {
	return fieldWithoutDirective.ReplaceAllStringFunc(code, func(body string) string {
		goType := fieldWithoutDirective.ReplaceAllString(body, "$type")
		result := fieldWithoutDirective.ReplaceAllString(body, "$result")
		check, isPlain := plainTypes[goType]
		isScalar := isPlain || enumType.MatchString(goType)
		if value := structField.FindStringSubmatch(result); value != nil && isScalar {
			return fieldWithoutDirective.ReplaceAllString(body, strings.ReplaceAll(check+plainBody, "$value", value[1]))
		}
		return strings.ReplaceAll(fieldWithoutDirective.ReplaceAllString(body, innerBody), "fc.Args[", "args[")
	})
}
