package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"text/tabwriter"
	"time"

	"larder/internal/dev/cluster"
)

const (
	connections = 2100
	// greedyAddress is that of the caller with many connections, and of every other customer who orders.
	greedyAddress = "198.19.0.1"
	orderPause    = 20 * time.Millisecond
)

// A neighbour does one thing again and again, on each of its connections, while checkout is timed.
type neighbour struct {
	name        string
	connections int
	// act returns what came of it.
	act func(ctx context.Context, connection int) (outcome string)
}

func (s *store) neighbours() []neighbour {
	var serial atomic.Int64
	// asking makes each request new, so that no cached response serves it.
	asking := func(as func(connection int) request, selection string) func(context.Context, int) string {
		return func(ctx context.Context, connection int) string {
			r := as(connection)
			r.document = "query($max: Fen) { products(first: 100, filter: {maxPrice: $max}) { nodes { " + selection + "} } }"
			r.variables = map[string]any{"max": 1000 + serial.Add(1)}
			response, err := s.ask(ctx, r)
			if err != nil {
				return "no answer"
			}
			return outcomeOf(response)
		}
	}
	oneVisitor := func(int) request { return request{address: greedyAddress} }
	freeAccounts := func(i int) request { return request{address: greedyAddress, token: s.customers[i%page].Token} }
	fiveVisitors := func(i int) request { return request{address: cluster.Address(customers + i)} }
	return []neighbour{
		{"nobody", 0, nil},
		{"2,100 connections of one visitor", connections, asking(oneVisitor, "name available")},
		{"2,100 connections of 100 accounts at one address", connections, asking(freeAccounts, "name available")},
		{"2,100 slow bodies from one address", connections, s.stall},
		{"five visitors who ask for too much", 5, asking(fiveVisitors, aliases(980, "description"))},
		{"five visitors who ask for 98,000 fields", 5, asking(fiveVisitors, aliases(980, "id"))},
		{"five visitors who ask for 7.5 MB", 5, asking(fiveVisitors, aliases(5, "description"))},
	}
}

// stall sends half a request, waits to be hung up on, and rests for a second.
func (s *store) stall(ctx context.Context, _ int) string {
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", strings.TrimPrefix(s.server.URL, "http://"))
	if err != nil {
		return "no answer"
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })() // which ends the reading
	fmt.Fprintf(conn, "POST /graphql HTTP/1.1\r\nHost: shop\r\nX-Forwarded-For: %s\r\nContent-Length: 100\r\n\r\n{",
		greedyAddress)
	_, _ = io.Copy(io.Discard, conn)    // however it ends
	_ = cluster.Pause(ctx, time.Second) // the caller looks at ctx
	return "hung up on"
}

func (s *store) measureCheckout(ctx context.Context, wanted *regexp.Regexp) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "checkout beside\torders\tp50 ms\tp90 ms\tp99 ms\tpeak MB\twhat they got")
	ordered := 0
	for _, n := range s.neighbours() {
		if !wanted.MatchString("checkout: " + n.name) {
			continue
		}
		if err := s.restart(ctx); err != nil {
			return err
		}
		stop := n.start(ctx)
		waits, err := s.timeOrders(ctx, &ordered)
		outcomes := stop()
		if err != nil {
			return errors.Join(fmt.Errorf("beside %s: %w", n.name, err), table.Flush())
		}
		peak, err := s.peakMemory()
		if err != nil {
			return err
		}
		percentile := func(p int) float64 { return waits[len(waits)*p/100].Seconds() * 1000 }
		fmt.Fprintf(table, "%s\t%d\t%.1f\t%.1f\t%.1f\t%d\t%v\n",
			n.name, len(waits), percentile(50), percentile(90), percentile(99), peak/1e6, outcomes)
	}
	return table.Flush()
}

// start returns the function that stops the neighbour, and counts its outcomes.
func (n neighbour) start(ctx context.Context) (stop func() map[string]int) {
	ctx, cancel := context.WithCancel(ctx)
	var acting sync.WaitGroup
	var mu sync.Mutex
	outcomes := map[string]int{}
	for i := range n.connections {
		acting.Go(func() {
			for outcome := n.act(ctx, i); ctx.Err() == nil; outcome = n.act(ctx, i) {
				mu.Lock()
				outcomes[outcome]++
				mu.Unlock()
			}
		})
	}
	return func() map[string]int {
		cancel()
		acting.Wait()
		return outcomes
	}
}

// timeOrders places one order after another, each by the next customer, and returns their times in order of size.
func (s *store) timeOrders(ctx context.Context, ordered *int) (waits []time.Duration, _ error) {
	buyers := s.customers[page:]
	for end := time.Now().Add(*length); time.Now().Before(end); *ordered++ {
		by := buyers[*ordered%len(buyers)]
		began := time.Now()
		address := []string{cluster.AddressOf(by.Token), greedyAddress}[*ordered%2]
		if err := s.order(ctx, by, address, s.products[*ordered%page]); err != nil {
			return nil, err
		}
		waits = append(waits, time.Since(began))
		if err := cluster.Pause(ctx, orderPause); err != nil {
			return nil, err
		}
	}
	slices.Sort(waits)
	return waits, nil
}
