package cache

import (
	"context"

	"github.com/sony/gobreaker/v2"
	"github.com/valkey-io/valkey-go"
)

// IsUnavailable reports whether the breaker is keeping calls from Valkey.
// It makes one first, since only calls move the breaker.
func (c *Cache) IsUnavailable(ctx context.Context) bool {
	// The breaker records the outcome.
	_, _ = c.do(ctx, func(b valkey.Builder) valkey.Commands { return valkey.Commands{b.Ping().Build()} })
	return c.breaker.State() != gobreaker.StateClosed
}
