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

// A lane is a kind of work. A caller has separate accounts in each, so that
// whoever has used up their share of browsing can still sign in, order and pay.
type lane int

const (
	browsing lane = iota
	signingIn
	ordering
	// working is all that staff and riders do.
	working
	// transferring is the pages, files and exports.
	transferring
	// parsing is charged for documents and messages, before it is known what they ask for.
	parsing
	// refused is charged a point for each refusal.
	refused
)

var (
	// A mobile carrier puts many people behind one address. Customers are therefore counted
	// one by one, and their address has a larger allowance that many free accounts cannot pass.
	perCustomer    = &allowance{inHand: 100, perSecond: 50, burst: 3000}
	perCustomersAt = &allowance{inHand: 500, perSecond: 1000, burst: 20_000}
	perVisitorsAt  = &allowance{inHand: 200, perSecond: 100, burst: 4000}
	perSignInsAt   = &allowance{inHand: 300, perSecond: 200, burst: 10_000}
	perTransfersAt = &allowance{inHand: 300, perSecond: 500, burst: 10_000}
	perEmployee    = &allowance{inHand: 500, perSecond: 2000, burst: 200_000}
	perRefusalsAt  = &allowance{perSecond: 10, burst: 100}
)

const (
	// Large responses may hold this much memory, from when they turn out large until they are sent.
	largeBytes           = 96 << 20
	largeBytesPerAddress = 48 << 20

	// refusalDelay holds back the refusals of an address that gets many, or it would ask again at once.
	refusalDelay = time.Second
	maxDelayed   = 5000
)

// shares divides a server among its callers.
type shares struct {
	app      *app.App
	accounts accounts

	// Each of these has LARDER_MAX_REQUESTS seats. Those inside already
	// queue for the database, so there is no queue at the door.
	seats map[lane]*seats

	// connections is the part of the pool that all but orders and payments may use.
	connections           *semaphore.Weighted
	connectionsPerAddress int64

	// Staff's large responses do not wait behind shoppers'.
	shoppers, employees largeResponses

	delayed seats
}

type seats struct {
	limit int64
	taken atomic.Int64
}

func (s *seats) take() bool {
	if s.taken.Add(1) > s.limit {
		s.give()
		return false
	}
	return true
}

func (s *seats) give() { s.taken.Add(-1) }

// largeResponses lets only a few be made at once, which leaves processors for everyone else.
type largeResponses struct {
	turns  chan struct{}
	memory *stock
}

func newShares(a *app.App) *shares {
	newSeats := func() *seats { return &seats{limit: int64(a.Settings.MaxRequests)} }
	general, pool := newSeats(), int64(a.Pool.Config().MaxConns)
	shared := max(1, pool-max(1, pool/4))
	s := &shares{
		app:      a,
		accounts: accounts{byKey: map[accountKey]*account{}},
		seats: map[lane]*seats{
			browsing: general, signingIn: general, ordering: newSeats(), working: newSeats(), transferring: newSeats(),
		},
		connections:           semaphore.NewWeighted(shared),
		connectionsPerAddress: max(1, shared/2),
		delayed:               seats{limit: maxDelayed},
	}
	shoppersTurns := min(max(1, runtime.GOMAXPROCS(0)/4), 2)
	s.shoppers = largeResponses{make(chan struct{}, shoppersTurns), s.newStock(largeBytes, largeBytesPerAddress)}
	s.employees = largeResponses{make(chan struct{}, 2), s.newStock(largeBytes, largeBytes)}
	return s
}

// newStock lifts the limit of an address along with the rate limits.
func (s *shares) newStock(total, perAddress int) *stock {
	if !s.app.Settings.RateLimits {
		perAddress = 2 * total
	}
	return &stock{total: total, perAddress: perAddress}
}

// roleOf returns the role of a token that is genuine and has not run out. It does not look up the session.
func (s *shares) roleOf(c graph.Caller) shop.Role {
	if c.Token.Role == "" || !s.app.Now().Before(c.Token.ExpiresAt) {
		return ""
	}
	return c.Token.Role
}

func isEmployee(role shop.Role) bool { return role == shop.Staff || role == shop.Rider }

// accountsOf returns the accounts that a caller's work in a lane counts against. An address's comes last.
func (s *shares) accountsOf(c graph.Caller, in lane) []accountKey {
	if !s.app.Settings.RateLimits {
		return nil
	}
	person := func(limit *allowance) accountKey {
		return accountKey{lane: in, allowance: limit, person: c.Token.UserID}
	}
	address := func(limit *allowance) accountKey { return accountKey{lane: in, allowance: limit, address: c.Network()} }
	switch role := s.roleOf(c); {
	case in == refused:
		return []accountKey{address(perRefusalsAt)}
	case in == transferring:
		return []accountKey{address(perTransfersAt)}
	case in == signingIn:
		return []accountKey{address(perSignInsAt)}
	case isEmployee(role):
		return []accountKey{person(perEmployee)}
	case role == shop.Customer:
		return []accountKey{person(perCustomer), address(perCustomersAt)}
	default:
		return []accountKey{address(perVisitorsAt)}
	}
}

// slowDown counts a refusal, and waits before it is sent if the caller's address has had many.
func (s *shares) slowDown(ctx context.Context, c graph.Caller) {
	keys := s.accountsOf(c, refused)
	if !s.accounts.inDebt(keys) {
		s.accounts.charge(keys, 1)
		return
	}
	if s.delayed.take() {
		defer s.delayed.give()
		select {
		case <-time.After(refusalDelay):
		case <-ctx.Done():
		}
	}
}
