package cache

import (
	"context"

	"github.com/valkey-io/valkey-go"

	"larder/internal/platform/rows"
)

// A Script is Lua that Valkey runs as one step, and that returns a list of strings.
type Script struct{ lua *valkey.Lua }

// NewScript returns a script. Valkey is sent its source when it does not know it.
func NewScript(source string) Script { return Script{valkey.NewLuaScript(source)} }

// Run runs the script on keys under the cache's prefix. It fails, quickly, if Valkey is unavailable.
func (s Script) Run(ctx context.Context, c *Cache, keys, args []string) ([]string, error) {
	results, err := c.call(ctx, func(ctx context.Context) []valkey.ValkeyResult {
		prefixed := rows.Map(keys, func(key string) string { return c.prefix + key })
		return []valkey.ValkeyResult{s.lua.Exec(ctx, c.client, prefixed, args)}
	})
	if err != nil {
		return nil, err
	}
	return results[0].AsStrSlice()
}
