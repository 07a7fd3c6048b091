package main

import (
	"regexp"
	"strings"
)

var (
	// contextCall matches where a field asks for the function that gqlgen writes to describe it.
	contextCall = regexp.MustCompile(`func\(ctx context\.Context, field graphql\.CollectedField\) .*
			return ec\.fieldContext_(\w+)\(ctx, field\)
		},`)
	// contextFunction matches such a function, or one that lists a type's fields for plugins that the API does not use.
	contextFunction = regexp.MustCompile(`(?ms)^func \(ec \*executionContext\) (?:fieldContext|childFields)_.*?^}\n`)
)

// shareFieldContexts has all fields described by the executor's one fieldContext. That halves the generated code.
// allCode is that of every generated file, any of which may have the parser of a field's arguments.
func shareFieldContexts(code, allCode string) string {
	code = contextFunction.ReplaceAllString(code, "")
	return contextCall.ReplaceAllStringFunc(code, func(call string) string {
		parser := contextCall.ReplaceAllString(call, "field_${1}_args")
		if !strings.Contains(allCode, " "+parser+"(") {
			return "ec.fieldContext(nil),"
		}
		return "ec.fieldContext(ec." + parser + "),"
	})
}
