// Package graph serves the GraphQL API. Resolvers translate and delegate: a
// read goes through a view to sqlc, a write to an owning package or a flow. What applies
// to every field (access, refusals, limits, errors) is in the other files here.
package graph

import (
	"context"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/handler"
	"github.com/99designs/gqlgen/graphql/handler/extension"
	"github.com/vektah/gqlparser/v2/ast"

	"larder/graph/internal/exec"
	"larder/graph/internal/view"
	"larder/graph/model"
	"larder/internal/app"
	"larder/internal/platform/pg"
)

const operationTimeout = 30 * time.Second

// A Resolver is what every resolver works with.
type Resolver struct {
	app   *app.App
	shelf *view.Shelf
	// orders is notified of each change to an order, from any server.
	orders *pg.Listener
	// access is notified of each person who may have lost a session or a permission.
	access *pg.Listener
}

// A Caller is what the transport knows about whoever sent a request.
type Caller = view.Caller

type callerKey struct{}

// WithCaller returns the context in which the transport hands over a request.
func WithCaller(ctx context.Context, c Caller) context.Context {
	return context.WithValue(ctx, callerKey{}, c)
}

// CallerOf returns what [WithCaller] was given.
func CallerOf(ctx context.Context) Caller {
	c, _ := ctx.Value(callerKey{}).(Caller)
	return c
}

// Schema returns the API's schema.
func Schema() *ast.Schema { return exec.NewExecutableSchema(exec.Config{}).Schema() }

// New returns the API, without transports. It fails if a root field does not declare who may call it.
func New(a *app.App, orders, access *pg.Listener) (*handler.Server, error) {
	r := &Resolver{app: a, shelf: view.NewShelf(), orders: orders, access: access}
	schema := exec.NewExecutableSchema(exec.Config{
		Resolvers:  r,
		Directives: exec.DirectiveRoot{Public: public, Auth: authorise, RateLimit: r.rateLimit, FlashGate: r.flashGate},
	})
	if err := CheckAccess(schema.Schema()); err != nil {
		return nil, err
	}

	api := handler.New(schema)
	cacheDocuments(api)
	api.SetValidationRulesFn(validationRules)
	api.SetErrorPresenter(r.presentWithinBudget)
	// A WebSocket sends this error as it is.
	api.SetRecoverFunc(func(ctx context.Context, cause any) error { return r.present(ctx, panicError(cause)) })
	api.Use(limits{introspection: a.Settings.Introspection})
	api.Use(observer{a.Log})
	api.Use(extension.Introspection{})
	api.AroundFields(countField)
	api.AroundOperations(r.requireClock)
	useReplica(api, a.Database.Replica)
	api.AroundOperations(r.startOperation)
	api.AroundResponses(r.respondWith(newResponseCache(a, r.shelf)))
	api.AroundRootFields(r.startRootField)
	return api, nil
}

// A view remembers what it has loaded, so the three functions below start a new one wherever the shop may have
// changed: for each subscription, each response, and each field of a mutation.

// startOperation gives an operation what the executor needs, such as the time zone in which instants are written.
func (r *Resolver) startOperation(ctx context.Context, next graphql.OperationHandler) graphql.ResponseHandler {
	ctx = model.WithZone(ctx, r.app.Zone)
	ctx = exec.WithParsedArguments(ctx)
	if isOperation(ctx, ast.Subscription) {
		return reportFailure(r.withView(ctx), next)
	}
	return once(next(ctx))
}

// respondWith returns the middleware that makes each response, within its time and budget, or takes it from the cache.
func (r *Resolver) respondWith(cache *responseCache) graphql.ResponseMiddleware {
	return func(ctx context.Context, next graphql.ResponseHandler) *graphql.Response {
		if !isOperation(ctx, ast.Subscription) {
			var cancel context.CancelFunc
			ctx, cancel = context.WithTimeout(ctx, operationTimeout)
			defer cancel()
		}
		next = withinBudget(next)
		if response := cache.respond(ctx, next); response != nil {
			return response
		}
		return next(r.withView(ctx))
	}
}

// startRootField lets each field of a mutation see what the one before it changed.
func (r *Resolver) startRootField(ctx context.Context, next graphql.RootResolver) graphql.Marshaler {
	if isOperation(ctx, ast.Mutation) {
		ctx = r.withView(ctx)
	}
	return next(ctx)
}

// once ends an operation after its first response. A WebSocket asks until it
// gets none, and a cached response would be sent for ever.
func once(respond graphql.ResponseHandler) graphql.ResponseHandler {
	done := false
	return func(ctx context.Context) *graphql.Response {
		if done {
			return nil
		}
		done = true
		return respond(ctx)
	}
}

func (r *Resolver) withView(ctx context.Context) context.Context {
	return view.With(ctx, r.app, r.shelf, CallerOf(ctx))
}

// isOperation reports whether the context is that of a query, a mutation or a subscription, as kind says.
func isOperation(ctx context.Context, kind ast.Operation) bool {
	if !graphql.HasOperationContext(ctx) {
		return false
	}
	operation := graphql.GetOperationContext(ctx).Operation
	return operation != nil && operation.Operation == kind
}
