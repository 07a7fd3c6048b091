package server_test

import (
	"encoding/hex"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	otlp "go.opentelemetry.io/proto/otlp/trace/v1"
	"google.golang.org/protobuf/proto"

	"larder/internal/dev/shoptest"
)

// A collector takes traces over OTLP/HTTP.
type collector struct {
	mu    sync.Mutex
	spans []*otlp.Span
	// received is every byte that it was sent.
	received strings.Builder
}

// tracedShop opens a shop that sends its traces to a new collector.
// They have all arrived once the shop's tracer is closed.
func tracedShop(t *testing.T, settings ...shoptest.Settings) (*shoptest.Shop, *collector) {
	t.Helper()
	c := new(collector)
	endpoint := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		var batch otlp.TracesData
		body, err := io.ReadAll(r.Body)
		if err == nil {
			err = proto.Unmarshal(body, &batch)
		}
		if err != nil || r.URL.Path != "/v1/traces" || r.Header.Get("Content-Type") != "application/x-protobuf" {
			t.Errorf("%s %s is not OTLP: %v", r.Method, r.URL, err)
		}
		c.mu.Lock()
		defer c.mu.Unlock()
		c.received.Write(body)
		for _, process := range batch.ResourceSpans {
			for _, scope := range process.ScopeSpans {
				c.spans = append(c.spans, scope.Spans...)
			}
		}
	}))
	t.Cleanup(endpoint.Close)
	return shoptest.New(t, append(settings, shoptest.Settings{"LARDER_OTLP_URL": endpoint.URL})...), c
}

// path returns the names of the spans that lead to this one, from the first of its trace.
func (c *collector) path(span *otlp.Span) string {
	if len(span.ParentSpanId) == 0 {
		return span.Name
	}
	parent := slices.IndexFunc(c.spans, func(s *otlp.Span) bool {
		return slices.Equal(s.TraceId, span.TraceId) && slices.Equal(s.SpanId, span.ParentSpanId)
	})
	if parent < 0 {
		return "(lost) > " + span.Name
	}
	return c.path(c.spans[parent]) + " > " + span.Name
}

// want returns a span that is at the end of a path.
func (c *collector) want(t *testing.T, path string) *otlp.Span {
	t.Helper()
	var others []string
	for _, span := range c.spans {
		if c.path(span) == path {
			return span
		}
		others = append(others, c.path(span))
	}
	slices.Sort(others)
	t.Fatalf("no span at %q among\n%s", path, strings.Join(slices.Compact(others), "\n"))
	return nil
}

func traceID(span *otlp.Span) string { return hex.EncodeToString(span.TraceId) }
