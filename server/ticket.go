package server

import (
	"context"
	"sync/atomic"
	"time"

	"larder/graph"
	"larder/internal/platform/budget"
)

const (
	// turnTimeout is how long a large response waits for its turn.
	turnTimeout = 10 * time.Second
	// After a shopper's turn that was longer than shortTurn, the next waits for as long
	// again, up to maxRest. So the largest responses take about half of a processor.
	shortTurn = 20 * time.Millisecond
	maxRest   = 500 * time.Millisecond
)

// A ticket is one request's hold on the server. It is the [budget.Share] of its responses.
type ticket struct {
	shares   *shares
	caller   graph.Caller
	lane     lane
	accounts []accountKey
	// gone is closed when the request ends.
	gone <-chan struct{}

	// connected says that the request has had a database connection, and may have changed something.
	connected atomic.Bool

	// Only one response is made at a time, and it calls Large at most once.
	turnBegan time.Time
	heldBytes int
}

// enter takes a seat for a request, which must then leave. The error is errOverShare or errBusy.
func (s *shares) enter(ctx context.Context, in lane) (*ticket, error) {
	caller := graph.CallerOf(ctx)
	t := &ticket{shares: s, caller: caller, lane: in, accounts: s.accountsOf(caller, in), gone: ctx.Done()}
	if !s.accounts.enter(t.accounts) {
		return nil, errOverShare
	}
	if !s.seats[in].take() {
		s.accounts.leave(t.accounts, 0)
		return nil, errBusy
	}
	return t, nil
}

// leave gives up the seat, and charges what the request cost besides its first point.
func (t *ticket) leave(points int64) {
	t.shares.seats[t.lane].give()
	t.shares.accounts.leave(t.accounts, points)
}

// AcquireConnection keeps one address from filling the queue for the pool, and everyone from the part that orders need.
func (t *ticket) AcquireConnection(ctx context.Context) (release func(), err error) {
	s, releaseOwn := t.shares, func() {}
	if len(t.accounts) > 0 && t.lane != working {
		own := s.accounts.connections(t.accounts[len(t.accounts)-1], s.connectionsPerAddress)
		if err := own.Acquire(ctx, 1); err != nil {
			return nil, err
		}
		releaseOwn = func() { own.Release(1) }
		// Of many that came at once, those at the back find that the first have used up the share.
		if !t.connected.Swap(true) && s.accounts.inDebt(t.accounts) {
			releaseOwn()
			return nil, refusalFor(t.caller, errOverShare)
		}
	}
	if t.lane == ordering {
		return releaseOwn, nil
	}
	if err := s.connections.Acquire(ctx, 1); err != nil {
		releaseOwn()
		return nil, err
	}
	return func() {
		s.connections.Release(1)
		releaseOwn()
	}, nil
}

// AdmitLarge waits for a turn, if there is memory to wait in. Its errors are fit to show.
func (t *ticket) AdmitLarge(bytes int64) error {
	if err := t.takeTurn(int(bytes)); err != nil {
		return refusalFor(t.caller, err)
	}
	return nil
}

func (t *ticket) takeTurn(bytes int) error {
	if err := t.hold(bytes); err != nil {
		return err
	}
	select {
	case t.large().turns <- struct{}{}:
		t.turnBegan = time.Now()
	case <-time.After(turnTimeout):
		return errBusy
	case <-t.gone:
		return errBusy
	}
	// The caller's requests that were ahead of this one have been charged by now.
	if t.shares.accounts.inDebt(t.accounts) {
		return errOverShare
	}
	return nil
}

// endTurn lets the next large response go on.
func (t *ticket) endTurn() {
	if t.turnBegan.IsZero() {
		return
	}
	turns, rest := t.large().turns, min(time.Since(t.turnBegan)-shortTurn, maxRest)
	t.turnBegan = time.Time{}
	if t.lane == working || rest <= 0 {
		<-turns
	} else {
		time.AfterFunc(rest, func() { <-turns })
	}
}

// hold makes the memory that the request has reserved at least this much.
func (t *ticket) hold(bytes int) error {
	if bytes <= t.heldBytes {
		return nil
	}
	if err := t.large().memory.take(t.caller.Network(), bytes-t.heldBytes); err != nil {
		return err
	}
	t.heldBytes = bytes
	return nil
}

// handOver returns the function that frees the memory held so far, which the ticket then forgets.
func (t *ticket) handOver() (free func()) {
	memory, address, bytes := t.large().memory, t.caller.Network(), t.heldBytes
	t.heldBytes = 0
	return func() { memory.give(address, bytes) }
}

func (t *ticket) large() *largeResponses {
	if t.lane == working {
		return &t.shares.employees
	}
	return &t.shares.shoppers
}

var _ budget.Share = (*ticket)(nil)
