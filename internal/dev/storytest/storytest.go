// Package storytest runs the playground's story against a shop, as a reader would.
package storytest

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"
	"github.com/vektah/gqlparser/v2/ast"

	"larder/web"
)

const stepTimeout = 30 * time.Second

// A Reader goes through the story at one shop.
type Reader struct {
	// URL is the shop's, without a path.
	URL string
	// Confirm plays the customer who confirms the payment with this package.
	Confirm func(pkg string)
	// CatchUp, if not nil, runs before each step, for a worker that the test drives.
	CatchUp func()
}

// A Memory is what the steps have remembered, by name.
type Memory map[string]any

// Run takes every step, and ends the test at the first that fails. It also
// requires that the story ends as it is told: pork belly, delivered, traced and partly refunded.
func (r Reader) Run(t testing.TB) Memory {
	t.Helper()
	memory := Memory{}
	results := map[string]gjson.Result{}
	for _, step := range web.Story() {
		if r.CatchUp != nil {
			r.CatchUp()
		}
		data := r.take(t, step, memory)
		for name, path := range step.Remember {
			memory[name] = data.Get(path).Value()
		}
		if step.Confirm != "" {
			r.Confirm(data.Get(step.Confirm).String())
		}
		results[step.Name] = data
	}

	product := results["16-trace"].Get("trace.product.name").String()
	end := results["20-watch-order"].Get("orderChanged")
	packFen := results["02-find-pork-belly"].Get("products.nodes.0.price").Int()
	delivered := end.Get("status").String() == "DELIVERED"
	refunded := packFen != 0 && end.Get("refunded").Int() == packFen
	if !strings.Contains(product, "五花肉") || !delivered || !refunded {
		t.Fatalf("the story traced %q and ended with %s; want pork belly, delivered, and %d fen back",
			product, end, packFen)
	}
	return memory
}

// take returns a step's data, asking again for as long as the step says that the worker may lag.
func (r Reader) take(t testing.TB, step web.Step, memory Memory) gjson.Result {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), stepTimeout)
	defer cancel()
	request := Request{Query: step.Query, Variables: map[string]any{}}
	request.Token, _ = memory[step.Token].(string)
	for _, name := range step.Variables {
		request.Variables[name] = memory[name]
	}
	send := request.Post
	if step.Operation == ast.Subscription {
		send = request.FirstEvent
	}

	poll := time.NewTicker(20 * time.Millisecond)
	defer poll.Stop()
	for {
		response, err := send(ctx, r.URL)
		data := response.Get("data")
		failed := err != nil || !data.IsObject() || response.Get("errors").Exists()
		refused := data.Get("*.userErrors.0").Exists() || data.Get("*.problems.0").Exists()
		if failed || refused {
			t.Fatalf("%s gave %s, error %v", step.Name, response, err)
		}
		if isComplete(step, data) {
			return data
		}
		if len(step.Until) == 0 {
			t.Fatalf("%s gave %s, which lacks one of %v", step.Name, response, step.Remember)
		}
		select {
		case <-poll.C:
		case <-ctx.Done():
			t.Fatalf("%s still gives %s, want %v", step.Name, response, step.Until)
		}
	}
}

func isComplete(step web.Step, data gjson.Result) bool {
	for path, want := range step.Until {
		if data.Get(path).String() != want {
			return false
		}
	}
	for _, path := range step.Remember {
		if data.Get(path).Value() == nil {
			return false
		}
	}
	return true
}
