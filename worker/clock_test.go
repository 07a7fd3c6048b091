package worker_test

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"

	"larder/internal/app"
	"larder/internal/dev/shoptest"
	"larder/internal/ops/backup"
	"larder/internal/platform/pg"
	"larder/internal/shop/outbox"
	"larder/server"
	"larder/worker"
)

// skewed returns a way to open the shop on the real clock, as production does,
// and a way to set the clock that PostgreSQL shows it.
func skewed(t *testing.T, shop *shoptest.Shop) (open func() (*app.App, error), setSkew func(time.Duration)) {
	t.Helper()
	shop.Exec(`CREATE SCHEMA skewed; CREATE TABLE skewed.skew AS SELECT interval '0' AS ahead;
		CREATE FUNCTION skewed.clock_timestamp() RETURNS timestamptz LANGUAGE sql
		AS 'SELECT pg_catalog.clock_timestamp() + ahead FROM skewed.skew'`)
	settings := shop.App.Settings
	address, err := url.Parse(settings.DatabaseURL)
	shop.Must(err)
	query := address.Query()
	query.Set("search_path", "public,skewed,pg_catalog")
	address.RawQuery = query.Encode()
	settings.DatabaseURL = address.String()

	open = func() (*app.App, error) {
		return app.Open(t.Context(), settings, app.Options{Log: slog.New(slog.DiscardHandler)})
	}
	return open, func(ahead time.Duration) { shop.Exec("UPDATE skewed.skew SET ahead = $1", ahead) }
}

func TestAProcessWithAWrongClockDoesNotStart(t *testing.T) {
	t.Parallel()
	open, setSkew := skewed(t, shoptest.New(t))
	for skew, want := range map[time.Duration]error{
		-8 * time.Hour:  pg.ErrClock,
		2 * time.Minute: pg.ErrClock,
		5 * time.Second: nil,
	} {
		setSkew(skew)
		a, err := open()
		if !errors.Is(err, want) {
			t.Errorf("with PostgreSQL %s ahead: %v, want %v", skew, err, want)
		}
		if err == nil {
			a.Close()
		}
	}
}

func TestAProcessDoesNothingWhileItsClockIsWrong(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	shop.SetTime(time.Now().Add(-8 * time.Hour))
	shop.Owner = shop.StaffLogin("owner")
	order := shop.Customer().Order(shop.Product(2580, 5).Times(1))
	open, setSkew := skewed(t, shop)
	a, err := open()
	shop.Must(err)
	defer a.Close()
	handler, err := server.New(a)
	shop.Must(err)
	want := func(method, path, body string, status int, text string) {
		t.Helper()
		request := httptest.NewRequestWithContext(t.Context(), method, path, strings.NewReader(body))
		response := httptest.NewRecorder()
		request.Header.Set("Content-Type", "application/json")
		handler.ServeHTTP(response, request)
		if response.Code != status || !strings.Contains(response.Body.String(), text) {
			t.Errorf("%s gave %d %s, want %d with %s", path, response.Code, response.Body, status, text)
		}
	}

	setSkew(-8 * time.Hour)
	want(http.MethodGet, "/readyz", "", http.StatusServiceUnavailable, "8h0m0s ahead")
	want(http.MethodPost, "/graphql", `{"query": "{ now }"}`, http.StatusOK, "UNAVAILABLE")
	if err := worker.New(a).Drain(t.Context()); !errors.Is(err, pg.ErrClock) {
		t.Errorf("the worker gave %v", err)
	}
	if err := a.Pay.ExpireOverdue(t.Context()); !errors.Is(err, pg.ErrClock) {
		t.Errorf("a job in flight gave %v", err)
	}
	order.WantStatus("CREATED")

	setSkew(0)
	want(http.MethodPost, "/graphql", `{"query": "{ now }"}`, http.StatusOK, `"now"`)
	want(http.MethodGet, "/readyz", "", http.StatusOK, "ok")
	shop.Must(a.Pay.ExpireOverdue(t.Context()))
	order.WantStatus("CANCELLED")
}

func TestWorkThatAWrongClockPutOffComesBack(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly, buyer := shop.Product(2580, 5), shop.Customer()
	refunded := buyer.Order(belly.Times(1)).Pay()
	leased := pay(t, shop, buyer.Order(belly.Times(1)))

	shop.Advance(8 * time.Hour)
	_, err := outbox.NewLeaseHolder(shop.App.Env).Lease(t.Context(), 50, nil)
	shop.Must(err)
	shop.Work()
	buyer.Mutate("orderCancel(orderNo: ?)", refunded.No).OK()
	if hasTask(leased) {
		t.Fatal("the lease did not hold")
	}

	shop.SetTime(shoptest.StartTime)
	shop.Work()
	if !hasTask(leased) {
		t.Error("the event still waits")
	}
	refunded.Get("refunds { status }").Has("refunds.0.status", "SUCCEEDED")
	const dueAt = "SELECT count(*) FROM outbox_schedules WHERE name = 'overdue-orders' AND due_at = $1"
	if n := shop.Count(dueAt, shop.Now().Add(time.Minute)); n != 1 {
		t.Error("the schedule is not due in a minute")
	}
}

func TestABackupThatAWrongClockPutOffComesBack(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	runs := 0
	job := backup.Job{
		Name: backup.DumpJob,
		Next: func(now time.Time) time.Time { return now.Add(24 * time.Hour) },
		Run: func(context.Context) error {
			runs++
			return nil
		},
	}
	for _, step := range []struct {
		ahead time.Duration
		runs  int
	}{{30 * 24 * time.Hour, 1}, {0, 2}, {time.Hour, 2}} {
		shop.SetTime(shoptest.StartTime.Add(step.ahead))
		shop.Must(job.RunIfDue(t.Context(), shop.App.Env))
		if runs != step.runs {
			t.Errorf("%s after the opening it has run %d times, want %d", step.ahead, runs, step.runs)
		}
	}
}
