package main

import (
	"regexp"
	"strings"
)

// withoutDefer takes out what gqlgen prepares in every object for @defer, which the API refuses.
var withoutDefer = strings.NewReplacer(
	"\tdeferred := graphql.NewDeferredGroup(ctx)\n", "",
	`	if n := len(deferred.Defers); n > 0 {
		atomic.AddInt32(&ec.Deferred, int32(min(n, math.MaxInt32)))
		ec.ProcessDeferredGroup(deferred)
	}

`, "",
)

// innerObject matches the function that resolves the fields of a type other than a root, up to where gqlgen waits
// for those that run concurrently. None do.
var innerObject = regexp.MustCompile(
	`(?s)(Implementors\)\n\n\tout := )graphql\.NewFieldSet(.*?)\tout\.Dispatch\(ctx\)\n`,
)

// wholeResponse matches where gqlgen writes the response to a query or a mutation.
var wholeResponse = regexp.MustCompile(`var buf bytes\.Buffer\n(\s+data\.MarshalGQL)\(&buf\)`)

// shortenObjects has objects written by the executor's own type, into a buffer that need not grow.
func shortenObjects(code string) string {
	code = withoutDefer.Replace(code)
	code = innerObject.ReplaceAllString(code, "${1}newObject${2}")
	return wholeResponse.ReplaceAllString(code, "buf := newBuffer(ctx)\n${1}(buf)")
}
