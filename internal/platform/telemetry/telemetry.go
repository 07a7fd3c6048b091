// Package telemetry lets an operator follow one request through logs and traces.
//
// One id does it all. A request's id is also its trace's, and both its first
// span's id and whether it is sampled follow from it. So a row that stores the
// id lets a worker continue the trace, and an id from an error, a log line or
// the audit log can be pasted into the trace viewer.
//
// A span holds only words that this program chose: never a caller's input or an
// error's text, which are in the log under the same id.
package telemetry

import (
	"context"
	"encoding/binary"
	"math/rand/v2"

	"go.opentelemetry.io/otel/trace"
)

type requestKey struct{}

// RequestID returns the id of the request that ctx serves; empty if there is none.
func RequestID(ctx context.Context) string {
	id, _ := ctx.Value(requestKey{}).(string)
	return id
}

func withRequestID(ctx context.Context, id string) context.Context {
	return context.WithValue(ctx, requestKey{}, id)
}

func newTraceID() (id trace.TraceID) {
	binary.BigEndian.PutUint64(id[:8], rand.Uint64())
	binary.BigEndian.PutUint64(id[8:], rand.Uint64())
	return id
}

func firstSpanID(id trace.TraceID) trace.SpanID { return trace.SpanID(id[:8]) }

// spanIDs gives a new trace the id of its request.
type spanIDs struct{}

func (spanIDs) NewIDs(ctx context.Context) (trace.TraceID, trace.SpanID) {
	id, _ := trace.TraceIDFromHex(RequestID(ctx)) // Begin, where every trace starts, has just made it
	return id, firstSpanID(id)
}

func (spanIDs) NewSpanID(context.Context, trace.TraceID) (id trace.SpanID) {
	binary.BigEndian.PutUint64(id[:], rand.Uint64())
	return id
}
