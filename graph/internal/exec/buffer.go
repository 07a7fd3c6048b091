package exec

import (
	"bytes"
	"context"

	"larder/internal/platform/budget"
)

// newBuffer returns a buffer with room for a response whose fields have all been resolved, and so counted.
func newBuffer(ctx context.Context) *bytes.Buffer {
	return bytes.NewBuffer(make([]byte, 0, budget.Of(ctx).Written()))
}
