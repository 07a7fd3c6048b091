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
	// parseTimePerPoint is the processor time of about one simple request.
	parseTimePerPoint = 250 * time.Microsecond
	// An answer of up to smallAnswer bytes reserves no memory while it is sent.
	smallAnswer = 256 << 10

	// A subscription keeps its goroutines and its parsed document for as long as it runs.
	subscriptionBytes  = 16 << 10
	parsedBytesPerByte = 64
	// Customers' subscriptions may hold this much memory.
	subscriptionsBytes           = 256 << 20
	subscriptionsBytesPerAddress = 64 << 20
)

// laneOfField lists the root fields that are not browsing. An operation that mixes lanes is.
var laneOfField = map[string]lane{
	"checkout": ordering, "orderPlace": ordering, "paymentStart": ordering, "paymentCheck": ordering,
	"customerLogin": signingIn, "staffLogin": signingIn, "sessionRefresh": signingIn,
}

// A sharedExecutor runs each operation within its caller's share, over HTTP and WebSockets alike.
type sharedExecutor struct {
	graphql.GraphExecutor
	server *Server
	// copies is how often the transport copies an answer to send it.
	copies int
}

// CreateOperationContext charges for parsing and validating, which a document that is kept does not need.
func (e sharedExecutor) CreateOperationContext(ctx context.Context, params *graphql.RawParams) (*graphql.OperationContext, gqlerror.List) {
	s, caller := e.server.shares, graph.CallerOf(ctx)
	keys, started := s.accountsOf(caller, parsing), time.Now()
	if s.accounts.inDebt(keys) {
		s.slowDown(ctx, caller)
		unparsed := &graphql.OperationContext{Stats: graphql.Stats{OperationStart: time.Now()}}
		return unparsed, gqlerror.List{refusalFor(caller, errOverShare)}
	}
	op, errs := e.GraphExecutor.CreateOperationContext(ctx, params)
	op.Extensions = nil // nothing reads them from here on, and a subscription would keep them
	// On a busy machine time also passes in waiting for a processor, for which a short document is not to blame.
	points := min(int64(time.Since(started)/parseTimePerPoint), int64(len(params.Query))/4)
	if errs != nil {
		points++ // it will never be charged as an operation
	}
	if points > 0 {
		s.accounts.charge(keys, points)
	}
	return op, errs
}

// DispatchOperation takes a seat, and gives each response a budget.
func (e sharedExecutor) DispatchOperation(ctx context.Context, op *graphql.OperationContext) (graphql.ResponseHandler, context.Context) {
	s, caller := e.server.shares, graph.CallerOf(ctx)
	t, err := s.enter(ctx, laneOf(s.roleOf(caller), op.Operation))
	if err == nil && op.Operation.Operation == ast.Subscription {
		t.leave(0) // it mostly waits, and needs no seat for that
		err = e.reserveSubscription(ctx, t, op)
	}
	if err != nil {
		s.slowDown(ctx, caller)
		return graphql.OneShot(refusedResponse(caller, err)), ctx
	}
	if op.Operation.Operation == ast.Subscription {
		return e.subscribe(ctx, t, op)
	}

	var points int64
	defer t.endTurn() // after the charge, which the next in line must see
	defer func() { t.leave(points) }()
	respond, ctx := e.GraphExecutor.DispatchOperation(ctx, op)
	response, points := e.respond(ctx, t, respond)
	return graphql.OneShot(response), ctx
}

func (e sharedExecutor) reserveSubscription(ctx context.Context, t *ticket, op *graphql.OperationContext) error {
	if t.lane == working {
		return nil
	}
	memory, address := e.server.subscriptions, t.caller.Network()
	bytes := subscriptionBytes + parsedBytesPerByte*len(op.RawQuery)
	if err := memory.take(address, bytes); err != nil {
		return err
	}
	context.AfterFunc(ctx, func() { memory.give(address, bytes) })
	return nil
}

// subscribe charges each event as a request. One that is too large ends the
// subscription, and with it the executor's buffer, which never shrinks.
func (e sharedExecutor) subscribe(ctx context.Context, t *ticket, op *graphql.OperationContext) (graphql.ResponseHandler, context.Context) {
	respond, ctx := e.GraphExecutor.DispatchOperation(ctx, op)
	ended, largest := false, 0
	return func(ctx context.Context) *graphql.Response {
		if ended {
			return nil
		}
		defer t.endTurn()
		ctx, spent := budget.With(ctx, t)
		response := respond(ctx)
		t.shares.accounts.charge(t.accounts, 1+spent.Cost())
		t.handOver()()
		ended = spent.Err() != nil
		if size := e.memoryFor(response); size > largest {
			err := t.hold(size - largest)
			context.AfterFunc(ctx, t.handOver())
			if largest = size; err != nil {
				ended = true
				return refusedResponse(t.caller, err)
			}
		}
		return response
	}, ctx
}

// respond makes the one response of a query or mutation, and returns its cost too.
func (e sharedExecutor) respond(ctx context.Context, t *ticket, next graphql.ResponseHandler) (*graphql.Response, int64) {
	// A client that reads slowly keeps its answer in memory until the request ends.
	defer func() {
		if t.heldBytes > 0 {
			context.AfterFunc(ctx, t.handOver())
		}
	}()
	budgeted, spent := budget.With(ctx, t)
	response := next(budgeted)
	if err := t.hold(e.memoryFor(response)); err != nil {
		response = refusedResponse(t.caller, err)
	}
	return response, spent.Cost()
}

// memoryFor returns what a response takes while it is sent, or 0 if that is too little to count.
func (e sharedExecutor) memoryFor(response *graphql.Response) int {
	if response == nil || len(response.Data) <= smallAnswer {
		return 0
	}
	return cap(response.Data) + e.copies*len(response.Data)
}

func refusedResponse(c graph.Caller, err error) *graphql.Response {
	return &graphql.Response{Errors: gqlerror.List{refusalFor(c, err)}}
}

func laneOf(role shop.Role, op *ast.OperationDefinition) lane {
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
		in := laneOfField[field.Name]
		if in == browsing || found != browsing && in != found {
			return browsing
		}
		found = in
	}
	if found == ordering && role != shop.Customer {
		return browsing
	}
	return found
}
