package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tidwall/gjson"
	"golang.org/x/sync/errgroup"

	"larder/internal/demo/localstack"
	"larder/internal/dev/cluster"
)

const (
	outage = time.Second
	// recovery is how long after Valkey's return a server may still be leaving it alone.
	recovery = 2500 * time.Millisecond
	// One in this many winners cancels a few seconds later.
	cancelEvery = 2

	place = `mutation($in: OrderPlaceInput!) {
		answer: orderPlace(input: $in) { order { orderNo } userErrors { code } }
	}`
	cancel = `mutation($no: String!) { answer: orderCancel(orderNo: $no) { userErrors { code } } }`
)

var client = &http.Client{
	Timeout:   time.Minute,
	Transport: &http.Transport{MaxIdleConnsPerHost: 1024, MaxConnsPerHost: 1024},
}

// An outcome is the result of one attempt.
type outcome struct {
	orderNo, code string
	cancelled     bool
	// served is the server's own time. waited runs from when the attempt was due, through any queue and any retry.
	served, waited time.Duration
	retried        bool
	// inFault says that it was due while something was down, or recovering.
	inFault bool
}

type rush struct {
	*cluster.Cluster
	sale
	servers  [2]*cluster.Process
	outcomes []outcome
	took     time.Duration

	broken atomic.Int32
	wins   atomic.Int64
}

// run sends each attempt when it is due, whether or not the earlier ones have been answered.
func (r *rush) run(ctx context.Context) error {
	running, ctx := errgroup.WithContext(ctx)
	length := time.Duration(*attempts) * time.Second / time.Duration(*rate)
	r.countDown(ctx)

	// The first of each fault strikes while the units are first being sold, and the second halfway.
	strikes := map[int]func(context.Context) error{
		*units / 3:             r.killServer,
		*units * 2 / 3:         r.loseValkey,
		*attempts / 2:          r.killServer,
		*attempts/2 + *rate/10: r.loseValkey,
	}
	for i := 0; i < *attempts && ctx.Err() == nil; i++ {
		due := r.StartsAt.Add(length * time.Duration(i) / time.Duration(*attempts))
		time.Sleep(time.Until(due))
		if strike := strikes[i]; strike != nil && *faults {
			r.broken.Add(1)
			running.Go(func() error {
				defer r.broken.Add(-1)
				return strike(ctx)
			})
		}
		running.Go(func() error { return r.attempt(ctx, i, due, r.StartsAt.Add(length*8/10)) })
	}
	err := running.Wait()
	r.took = time.Since(r.StartsAt)
	return err
}

// countDown has some customers look at the sale before it starts, as they would. That opens the connections.
func (r *rush) countDown(ctx context.Context) {
	var looking sync.WaitGroup
	for i := range 200 {
		looking.Go(func() { _, _, _ = r.post(ctx, i, i, "{ now me { id } flashSales { remaining } }", nil) })
	}
	looking.Wait()
}

func (r *rush) killServer(ctx context.Context) error {
	r.servers[1].Kill()
	if err := cluster.Pause(ctx, outage); err != nil {
		return err
	}
	return r.servers[1].Start(ctx)
}

func (r *rush) loseValkey(ctx context.Context) (err error) {
	if err := cmp.Or(r.Valkey.Stop(), cluster.Pause(ctx, outage)); err != nil {
		return err
	}
	if r.Valkey, err = localstack.StartValkey(ctx, r.Valkey.Port); err != nil {
		return err
	}
	return cluster.Pause(ctx, recovery)
}

// attempt tries to buy a unit. No winner cancels after lastCancel, so the sale has time to sell out again.
func (r *rush) attempt(ctx context.Context, i int, due, lastCancel time.Time) error {
	o := &r.outcomes[i]
	o.inFault = r.broken.Load() > 0
	line := map[string]any{"productId": r.ProductID, "flashSaleId": r.ID, "quantity": 1}
	checkout := map[string]any{"fulfilment": "PICKUP", "lines": []any{line}}
	input := map[string]any{"idempotencyKey": strconv.Itoa(i), "checkout": checkout}
	result, served, retried, err := r.retry(ctx, i, place, map[string]any{"in": input})
	o.orderNo = result.Get("order.orderNo").String()
	o.code = result.Get("userErrors.0.code").String()
	o.served = served
	o.waited = time.Since(due)
	o.retried = retried
	if err != nil {
		return err
	}
	if o.orderNo == "" {
		return nil
	}

	nth := r.wins.Add(1)
	regret := time.Duration(nth*7919%20_000) * time.Millisecond
	o.cancelled = nth%cancelEvery == 0 && time.Now().Add(regret).Before(lastCancel)
	if !o.cancelled {
		return nil
	}
	if err := cluster.Pause(ctx, regret); err != nil {
		return err
	}
	_, _, _, err = r.retry(ctx, i, cancel, map[string]any{"no": o.orderNo})
	return err
}

// retry sends the same request to the other server for as long as it fails, as a client behind a balancer would.
func (r *rush) retry(
	ctx context.Context, i int, query string, variables map[string]any,
) (result gjson.Result, served time.Duration, retried bool, err error) {
	for try := range 20 {
		var body gjson.Result
		body, served, err = r.post(ctx, i, i+try, query, variables)
		if err == nil && body.Get("errors").Exists() {
			err = fmt.Errorf("attempt %d: %s", i, body.Get("errors"))
		}
		if err == nil {
			return body.Get("data.answer"), served, try > 0, nil
		}
	}
	return result, 0, true, err
}

func (r *rush) post(
	ctx context.Context, customer, server int, query string, variables map[string]any,
) (gjson.Result, time.Duration, error) {
	body, err := json.Marshal(map[string]any{"query": query, "variables": variables})
	if err != nil {
		return gjson.Result{}, 0, err
	}
	url := r.servers[server%2].URL + "/graphql"
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(body))
	if err != nil {
		return gjson.Result{}, 0, err
	}
	request.Header.Set("Content-Type", "application/json")
	token := r.customers[customer%len(r.customers)].Token
	request.Header.Set("Authorization", "Bearer "+token)
	request.Header.Set("X-Forwarded-For", cluster.AddressOf(token))
	response, err := client.Do(request)
	if err != nil {
		return gjson.Result{}, 0, err
	}
	defer response.Body.Close()
	if body, err = io.ReadAll(response.Body); err != nil {
		return gjson.Result{}, 0, err
	}
	served, err := time.ParseDuration(strings.TrimPrefix(response.Header.Get("Server-Timing"), "graphql;dur=") + "ms")
	return gjson.ParseBytes(body), served, err
}
