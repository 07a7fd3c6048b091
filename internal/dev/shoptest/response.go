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

// A Response is the value of an operation's first root field. Its paths are gjson's.
type Response struct {
	gjson.Result
	// Body is the response, with its data and errors.
	Body gjson.Result

	t        testing.TB
	document string
}

// Code returns the code of the first error or userError; empty if there is neither.
func (r Response) Code() string {
	return cmp.Or(r.Body.Get("errors.0.extensions.code").String(), r.Get("userErrors.0.code").String())
}

// Text returns the value at path as a string.
func (r Response) Text(path string) string { return r.Get(path).String() }

// OK ends the test unless the operation took effect.
func (r Response) OK() Response {
	r.t.Helper()
	if r.Body.Get("errors").Exists() || r.Get("userErrors.0").Exists() || !r.Body.Get("data").IsObject() {
		r.t.Fatalf("%s\ngave %s", r.document, r.Body)
	}
	return r
}

// Refused requires an error or userError with the code and, if one is given, a field such as "input.lines.0.quantity".
func (r Response) Refused(code string, field ...string) Response {
	r.t.Helper()
	at := strings.Join(rows.Map(r.Get("userErrors.0.field").Array(), gjson.Result.String), ".")
	if r.Code() != code || len(field) > 0 && at != field[0] {
		r.t.Errorf("%s\ngave %s\nwant %s %s", r.document, r.Body, code, field)
	}
	return r
}

// Has requires that the operation took effect, and then, for each pair of a
// path and a value, that the response has that value there. They are compared as JSON.
func (r Response) Has(pathsAndValues ...any) Response {
	r.t.Helper()
	r.OK()
	for i := 0; i < len(pathsAndValues); i += 2 {
		path := pathsAndValues[i].(string)
		want, err := json.Marshal(pathsAndValues[i+1])
		got := r.Get(path)
		if err != nil || !got.Exists() || !reflect.DeepEqual(got.Value(), gjson.ParseBytes(want).Value()) {
			r.t.Errorf("%s\n%s = %s, want %s", r.document, path, cmp.Or(got.Raw, "nothing"), want)
		}
	}
	return r
}

// Concurrently makes n calls at once, and counts their responses by code; "" counts those that took effect.
func Concurrently(n int, call func(i int) Response) map[string]int {
	responses := make([]Response, n)
	start := make(chan struct{})
	var running sync.WaitGroup
	for i := range n {
		running.Go(func() {
			<-start
			responses[i] = call(i)
		})
	}
	close(start)
	running.Wait()
	codes := map[string]int{}
	for _, r := range responses {
		codes[r.Code()]++
	}
	return codes
}
