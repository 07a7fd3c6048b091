package server

import (
	"maps"
	"sync"
	"time"

	"github.com/google/uuid"
	"golang.org/x/sync/semaphore"
)

// sweepInterval is how often the buckets that are full and have no request in flight are deleted.
const sweepInterval = 5 * time.Second

// A rateLimit is what one bucket allows. Its rate and burst are in cost units: a simple request costs one.
type rateLimit struct {
	inFlight         int
	perSecond, burst int64
}

// A bucketKey names what is counted together: one person's requests of a class, or one address's.
type bucketKey struct {
	class   requestClass
	limit   *rateLimit
	person  uuid.UUID
	address string
}

// A bucket is a token bucket that can go below zero, since a request's cost is known only afterwards.
// It is then over its limit, and admits nothing until it has refilled to zero.
type bucket struct {
	inFlight int
	// fullAt is when the bucket will have refilled.
	fullAt time.Time
	// connections limits the caller's database connections. It is made at first need.
	connections *semaphore.Weighted
}

func (b *bucket) isOverLimit(limit *rateLimit, now time.Time) bool {
	return b.fullAt.Sub(now) > limit.refillTime(limit.burst)
}

func (b *bucket) charge(limit *rateLimit, now time.Time, cost int64) {
	if b.fullAt.Before(now) {
		b.fullAt = now
	}
	b.fullAt = b.fullAt.Add(limit.refillTime(cost))
}

func (l *rateLimit) refillTime(cost int64) time.Duration {
	return time.Duration(cost) * time.Second / time.Duration(l.perSecond)
}

// A rateLimiter tracks what each caller is using of this server. It protects this process's
// own capacity, so nothing is counted in Valkey, or by the shop's clock.
type rateLimiter struct {
	mu      sync.Mutex
	byKey   map[bucketKey]*bucket
	sweptAt time.Time
}

// enter counts a request as in flight and charges one cost unit. It returns false
// instead if one of the buckets has too many in flight or is over its limit.
func (r *rateLimiter) enter(keys []bucketKey) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	now := time.Now()
	for _, key := range keys {
		b := r.byKey[key]
		if b == nil {
			continue
		}
		if b.inFlight >= key.limit.inFlight || b.isOverLimit(key.limit, now) {
			return false
		}
	}
	r.update(keys, now, +1, 1)
	return true
}

// leave ends a request that has entered, and charges the rest of its cost.
func (r *rateLimiter) leave(keys []bucketKey, cost int64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.update(keys, time.Now(), -1, cost)
}

func (r *rateLimiter) charge(keys []bucketKey, cost int64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.update(keys, time.Now(), 0, cost)
}

func (r *rateLimiter) isOverLimit(keys []bucketKey) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, key := range keys {
		if b := r.byKey[key]; b != nil && b.isOverLimit(key.limit, time.Now()) {
			return true
		}
	}
	return false
}

// connections returns the semaphore for a bucket's database connections.
func (r *rateLimiter) connections(key bucketKey, limit int64) *semaphore.Weighted {
	r.mu.Lock()
	defer r.mu.Unlock()
	b := r.open(key)
	if b.connections == nil {
		b.connections = semaphore.NewWeighted(limit)
	}
	return b.connections
}

// update adds to each bucket's requests in flight and charges it. The caller holds r.mu.
func (r *rateLimiter) update(keys []bucketKey, now time.Time, inFlight int, cost int64) {
	for _, key := range keys {
		b := r.open(key)
		b.inFlight += inFlight
		b.charge(key.limit, now, cost)
	}
	if now.Sub(r.sweptAt) > sweepInterval {
		r.sweptAt = now
		maps.DeleteFunc(r.byKey, func(_ bucketKey, b *bucket) bool { return b.inFlight == 0 && b.fullAt.Before(now) })
	}
}

// open returns a key's bucket, which it creates if need be. The caller holds r.mu.
func (r *rateLimiter) open(key bucketKey) *bucket {
	b := r.byKey[key]
	if b == nil {
		b = new(bucket)
		r.byKey[key] = b
	}
	return b
}
