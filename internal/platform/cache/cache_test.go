package cache

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sony/gobreaker/v2"
)

var squares = Kind[int, int]{Key: strconv.Itoa, TTL: time.Hour}

// squaresOf is the source. It has nothing under a negative id.
func squaresOf(ids []int) map[int]int {
	values := map[int]int{}
	for _, id := range ids {
		if id >= 0 {
			values[id] = id * id
		}
	}
	return values
}

// get checks the values of ids, and returns those that came from the source.
func get(t *testing.T, kind Kind[int, int], c *Cache, ids ...int) (loaded []int) {
	t.Helper()
	got, err := kind.Get(t.Context(), c, ids, func(missing []int) (map[int]int, error) {
		loaded = missing
		return squaresOf(missing), nil
	})
	if want := squaresOf(ids); !maps.Equal(got, want) || err != nil {
		t.Errorf("Get = %v, %v; want %v", got, err, want)
	}
	return loaded
}

func wantLoaded(t *testing.T, got []int, want ...int) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("loaded %v, want %v", got, want)
	}
}

func awaitCaching(t *testing.T, c *Cache) {
	t.Helper()
	eventually(t, "cached values are used", func() bool { return get(t, squares, c, 100) == nil })
}

// wantOutage checks that c works without its Valkey, and soon stops asking it.
func wantOutage(t *testing.T, c *Cache) {
	t.Helper()
	var wg sync.WaitGroup
	for range 2 * breakerFailures {
		wg.Go(func() { wantLoaded(t, get(t, squares, c, 100), 100) })
	}
	wg.Wait()
	if c.breaker.State() == gobreaker.StateClosed {
		t.Error("every read still waits for Valkey")
	}
	if c.Drop(t.Context(), "100") == nil {
		t.Error("Drop says that the cached value is gone")
	}
}

func TestOnlyWhatIsMissingIsLoaded(t *testing.T) {
	t.Parallel()
	url := startValkey(t, 0).URL
	c := open(t, url, "a:")

	wantLoaded(t, get(t, squares, c, 0, 1, -1), 0, 1, -1)
	wantLoaded(t, get(t, squares, c, 0, 1, 2, -1), 2, -1)
	wantLoaded(t, get(t, squares, c))
	wantLoaded(t, get(t, squares, open(t, url, "a:"), 1, 2))
	wantLoaded(t, get(t, squares, open(t, url, "b:"), 1, 2), 1, 2)

	must(t, c.Drop(t.Context(), "0", "2", "never kept"))
	wantLoaded(t, get(t, squares, c, 0, 1, 2), 0, 2)
}

func TestCachedValuesExpire(t *testing.T) {
	t.Parallel()
	c := open(t, startValkey(t, 0).URL, "")
	brief := Kind[int, int]{Key: strconv.Itoa, TTL: 50 * time.Millisecond}

	get(t, brief, c, 1)

	eventually(t, "the cached value expires", func() bool { return get(t, brief, c, 1) != nil })
}

func TestCachedValueOfAnotherShapeIsReplaced(t *testing.T) {
	t.Parallel()
	c := open(t, startValkey(t, 0).URL, "")
	words := Kind[int, string]{Key: strconv.Itoa, TTL: time.Hour}
	loadWord := func([]int) (map[int]string, error) { return map[int]string{3: "nine"}, nil }
	_, err := words.Get(t.Context(), c, []int{3}, loadWord)
	must(t, err)

	wantLoaded(t, get(t, squares, c, 3), 3)
	wantLoaded(t, get(t, squares, c, 3))
}

func TestFailuresOfOthersDoNotCountAgainstValkey(t *testing.T) {
	t.Parallel()
	c := open(t, startValkey(t, 0).URL, "")
	ctx, hangUp := context.WithCancel(t.Context())
	hangUp()

	for range breakerFailures {
		_, err := squares.Get(ctx, c, []int{1}, func([]int) (map[int]int, error) { return nil, ctx.Err() })
		if !errors.Is(err, context.Canceled) {
			t.Errorf("Get: %v, want the source's error", err)
		}
	}

	if state := c.breaker.State(); state != gobreaker.StateClosed {
		t.Errorf("the breaker is %v", state)
	}
}

func TestNilCacheHoldsNothing(t *testing.T) {
	t.Parallel()
	var c *Cache
	defer c.Close()

	wantLoaded(t, get(t, squares, c, 1), 1)
	wantLoaded(t, get(t, squares, c, 1), 1)
	must(t, c.Drop(t.Context(), "1"))
}

func TestBadURLIsNotRepeated(t *testing.T) {
	t.Parallel()
	_, err := Open("redis://:hunter2@127.0.0.1:port", "", callTimeout, slog.New(slog.DiscardHandler))
	if err == nil || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("Open: %v, want an error without the password", err)
	}
}

func TestValkeyIsTakenAwayAndBroughtBack(t *testing.T) {
	t.Parallel()
	server := startValkey(t, 0)
	before := openAsIs(t, server.URL, "")
	awaitCaching(t, before)

	must(t, server.Stop())
	during := openAsIs(t, server.URL, "")
	wantOutage(t, before)
	wantOutage(t, during)

	startValkey(t, server.Port)
	awaitCaching(t, before)
	awaitCaching(t, during)
}

func TestValkeyHangsAndResumes(t *testing.T) {
	t.Parallel()
	relay := startRelay(t, startValkey(t, 0))
	before := openAsIs(t, relay.url, "")
	awaitCaching(t, before)

	resume := relay.hang(t)
	during := openAsIs(t, relay.url, "")
	wantOutage(t, before)
	wantOutage(t, during)

	resume()
	before.timeout = time.Minute
	awaitCaching(t, before)
	awaitCaching(t, during)
	// A late response must not be taken for that of a newer command.
	wantLoaded(t, get(t, squares, before, 7, 100), 7)
}
