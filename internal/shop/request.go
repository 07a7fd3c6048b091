package shop

import (
	"context"

	"github.com/google/uuid"

	"larder/internal/platform/telemetry"
)

// SetRequestID records, in a transaction that serves many requests, which of them a thing is changed for.
// The first id that is set stays: a later request for the same thing is a repeat.
func (tx *Tx) SetRequestID(thing uuid.UUID, requestID string) {
	if tx.requests == nil {
		tx.requests = map[string]string{}
	}
	if key := thing.String(); tx.requests[key] == "" {
		tx.requests[key] = requestID
	}
}

// RequestIDFor returns the id of the request for which a thing is changed, to be stored with the work that this
// leaves for later.
func (tx *Tx) RequestIDFor(ctx context.Context, thing string) string {
	if id, ok := tx.requests[thing]; ok {
		return id
	}
	return telemetry.RequestID(ctx)
}
