package cache

import (
	"context"
	"strconv"
	"sync"
	"time"
)

const limiterWindow = time.Minute

// countScript counts one call and returns the count of its window, which opens at its first call.
// Its arguments are the time of the call and the length of a window, both in milliseconds.
var countScript = NewScript(`
local now, window = tonumber(ARGV[1]), tonumber(ARGV[2])
local ends = redis.call('HGET', KEYS[1], 'ends')
if not ends or tonumber(ends) <= now then
  redis.call('HSET', KEYS[1], 'ends', string.format('%d', now + window), 'calls', 0)
  redis.call('PEXPIRE', KEYS[1], window)
end
return { tostring(redis.call('HINCRBY', KEYS[1], 'calls', 1)) }`)

// A Limiter counts calls per key and minute: across servers in Valkey, and in
// this process alone while Valkey is unavailable.
type Limiter struct {
	cache *Cache
	now   func() time.Time

	mu        sync.Mutex
	counts    map[string]int64
	windowEnd time.Time
}

// NewLimiter returns a limiter that counts in c, which may be nil, by the clock now.
func NewLimiter(c *Cache, now func() time.Time) *Limiter { return &Limiter{cache: c, now: now} }

// Allow counts a call and reports whether it is within perMinute.
func (l *Limiter) Allow(ctx context.Context, key string, perMinute int64) bool {
	count, err := l.countInValkey(ctx, key)
	if err != nil {
		count = l.countInProcess(key)
	}
	return count <= perMinute
}

func (l *Limiter) countInValkey(ctx context.Context, key string) (int64, error) {
	now := strconv.FormatInt(l.now().UnixMilli(), 10)
	window := strconv.FormatInt(limiterWindow.Milliseconds(), 10)
	response, err := countScript.Run(ctx, l.cache, []string{"calls:" + key}, []string{now, window})
	if err != nil {
		return 0, err
	}
	return strconv.ParseInt(response[0], 10, 64)
}

func (l *Limiter) countInProcess(key string) int64 {
	l.mu.Lock()
	defer l.mu.Unlock()
	if now := l.now(); !now.Before(l.windowEnd) {
		l.counts = map[string]int64{}
		l.windowEnd = now.Add(limiterWindow)
	}
	l.counts[key]++
	return l.counts[key]
}
