package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"regexp"
	"slices"
	"sync"
	"text/tabwriter"
	"time"

	"github.com/coder/websocket"
	"github.com/prometheus/procfs"
	"github.com/tidwall/gjson"
	"golang.org/x/sync/errgroup"

	"larder/internal/dev/cluster"
)

const (
	atOnce    = 10
	maxMemory = 400e6
	// readAfter is how long a client leaves its answer unread, so that the server holds all ten.
	readAfter = 2 * time.Second
)

// A shape is an expensive request.
type shape struct {
	name string
	// The ten take turns through these.
	requests []request
}

func (s *store) shapes() []shape {
	inProducts := func(selection string) request {
		return request{document: "{ products(first: 100) { nodes { " + selection + "} } }"}
	}
	inLines := func(selection string) request {
		return request{token: s.owner, document: "{ orders(first: 100) { nodes { lines { " + selection + "} } } }"}
	}
	descriptions := aliases(980, "description")
	similar := fmt.Sprintf("{ similarProducts(productId: %q, first: 100) { %s} }", s.products[0], descriptions)
	introspection := "{ __schema { types { fields { " + descriptions + "} } } }"
	reviews := inProducts("reviews(first: 70) { nodes { id authorName createdAt rating images { url } } } " +
		aliases(4, "description"))
	variables := map[string]any{"x": slices.Repeat([]any{map[string]int{"": 0}}, 9990)}
	of := func(name string, requests ...request) shape { return shape{name, requests} }
	return []shape{
		of("980 descriptions of a page", inProducts(descriptions)),
		of("980 descriptions of similar products", request{document: similar}),
		of("980 descriptions in introspection", request{document: introspection}),
		of("190 names of 10,000 lines", inLines(aliases(190, "name"))),
		of("descriptions of 10,000 lines", inLines("product { "+aliases(190, "description")+"}")),
		of("200 pages of reviews", inProducts(aliases(200, "reviews { __typename }"))),
		of("9 full pages of reviews", inProducts(aliases(9, "reviews(first: 9#) { __typename }"))),
		of("variables of 20,000 values", request{document: "{ now }", variables: variables}),
		of("passes: 7.5 MB of descriptions", inProducts(aliases(5, "description"))),
		of("passes: 98,000 ids", inProducts(aliases(980, "id"))),
		of("passes: 190,000 fields of lines", inLines(aliases(18, "id"))),
		of("passes: 7,000 reviews and 6 MB of descriptions", reviews),
		of("passes: five of each of the last two", inLines(aliases(18, "id")), reviews),
	}
}

func (s *store) measureMemory(ctx context.Context, wanted *regexp.Regexp) (tooMuch error) {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "ten at once\tover\tpeak MB\toutcomes")
	for _, shape := range s.shapes() {
		if !wanted.MatchString("memory: " + shape.name) {
			continue
		}
		for _, transport := range []struct {
			name string
			send func(context.Context, request) ([]byte, error)
		}{{"HTTP", s.askSlowly}, {"WebSocket", s.askOnSocket}} {
			peak, outcomes, err := s.peakUnder(ctx, shape.requests, transport.send)
			if err != nil {
				return fmt.Errorf("%s over %s: %w", shape.name, transport.name, err)
			}
			fmt.Fprintf(table, "%s\t%s\t%d\t%v\n", shape.name, transport.name, peak/1e6, outcomes)
			if peak > maxMemory {
				tooMuch = errors.New("the server took more than 400 MB")
			}
		}
	}
	return errors.Join(tooMuch, table.Flush())
}

// peakUnder sends requests from ten addresses at once, to a new server.
func (s *store) peakUnder(
	ctx context.Context, requests []request, send func(context.Context, request) ([]byte, error),
) (uint64, map[string]int, error) {
	if err := s.restart(ctx); err != nil {
		return 0, nil, err
	}
	var sending errgroup.Group
	var mu sync.Mutex
	outcomes := map[string]int{}
	for i := range atOnce {
		own := requests[i%len(requests)]
		own.address = cluster.Address(i)
		own.document += fmt.Sprint(" #", i) // or one cached response could serve all
		sending.Go(func() error {
			response, err := send(ctx, own)
			mu.Lock()
			defer mu.Unlock()
			outcomes[outcomeOf(response)]++
			return err
		})
	}
	if err := sending.Wait(); err != nil {
		return 0, nil, err
	}
	peak, err := s.peakMemory()
	return peak, outcomes, err
}

func (s *store) peakMemory() (uint64, error) {
	proc, err := procfs.NewProc(s.server.PID())
	if err != nil {
		return 0, err
	}
	status, err := proc.NewStatus()
	return status.VmHWM, err
}

func (s *store) askSlowly(ctx context.Context, r request) ([]byte, error) {
	response, err := s.post(ctx, r)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.ContentLength > 1<<20 {
		if err := cluster.Pause(ctx, readAfter); err != nil {
			return nil, err
		}
	}
	return io.ReadAll(response.Body)
}

func (s *store) askOnSocket(ctx context.Context, r request) ([]byte, error) {
	options := &websocket.DialOptions{
		Subprotocols: []string{"graphql-transport-ws"},
		HTTPHeader:   http.Header{"X-Forwarded-For": {r.address}},
	}
	//nolint:bodyclose // the connection takes the body over
	conn, _, err := websocket.Dial(ctx, s.server.URL+"/graphql", options)
	if err != nil {
		return nil, err
	}
	defer func() { _ = conn.CloseNow() }() // the server may have closed it first
	conn.SetReadLimit(-1)
	for _, message := range [][]byte{
		fmt.Appendf(nil, `{"type": "connection_init", "payload": {"Authorization": %q}}`, r.token),
		fmt.Appendf(nil, `{"type": "subscribe", "id": "1", "payload": %s}`, r.body()),
	} {
		if err := conn.Write(ctx, websocket.MessageText, message); err != nil {
			return nil, err
		}
	}
	if err := cluster.Pause(ctx, readAfter); err != nil {
		return nil, err
	}
	for {
		_, message, err := conn.Read(ctx)
		if websocket.CloseStatus(err) == websocket.StatusMessageTooBig {
			return []byte(`{"errors": [{"extensions": {"code": "closed"}}]}`), nil
		}
		if err != nil {
			return nil, err
		}
		payload := gjson.GetBytes(message, "payload")
		if payload.IsArray() {
			return []byte(`{"errors": ` + payload.Raw + "}"), nil
		}
		if payload.Exists() {
			return []byte(payload.Raw), nil
		}
	}
}
