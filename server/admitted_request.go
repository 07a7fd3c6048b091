package server

import (
	"context"
	"sync/atomic"
	"time"

	"larder/graph"
	"larder/internal/platform/budget"
)

const (
	// largeSlotTimeout is how long a large response waits for a free slot.
	largeSlotTimeout = 10 * time.Second
	// If a shopper's response used its slot for longer than shortLargeResponse, the slot stays taken
	// for the excess again, up to maxPause. So the largest responses take about half of a processor.
	shortLargeResponse = 20 * time.Millisecond
	maxPause           = 500 * time.Millisecond
)

// An admission is what one request has acquired of the server. It is the [budget.Share] of the request's responses.
type admission struct {
	capacity *capacity
	caller   graph.Caller
	class    requestClass
	buckets  []bucketKey
	// gone is closed when the request ends.
	gone <-chan struct{}

	// connected says that the request has had a database connection, and may have changed something.
	connected atomic.Bool

	// These need no lock: only one response is built at a time, and it calls AdmitLarge at most once.
	largeSlotSince time.Time
	reservedBytes  int
}

// admit acquires a request slot, which [admission.leave] must release. The error is errRateLimited or errBusy.
func (c *capacity) admit(ctx context.Context, class requestClass) (*admission, error) {
	caller := graph.CallerOf(ctx)
	buckets := c.bucketsOf(caller, class)
	if !c.limiter.enter(buckets) {
		return nil, errRateLimited
	}
	if !c.slots[class].acquire() {
		c.limiter.leave(buckets, 0)
		return nil, errBusy
	}
	return &admission{capacity: c, caller: caller, class: class, buckets: buckets, gone: ctx.Done()}, nil
}

// leave releases the request slot, and charges what the request cost besides its first cost unit.
func (a *admission) leave(cost int64) {
	a.capacity.slots[a.class].release()
	a.capacity.limiter.leave(a.buckets, cost)
}

// AcquireConnection waits until the request may use a database connection. It keeps one address
// from filling the queue for the pool, and keeps a part of the pool free for orders and payments.
func (a *admission) AcquireConnection(ctx context.Context) (release func(), err error) {
	releaseOwn := func() {}
	if len(a.buckets) > 0 && a.class != working {
		addressBucket := a.buckets[len(a.buckets)-1]
		own := a.capacity.limiter.connections(addressBucket, a.capacity.connectionsPerAddress)
		if err := own.Acquire(ctx, 1); err != nil {
			return nil, err
		}
		releaseOwn = func() { own.Release(1) }
		// Of many requests that came at once, the last may find that the first have used up the limit.
		// Only one that has had no connection, and so has changed nothing, can still be refused.
		wasConnected := a.connected.Swap(true)
		if !wasConnected && a.capacity.limiter.isOverLimit(a.buckets) {
			releaseOwn()
			return nil, refusalFor(a.caller, errRateLimited)
		}
	}
	if a.class == ordering {
		return releaseOwn, nil
	}
	if err := a.capacity.connections.Acquire(ctx, 1); err != nil {
		releaseOwn()
		return nil, err
	}
	return func() {
		a.capacity.connections.Release(1)
		releaseOwn()
	}, nil
}

// AdmitLarge reserves memory for a large response, and waits for a slot to build it in. Its errors are fit to show.
func (a *admission) AdmitLarge(bytes int64) error {
	if err := a.acquireLargeSlot(int(bytes)); err != nil {
		return refusalFor(a.caller, err)
	}
	return nil
}

func (a *admission) acquireLargeSlot(bytes int) error {
	if err := a.reserveMemory(bytes); err != nil {
		return err
	}
	select {
	case a.large().slots <- struct{}{}:
		a.largeSlotSince = time.Now()
	case <-time.After(largeSlotTimeout):
		return errBusy
	case <-a.gone:
		return errBusy
	}
	// The caller's requests that were ahead of this one have been charged by now.
	if a.capacity.limiter.isOverLimit(a.buckets) {
		return errRateLimited
	}
	return nil
}

// releaseLargeSlot lets the next large response be built. It does nothing if the request has no such slot.
func (a *admission) releaseLargeSlot() {
	if a.largeSlotSince.IsZero() {
		return
	}
	slots := a.large().slots
	pause := min(time.Since(a.largeSlotSince)-shortLargeResponse, maxPause)
	a.largeSlotSince = time.Time{}
	if a.class == working || pause <= 0 {
		<-slots
	} else {
		time.AfterFunc(pause, func() { <-slots })
	}
}

// reserveMemory raises the memory that the request has reserved to at least this much.
func (a *admission) reserveMemory(bytes int) error {
	if bytes <= a.reservedBytes {
		return nil
	}
	if err := a.large().memory.acquire(a.caller.Network(), bytes-a.reservedBytes); err != nil {
		return err
	}
	a.reservedBytes = bytes
	return nil
}

// releaseMemory frees the memory reserved so far.
func (a *admission) releaseMemory() {
	release := a.detachMemory()
	release()
}

// detachMemory returns a function that frees the memory reserved so far, which the admission then no longer counts.
func (a *admission) detachMemory() (release func()) {
	memory := a.large().memory
	address := a.caller.Network()
	bytes := a.reservedBytes
	a.reservedBytes = 0
	return func() { memory.release(address, bytes) }
}

func (a *admission) large() *largeResponses {
	if a.class == working {
		return &a.capacity.employees
	}
	return &a.capacity.shoppers
}

var _ budget.Share = (*admission)(nil)
