package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"slices"
	"text/tabwriter"
	"time"
)

const (
	// warmUp is enough rounds for PostgreSQL to settle on its plans, which it does after five.
	warmUp = 7
	// target is how many times slower a screen may be in the larger shop.
	target = 1.3
)

// A result has a screen's median time and the size of its response, in each shop.
type result struct {
	name   string
	median [2]time.Duration
	bytes  [2]int
}

func (r result) ratio() float64 { return float64(r.median[1]) / float64(r.median[0]) }

// measure asks the two shops in turn, so that whatever else the machine does slows both alike.
func measure(ctx context.Context, s screen, stores *[2]store) (r result, err error) {
	r.name = s.name()
	var bodies [2][]byte
	for i := range stores {
		if bodies[i], err = stores[i].request(s); err != nil {
			return r, err
		}
	}
	var times [2][]time.Duration
	for round := -warmUp; round < *rounds; round++ {
		for _, i := range []int{round & 1, 1 - round&1} { // each shop goes first every other round
			// A new catalog version keeps the server from using its response cache.
			if _, err := stores[i].App.Pool.Exec(ctx, "UPDATE catalog_edition SET edition = edition + 1"); err != nil {
				return r, err
			}
			began := time.Now()
			response, err := stores[i].post(ctx, s.page, bodies[i])
			if round >= 0 {
				times[i] = append(times[i], time.Since(began))
			}
			if err != nil {
				return r, err
			}
			if !bytes.HasPrefix(response, []byte(`{"data":`)) || bytes.Contains(response, []byte(`"errors":`)) {
				return r, fmt.Errorf("answered %.500s", response)
			}
			r.bytes[i] = len(response)
		}
	}
	for i := range times {
		r.median[i] = slices.Sorted(slices.Values(times[i]))[*rounds/2]
	}
	return r, nil
}

func (s *store) request(of screen) ([]byte, error) {
	var variables map[string]any
	text := os.Expand(of.variables, func(name string) string { return fmt.Sprintf("%q", s.samples[name]) })
	if err := json.Unmarshal([]byte(text), &variables); err != nil {
		return nil, err
	}
	for _, name := range of.required {
		if _, chosen := variables[name]; !chosen {
			variables[name] = s.samples[name]
		}
	}
	return json.Marshal(map[string]any{"query": of.document, "variables": variables})
}

func (s *store) post(ctx context.Context, page string, body []byte) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, s.url, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Authorization", "Bearer "+s.tokens[page])
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	return io.ReadAll(response.Body)
}

// report prints the screens, the one that has slowed most last.
func report(results []result) error {
	if len(results) == 0 {
		return fmt.Errorf("no screen matches %q", *only)
	}
	slices.SortFunc(results, func(a, b result) int { return cmp.Compare(a.ratio(), b.ratio()) })
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	missed := 0
	fmt.Fprintf(table, "screen\tms at %d\tms at %d\tratio\tbytes\n", *small, *large)
	for _, r := range results {
		fmt.Fprintf(table, "%s\t%.2f\t%.2f\t%.2f\t%d, %d\n",
			r.name, r.median[0].Seconds()*1000, r.median[1].Seconds()*1000, r.ratio(), r.bytes[0], r.bytes[1])
		if r.ratio() > target {
			missed++
		}
	}
	fmt.Fprintf(table, "\n%d screens, median ratio %.2f; %d over %.1f\n",
		len(results), results[len(results)/2].ratio(), missed, target)
	return table.Flush()
}
