package server

import (
	"maps"
	"sync"
	"time"

	"github.com/google/uuid"
	"golang.org/x/sync/semaphore"
)

// sweepInterval is how often the accounts that hold nothing and owe nothing are forgotten.
const sweepInterval = 5 * time.Second

// An allowance is what one account may use. Its rate is in points, of which a simple request costs one.
type allowance struct {
	inHand           int
	perSecond, burst int64
}

// An accountKey names what is counted together: one person's use of a lane, or one address's.
type accountKey struct {
	lane      lane
	allowance *allowance
	person    uuid.UUID
	address   string
}

// An account is a token bucket that can go into debt, since a request's cost is known only afterwards.
type account struct {
	inHand int
	// fullAt is when the bucket will have refilled.
	fullAt time.Time
	// connections is made at first need.
	connections *semaphore.Weighted
}

func (a *account) inDebt(limit *allowance, now time.Time) bool {
	return a.fullAt.Sub(now) > limit.refillTime(limit.burst)
}

func (a *account) charge(limit *allowance, now time.Time, points int64) {
	if a.fullAt.Before(now) {
		a.fullAt = now
	}
	a.fullAt = a.fullAt.Add(limit.refillTime(points))
}

func (l *allowance) refillTime(points int64) time.Duration {
	return time.Duration(points) * time.Second / time.Duration(l.perSecond)
}

// accounts holds what each caller is using of this server. It is the server's own
// capacity that is shared out, so nothing is counted in Valkey, or by the shop's clock.
type accounts struct {
	mu      sync.Mutex
	byKey   map[accountKey]*account
	sweptAt time.Time
}

// enter counts a request in hand, and its first point, unless one of the accounts is full or in debt.
func (as *accounts) enter(keys []accountKey) bool {
	as.mu.Lock()
	defer as.mu.Unlock()
	now := time.Now()
	for _, key := range keys {
		if a := as.byKey[key]; a != nil && (a.inHand >= key.allowance.inHand || a.inDebt(key.allowance, now)) {
			return false
		}
	}
	as.update(keys, now, +1, 1)
	return true
}

// leave ends a request that has entered, and charges the rest of its cost.
func (as *accounts) leave(keys []accountKey, points int64) {
	as.mu.Lock()
	defer as.mu.Unlock()
	as.update(keys, time.Now(), -1, points)
}

func (as *accounts) charge(keys []accountKey, points int64) {
	as.mu.Lock()
	defer as.mu.Unlock()
	as.update(keys, time.Now(), 0, points)
}

func (as *accounts) inDebt(keys []accountKey) bool {
	as.mu.Lock()
	defer as.mu.Unlock()
	for _, key := range keys {
		if a := as.byKey[key]; a != nil && a.inDebt(key.allowance, time.Now()) {
			return true
		}
	}
	return false
}

// connections returns the semaphore for an account's database connections.
func (as *accounts) connections(key accountKey, limit int64) *semaphore.Weighted {
	as.mu.Lock()
	defer as.mu.Unlock()
	a := as.open(key)
	if a.connections == nil {
		a.connections = semaphore.NewWeighted(limit)
	}
	return a.connections
}

func (as *accounts) update(keys []accountKey, now time.Time, inHand int, points int64) {
	for _, key := range keys {
		a := as.open(key)
		a.inHand += inHand
		a.charge(key.allowance, now, points)
	}
	if now.Sub(as.sweptAt) > sweepInterval {
		as.sweptAt = now
		maps.DeleteFunc(as.byKey, func(_ accountKey, a *account) bool { return a.inHand == 0 && a.fullAt.Before(now) })
	}
}

func (as *accounts) open(key accountKey) *account {
	a := as.byKey[key]
	if a == nil {
		a = new(account)
		as.byKey[key] = a
	}
	return a
}
