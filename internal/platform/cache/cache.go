// Package cache keeps cached values and counters in Valkey. The shop depends on none of them:
// while Valkey is slow, down or not configured, reads go to the source and
// counts are kept in the process.
package cache

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"github.com/sony/gobreaker/v2"
	"github.com/valkey-io/valkey-go"

	"larder/internal/platform/budget"
	"larder/internal/platform/pg"
	"larder/internal/platform/rows"
)

const (
	// bufferBytes is ample for values as small as the shop's. The client would take half a megabyte each way.
	bufferBytes = 32 << 10
	// An import invalidates more values than one call could drop before its timeout.
	dropsPerCall = 1000
	// After this many failures in a row, Valkey is left alone for breakerPause.
	breakerFailures = 3
	breakerPause    = 2 * time.Second
)

var errAbsent = errors.New("no Valkey is configured")

// A Cache is a Valkey behind a circuit breaker. A nil *Cache is one that holds nothing.
type Cache struct {
	client  valkey.Client
	breaker *gobreaker.CircuitBreaker[[]valkey.ValkeyResult]
	prefix  string
	timeout time.Duration
}

// Open returns a cache whose keys all start with prefix. Valkey need not
// be up; a call that it has not answered within timeout counts as failed.
func Open(url, prefix string, timeout time.Duration, log *slog.Logger) (*Cache, error) {
	options, err := valkey.ParseURL(url)
	if err != nil {
		return nil, errors.New("not a redis:// URL") // the cause would repeat the password
	}
	options.ForceSingleClient = true
	options.DisableRetry = true
	options.DisableCache = true
	options.PipelineMultiplex = -1
	options.ReadBufferEachConn = bufferBytes
	options.WriteBufferEachConn = bufferBytes
	options.Dialer.Timeout = timeout
	client, err := valkey.NewClient(options)
	if client == nil {
		return nil, err
	}
	if err != nil {
		log.Warn("starting without Valkey", "error", err)
	}
	return &Cache{
		client:  client,
		prefix:  prefix,
		timeout: timeout,
		breaker: gobreaker.NewCircuitBreaker[[]valkey.ValkeyResult](gobreaker.Settings{
			Timeout:     breakerPause,
			ReadyToTrip: func(counts gobreaker.Counts) bool { return counts.ConsecutiveFailures >= breakerFailures },
			OnStateChange: func(_ string, from, to gobreaker.State) {
				if from == gobreaker.StateClosed {
					log.Warn("Valkey does not answer; working without it")
				} else if to == gobreaker.StateClosed {
					log.Info("Valkey answers again")
				}
			},
		}),
	}, nil
}

// Close closes the connection.
func (c *Cache) Close() {
	if c != nil {
		c.client.Close()
	}
}

// do sends the commands that build returns, in one round trip.
func (c *Cache) do(ctx context.Context, build func(valkey.Builder) valkey.Commands) ([]valkey.ValkeyResult, error) {
	return c.call(ctx, func(ctx context.Context) []valkey.ValkeyResult {
		commands := build(c.client.B())
		return c.client.DoMulti(ctx, commands...)
	})
}

// call runs send behind the breaker, within the time allowed.
func (c *Cache) call(
	ctx context.Context, send func(context.Context) []valkey.ValkeyResult,
) ([]valkey.ValkeyResult, error) {
	if c == nil {
		return nil, errAbsent
	}
	return c.breaker.Execute(func() ([]valkey.ValkeyResult, error) {
		// A caller who hangs up must not count against Valkey.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), c.timeout)
		defer cancel()
		results := send(ctx)
		for _, result := range results {
			if err := result.Error(); err != nil && !valkey.IsValkeyNil(err) {
				return nil, err
			}
		}
		return results, nil
	})
}

// Drop removes cached values. It fails if Valkey may still hold them.
func (c *Cache) Drop(ctx context.Context, keys ...string) error {
	if c == nil {
		return nil
	}
	for chunk := range slices.Chunk(keys, dropsPerCall) {
		_, err := c.do(ctx, func(b valkey.Builder) (commands valkey.Commands) {
			for _, key := range chunk {
				commands = append(commands, b.Del().Key(c.prefix+key).Build())
			}
			return commands
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// Clear removes all that is under the cache's prefix. It fails if Valkey may still hold some of it.
func (c *Cache) Clear(ctx context.Context) error {
	if c == nil {
		return nil
	}
	var cursor uint64
	for {
		results, err := c.do(ctx, func(b valkey.Builder) valkey.Commands {
			return valkey.Commands{b.Scan().Cursor(cursor).Match(c.prefix + "*").Count(dropsPerCall).Build()}
		})
		if err != nil {
			return err
		}
		page, err := results[0].AsScanEntry()
		if err != nil {
			return fmt.Errorf("read a page of keys: %w", err)
		}
		keys := rows.Map(page.Elements, func(key string) string { return key[len(c.prefix):] })
		if err := c.Drop(ctx, keys...); err != nil {
			return err
		}
		if page.Cursor == 0 {
			return nil
		}
		cursor = page.Cursor
	}
}

// getAll returns a value for each key, with one command.
func (c *Cache) getAll(ctx context.Context, keys []string) ([]valkey.ValkeyMessage, error) {
	if len(keys) == 0 {
		return nil, nil
	}
	results, err := c.do(ctx, func(b valkey.Builder) valkey.Commands {
		prefixed := rows.Map(keys, func(key string) string { return c.prefix + key })
		return valkey.Commands{b.Mget().Key(prefixed...).Build()}
	})
	if err != nil {
		return nil, err
	}
	return results[0].ToArray()
}

// A Kind is one type of cached value: how its keys are spelt, and how long they last.
type Kind[ID comparable, Value any] struct {
	Key func(ID) string
	TTL time.Duration
}

// Get returns the values of ids. It asks load for those that c lacks, and caches what that returns.
func (k Kind[ID, Value]) Get(
	ctx context.Context, c *Cache, ids []ID, load func([]ID) (map[ID]Value, error),
) (map[ID]Value, error) {
	cached, err := c.getAll(ctx, rows.Map(ids, k.Key))
	if err != nil {
		return load(ids)
	}

	values := make(map[ID]Value, len(ids))
	var missing []ID
	spent := budget.Of(ctx)
	for i, id := range ids {
		text, _ := cached[i].AsBytes() // one that is missing does not decode
		if err := spent.CountLoaded(len(text)); err != nil {
			return nil, err
		}
		var value Value
		if err := json.Unmarshal(text, &value); err != nil {
			missing = append(missing, id)
			continue
		}
		values[id] = value
	}
	if len(missing) == 0 {
		return values, nil
	}

	pg.RequireLatest(ctx)
	loaded, err := load(missing)
	if err != nil {
		return nil, err
	}
	encoded := make(map[string][]byte, len(loaded))
	for id, value := range loaded {
		values[id] = value
		text, err := json.Marshal(value)
		if err != nil {
			return nil, fmt.Errorf("encode a value for the cache: %w", err)
		}
		encoded[k.Key(id)] = text
	}
	// A value that fails to be cached only costs another load.
	_, _ = c.do(ctx, func(b valkey.Builder) (commands valkey.Commands) {
		for key, value := range encoded {
			commands = append(commands, b.Set().Key(c.prefix+key).Value(valkey.BinaryString(value)).Px(k.TTL).Build())
		}
		return commands
	})
	return values, nil
}
