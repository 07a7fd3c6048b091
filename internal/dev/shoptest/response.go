package shoptest

import (
	"cmp"
	"encoding/json"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/tidwall/gjson"

	"larder/internal/platform/rows"
)

// An Response is the value of an operation's first root field. Its paths are gjson's.
type Response struct {
	gjson.Result
	// Body is the response, with its data and errors.
	Body gjson.Result

	t        testing.TB
	document string
}

// Code returns the code of the first error or userError; empty if there is neither.
func (a Response) Code() string {
	return cmp.Or(a.Body.Get("errors.0.extensions.code").String(), a.Get("userErrors.0.code").String())
}

// Text returns the value at path as a string.
func (a Response) Text(path string) string { return a.Get(path).String() }

// OK ends the test unless the operation took effect.
func (a Response) OK() Response {
	a.t.Helper()
	if a.Body.Get("errors").Exists() || a.Get("userErrors.0").Exists() || !a.Body.Get("data").IsObject() {
		a.t.Fatalf("%s\ngave %s", a.document, a.Body)
	}
	return a
}

// Refused requires an error or userError with the code and, if one is given, a field such as "input.lines.0.quantity".
func (a Response) Refused(code string, field ...string) Response {
	a.t.Helper()
	at := strings.Join(rows.Map(a.Get("userErrors.0.field").Array(), gjson.Result.String), ".")
	if a.Code() != code || len(field) > 0 && at != field[0] {
		a.t.Errorf("%s\ngave %s\nwant %s %s", a.document, a.Body, code, field)
	}
	return a
}

// Has requires that the operation took effect, and then, for each pair of a
// path and a value, that the answer has that value there. They are compared as JSON.
func (a Response) Has(pathsAndValues ...any) Response {
	a.t.Helper()
	a.OK()
	for i := 0; i < len(pathsAndValues); i += 2 {
		path := pathsAndValues[i].(string)
		want, err := json.Marshal(pathsAndValues[i+1])
		if got := a.Get(path); err != nil || !got.Exists() || !reflect.DeepEqual(got.Value(), gjson.ParseBytes(want).Value()) {
			a.t.Errorf("%s\n%s = %s, want %s", a.document, path, cmp.Or(got.Raw, "nothing"), want)
		}
	}
	return a
}

// Concurrently makes n calls at once, and counts their answers by code; "" counts those that took effect.
func Concurrently(n int, call func(i int) Response) map[string]int {
	answers, start := make([]Response, n), make(chan struct{})
	var running sync.WaitGroup
	for i := range n {
		running.Go(func() {
			<-start
			answers[i] = call(i)
		})
	}
	close(start)
	running.Wait()
	codes := map[string]int{}
	for _, a := range answers {
		codes[a.Code()]++
	}
	return codes
}
