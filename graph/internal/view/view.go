// Package view turns the shop's rows into the API's types, as one caller may
// see them, and loads what those types refer to.
//
// A [View] lasts for one response, one subscription event or one mutation
// field. Converting a row notes its keys; the first field that needs something
// for one key loads it for all that have been noted. So a page costs the same
// number of statements whatever its size, and nothing waits on a timer.
package view

import (
	"context"
	"net/netip"
	"sync"
	"time"

	"github.com/google/uuid"

	"larder/graph/model"
	"larder/internal/app"
	"larder/internal/platform/budget"
	"larder/internal/shop"
	"larder/internal/shop/auth"
	"larder/internal/shop/catalog"
)

// A Caller is what the transport knows about whoever sent a request.
type Caller struct {
	// Bearer is the access token as it came; empty if none did.
	Bearer string
	// Token is what Bearer says; the zero value unless it is genuine.
	Token auth.Token

	Address string
	English bool
}

// Network returns what limits by address count against. Whoever has one IPv6 address has its whole /64.
func (c Caller) Network() string {
	if address, _ := netip.ParseAddr(c.Address); address.Is6() {
		return netip.PrefixFrom(address, 64).Masked().String()
	}
	return c.Address
}

// A View is the state of one response.
type View struct {
	Caller
	app    *app.App
	budget *budget.Budget
	// edition, if not nil, stands in for the caller: the response is for all who have it.
	edition *catalog.Version

	authenticate sync.Once
	actor        shop.Actor
	actorErr     error

	loaders sync.Map

	orders, claims, products, batches, people, coupons, templates keys[uuid.UUID]

	rewards, redemptions keys[uuid.UUID]

	reviews   keys[uuid.UUID]
	batchNos  keys[string]
	days      keys[time.Time]
	suppliers keys[uuid.UUID]

	auditEntries keys[*model.AuditEntry]
}

type contextKey struct{}

// With returns a context with a new view for the caller.
func With(ctx context.Context, a *app.App, c Caller) context.Context {
	return context.WithValue(ctx, contextKey{}, &View{Caller: c, app: a, budget: budget.Of(ctx)})
}

// WithCatalogVersion returns a context with a new view for nobody in particular.
func WithCatalogVersion(ctx context.Context, a *app.App, e catalog.Version) context.Context {
	return context.WithValue(ctx, contextKey{}, &View{app: a, budget: budget.Of(ctx), edition: &e})
}

// Of returns the view of a resolver's context.
func Of(ctx context.Context) *View { return ctx.Value(contextKey{}).(*View) }

// Actor checks the caller's session, once for each view. Without a live one the error is [auth.ErrBadToken].
func (v *View) Actor(ctx context.Context) (shop.Actor, error) {
	v.authenticate.Do(func() {
		v.actor, v.actorErr = v.app.Auth.Authenticate(ctx, v.Token)
		v.actor.Address = v.Address
	})
	return v.actor, v.actorErr
}

// By returns the actor of a field that @auth has let through.
func (v *View) By() shop.Actor { return v.actor }

// IsStaff reports whether a public field may show what only staff see. A
// customer's token costs no look-up, and one that fails counts as none.
func (v *View) IsStaff(ctx context.Context) bool {
	if v.Token.Role != shop.Staff {
		return false
	}
	_, err := v.Actor(ctx)
	return err == nil
}

// needsFresh reports whether a copy from the cache will not do: for staff, and for a response that will itself be kept.
func (v *View) needsFresh(ctx context.Context) bool { return v.edition != nil || v.IsStaff(ctx) }
