package server

import (
	"context"
	"runtime"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"larder/graph"
	"larder/internal/app"
	"larder/internal/shop"
)

// A requestClass is a kind of request with limits of its own. A caller has separate rate-limit buckets
// in each, so that whoever is over their limit for browsing can still sign in, order and pay.
type requestClass int

const (
	browsing requestClass = iota
	signingIn
	ordering
	// working is all that staff and riders do.
	working
	// transferring is the pages, files and exports.
	transferring
	// parsing is charged for documents and messages, before it is known what they ask for.
	parsing
	// refused is charged one cost unit for each refusal.
	refused
)

var (
	// A mobile carrier puts many people behind one address. Customers are therefore counted
	// one by one, and their address has a larger limit, which creating many accounts does not get around.
	perCustomer         = &rateLimit{inFlight: 100, perSecond: 50, burst: 3000}
	perCustomerAddress  = &rateLimit{inFlight: 500, perSecond: 1000, burst: 20_000}
	perAnonymousAddress = &rateLimit{inFlight: 200, perSecond: 100, burst: 4000}
	perSignInAddress    = &rateLimit{inFlight: 300, perSecond: 200, burst: 10_000}
	perTransferAddress  = &rateLimit{inFlight: 300, perSecond: 500, burst: 10_000}
	perEmployee         = &rateLimit{inFlight: 500, perSecond: 2000, burst: 200_000}
	perRefusedAddress   = &rateLimit{perSecond: 10, burst: 100}
)

const (
	// Large responses may hold this much memory, from when they turn out large until they are sent.
	largeBytes           = 96 << 20
	largeBytesPerAddress = 48 << 20

	// refusalDelay delays the refusals of an address that gets many, or it would retry at once.
	refusalDelay = time.Second
	// maxDelayed is how many refusals may be delayed at once. Any more are sent without delay.
	maxDelayed = 5000
)

// capacity divides a server's request slots, database connections and memory among its callers.
type capacity struct {
	app     *app.App
	limiter rateLimiter

	// Each of these allows LARDER_MAX_REQUESTS requests at once. Admitted requests
	// already queue for the database, so any more are shed rather than queued.
	slots map[requestClass]*requestSlots

	// connections is the part of the pool that all but orders and payments may use.
	connections           *semaphore.Weighted
	connectionsPerAddress int64

	// Staff's large responses do not wait behind shoppers'.
	shoppers, employees largeResponses

	delayed requestSlots
}

// requestSlots is a concurrency limit that never waits.
type requestSlots struct {
	limit int64
	taken atomic.Int64
}

func (c *requestSlots) acquire() bool {
	if c.taken.Add(1) > c.limit {
		c.release()
		return false
	}
	return true
}

func (c *requestSlots) release() { c.taken.Add(-1) }

// largeResponses lets only a few large responses be built at once, which leaves processors for everyone else.
type largeResponses struct {
	// slots holds one element for each that is being built.
	slots  chan struct{}
	memory *resourcePool
}

func newCapacity(a *app.App) *capacity {
	newSlots := func() *requestSlots { return &requestSlots{limit: int64(a.Settings.MaxRequests)} }
	general := newSlots()
	poolSize := int64(a.Pool.Config().MaxConns)
	shared := max(1, poolSize-max(1, poolSize/4))
	c := &capacity{
		app:     a,
		limiter: rateLimiter{byKey: map[bucketKey]*bucket{}},
		slots: map[requestClass]*requestSlots{
			browsing:     general,
			signingIn:    general,
			ordering:     newSlots(),
			working:      newSlots(),
			transferring: newSlots(),
		},
		connections:           semaphore.NewWeighted(shared),
		connectionsPerAddress: max(1, shared/2),
		delayed:               requestSlots{limit: maxDelayed},
	}
	shopperSlots := min(max(1, runtime.GOMAXPROCS(0)/4), 2)
	c.shoppers = largeResponses{
		slots:  make(chan struct{}, shopperSlots),
		memory: c.newResourcePool(largeBytes, largeBytesPerAddress),
	}
	c.employees = largeResponses{
		slots:  make(chan struct{}, 2),
		memory: c.newResourcePool(largeBytes, largeBytes),
	}
	return c
}

// newResourcePool returns an unused pool. If rate limits are off, so is its limit for each address.
func (c *capacity) newResourcePool(total, perAddress int) *resourcePool {
	if !c.app.Settings.RateLimits {
		perAddress = 2 * total
	}
	return &resourcePool{total: total, perAddress: perAddress}
}

// roleOf returns the role of a token that is genuine and has not run out. It does not look up the session.
func (c *capacity) roleOf(caller graph.Caller) shop.Role {
	if caller.Token.Role == "" || !c.app.Now().Before(caller.Token.ExpiresAt) {
		return ""
	}
	return caller.Token.Role
}

func isEmployee(role shop.Role) bool { return role == shop.Staff || role == shop.Rider }

// bucketsOf returns the buckets that a caller's requests of a class are charged to. An address's bucket comes last.
func (c *capacity) bucketsOf(caller graph.Caller, class requestClass) []bucketKey {
	if !c.app.Settings.RateLimits {
		return nil
	}
	person := func(limit *rateLimit) bucketKey {
		return bucketKey{class: class, limit: limit, person: caller.Token.UserID}
	}
	address := func(limit *rateLimit) bucketKey {
		return bucketKey{class: class, limit: limit, address: caller.Network()}
	}
	switch role := c.roleOf(caller); {
	case class == refused:
		return []bucketKey{address(perRefusedAddress)}
	case class == transferring:
		return []bucketKey{address(perTransferAddress)}
	case class == signingIn:
		return []bucketKey{address(perSignInAddress)}
	case isEmployee(role):
		return []bucketKey{person(perEmployee)}
	case role == shop.Customer:
		return []bucketKey{person(perCustomer), address(perCustomerAddress)}
	default:
		return []bucketKey{address(perAnonymousAddress)}
	}
}

// slowDown counts a refusal, and waits before it is sent if the caller's address has had many.
func (c *capacity) slowDown(ctx context.Context, caller graph.Caller) {
	keys := c.bucketsOf(caller, refused)
	if !c.limiter.isOverLimit(keys) {
		c.limiter.charge(keys, 1)
		return
	}
	if c.delayed.acquire() {
		defer c.delayed.release()
		select {
		case <-time.After(refusalDelay):
		case <-ctx.Done():
		}
	}
}
