package cache

import (
	"context"
	"strconv"
	"sync"
	"time"
)

const limiterWindow = time.Minute

// countScript counts a call at a time, in a window of some length that opens at its first call. Both are in milliseconds.
var countScript = NewScript(`
local now, window = tonumber(ARGV[1]), tonumber(ARGV[2])
local ends = redis.call('HGET', KEYS[1], 'ends')
if not ends or tonumber(ends) <= now then
  redis.call('HSET', KEYS[1], 'ends', string.format('%d', now + window), 'calls', 0)
  redis.call('PEXPIRE', KEYS[1], window)
end
return { tostring(redis.call('HINCRBY', KEYS[1], 'calls', 1)) }`)

// A Limiter counts calls per key and minute: across servers in Valkey, and in
// this process alone while Valkey is away.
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
		count = l.countHere(key)
	}
	return count <= perMinute
}

func (l *Limiter) countInValkey(ctx context.Context, key string) (int64, error) {
	now := strconv.FormatInt(l.now().UnixMilli(), 10)
	window := strconv.FormatInt(limiterWindow.Milliseconds(), 10)
	answer, err := countScript.Run(ctx, l.cache, []string{"calls:" + key}, []string{now, window})
	if err != nil {
		return 0, err
	}
	return strconv.ParseInt(answer[0], 10, 64)
}

func (l *Limiter) countHere(key string) int64 {
	l.mu.Lock()
	defer l.mu.Unlock()
	if now := l.now(); !now.Before(l.windowEnd) {
		l.counts, l.windowEnd = map[string]int64{}, now.Add(limiterWindow)
	}
	l.counts[key]++
	return l.counts[key]
}
