package server

import (
	"context"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"larder/graph"
	"larder/internal/platform/budget"
	"larder/internal/shop"
)

const (
	// parseTimePerCostUnit is the processor time of about one simple request.
	parseTimePerCostUnit = 250 * time.Microsecond
	// A response of up to smallResponse bytes reserves no memory while it is sent.
	smallResponse = 256 << 10

	// A subscription keeps its goroutines and its parsed document for as long as it runs.
	subscriptionBytes  = 16 << 10
	parsedBytesPerByte = 64
	// Customers' subscriptions may hold this much memory.
	subscriptionsBytes           = 256 << 20
	subscriptionsBytesPerAddress = 64 << 20
)

// classOfField lists the root fields that do not count as browsing. An operation that mixes classes does.
var classOfField = map[string]requestClass{
	"checkout": ordering, "orderPlace": ordering, "paymentStart": ordering, "paymentCheck": ordering,
	"customerLogin": signingIn, "staffLogin": signingIn, "sessionRefresh": signingIn,
}

// A limitedExecutor runs each operation within its caller's limits, over HTTP and WebSockets alike.
type limitedExecutor struct {
	graphql.GraphExecutor
	server *Server
	// copies is how many times the transport copies a response to send it.
	copies int
}

// CreateOperationContext charges for the time spent parsing and validating. A cached document takes none.
func (e limitedExecutor) CreateOperationContext(
	ctx context.Context, params *graphql.RawParams,
) (*graphql.OperationContext, gqlerror.List) {
	capacity := e.server.capacity
	caller := graph.CallerOf(ctx)
	keys := capacity.bucketsOf(caller, parsing)
	started := time.Now()
	if capacity.limiter.isOverLimit(keys) {
		capacity.slowDown(ctx, caller)
		unparsed := &graphql.OperationContext{Stats: graphql.Stats{OperationStart: time.Now()}}
		return unparsed, gqlerror.List{refusalFor(caller, errRateLimited)}
	}
	op, errs := e.GraphExecutor.CreateOperationContext(ctx, params)
	op.Extensions = nil // nothing reads them from here on, and a subscription would keep them
	// On a busy machine time also passes in waiting for a processor, for which a short document is not to blame.
	cost := min(int64(time.Since(started)/parseTimePerCostUnit), int64(len(params.Query))/4)
	if errs != nil {
		cost++ // it will never be charged as an operation
	}
	if cost > 0 {
		capacity.limiter.charge(keys, cost)
	}
	return op, errs
}

// DispatchOperation admits an operation, and gives each of its responses a budget.
func (e limitedExecutor) DispatchOperation(
	ctx context.Context, op *graphql.OperationContext,
) (graphql.ResponseHandler, context.Context) {
	capacity := e.server.capacity
	caller := graph.CallerOf(ctx)
	class := classOf(capacity.roleOf(caller), op.Operation)
	admitted, err := capacity.admit(ctx, class)
	if err == nil && op.Operation.Operation == ast.Subscription {
		admitted.leave(0) // it mostly waits, and needs no request slot for that
		err = e.reserveSubscription(ctx, admitted, op)
	}
	if err != nil {
		capacity.slowDown(ctx, caller)
		return graphql.OneShot(refusedResponse(caller, err)), ctx
	}
	if op.Operation.Operation == ast.Subscription {
		return e.subscribe(ctx, admitted, op)
	}

	var cost int64
	defer admitted.releaseLargeSlot() // after the charge, which the next in line must see
	defer func() { admitted.leave(cost) }()
	respond, ctx := e.GraphExecutor.DispatchOperation(ctx, op)
	response, cost := e.respond(ctx, admitted, respond)
	return graphql.OneShot(response), ctx
}

// reserveSubscription reserves a subscription's memory until ctx ends. Staff and riders reserve none.
func (e limitedExecutor) reserveSubscription(
	ctx context.Context, admitted *admission, op *graphql.OperationContext,
) error {
	if admitted.class == working {
		return nil
	}
	memory := e.server.subscriptions
	address := admitted.caller.Network()
	bytes := subscriptionBytes + parsedBytesPerByte*len(op.RawQuery)
	if err := memory.acquire(address, bytes); err != nil {
		return err
	}
	context.AfterFunc(ctx, func() { memory.release(address, bytes) })
	return nil
}

// subscribe charges each event as a request. One that is too large ends the
// subscription, and with it the executor's buffer, which never shrinks.
func (e limitedExecutor) subscribe(
	ctx context.Context, admitted *admission, op *graphql.OperationContext,
) (graphql.ResponseHandler, context.Context) {
	respond, ctx := e.GraphExecutor.DispatchOperation(ctx, op)
	ended := false
	largest := 0
	return func(ctx context.Context) *graphql.Response {
		if ended {
			return nil
		}
		defer admitted.releaseLargeSlot()
		ctx, spent := budget.With(ctx, admitted)
		response := respond(ctx)
		admitted.capacity.limiter.charge(admitted.buckets, 1+spent.Cost())
		admitted.releaseMemory()
		ended = spent.Err() != nil
		if size := e.memoryFor(response); size > largest {
			err := admitted.reserveMemory(size - largest)
			context.AfterFunc(ctx, admitted.detachMemory())
			largest = size
			if err != nil {
				ended = true
				return refusedResponse(admitted.caller, err)
			}
		}
		return response
	}, ctx
}

// respond makes the one response of a query or mutation, and returns its cost too.
func (e limitedExecutor) respond(
	ctx context.Context, admitted *admission, next graphql.ResponseHandler,
) (*graphql.Response, int64) {
	// A client that reads slowly keeps its response in memory until the request ends.
	defer func() {
		if admitted.reservedBytes > 0 {
			context.AfterFunc(ctx, admitted.detachMemory())
		}
	}()
	budgeted, spent := budget.With(ctx, admitted)
	response := next(budgeted)
	if err := admitted.reserveMemory(e.memoryFor(response)); err != nil {
		response = refusedResponse(admitted.caller, err)
	}
	return response, spent.Cost()
}

// memoryFor returns what a response takes while it is sent, or 0 if that is too little to count.
func (e limitedExecutor) memoryFor(response *graphql.Response) int {
	if response == nil || len(response.Data) <= smallResponse {
		return 0
	}
	return cap(response.Data) + e.copies*len(response.Data)
}

func refusedResponse(c graph.Caller, err error) *graphql.Response {
	return &graphql.Response{Errors: gqlerror.List{refusalFor(c, err)}}
}

// classOf returns an operation's request class, from the caller's role and the root fields.
func classOf(role shop.Role, op *ast.OperationDefinition) requestClass {
	if isEmployee(role) {
		return working
	}
	found := browsing
	for _, selection := range op.SelectionSet {
		field, ok := selection.(*ast.Field)
		if !ok {
			return browsing
		}
		if field.Name == "__typename" { // some clients add it everywhere
			continue
		}
		class := classOfField[field.Name]
		mixed := found != browsing && class != found
		if class == browsing || mixed {
			return browsing
		}
		found = class
	}
	if found == ordering && role != shop.Customer {
		return browsing
	}
	return found
}
