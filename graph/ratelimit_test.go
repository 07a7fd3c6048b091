package graph_test

import (
	"maps"
	"testing"
	"time"

	"larder/internal/dev/shoptest"
)

func TestLoginOrderingPaymentAndRefundsAreLimitedForEachPerson(t *testing.T) {
	t.Parallel()
	shop, loseValkey := shoptest.NewWithValkey(t)
	buyer := shop.Customer()
	other := shop.Customer()
	loseValkey()

	for _, c := range []struct {
		field     string
		perMinute int
	}{
		{`orderPlace(input: {checkout: {lines: []}, idempotencyKey: "k"})`, 30},
		{`paymentStart(orderNo: "x")`, 30},
		{`orderCancel(orderNo: "x")`, 60},
	} {
		codes := shoptest.Concurrently(c.perMinute+3, func(int) shoptest.Response { return buyer.Mutate(c.field) })
		if codes["RATE_LIMITED"] != 3 {
			t.Errorf("%s: responses = %v, want 3 limited", c.field, codes)
		}
	}
	other.Mutate(`paymentStart(orderNo: "x")`).Refused("NOT_FOUND")
	for range 600 { // enough for the many customers behind a mobile carrier's address
		buyer.Mutate(`customerLogin(code: "")`).Refused("INVALID")
	}
	// A login counts by address, whatever token comes with it.
	other.From(buyer.Address).Mutate(`customerLogin(code: "")`).Refused("RATE_LIMITED")
}

func TestServersShareTheirCountsThroughValkey(t *testing.T) {
	t.Parallel()
	shoptest.NeedValkey(t)
	shop := shoptest.New(t)
	servers := []*shoptest.Server{shop.Server, shop.AddServer()}
	// On a busy machine Valkey may answer too late, and a server then counts by itself.
	shop.WaitUntil("two servers allow five calls between them", func() bool {
		buyer := shop.Customer()
		codes := map[string]int{}
		for i := range 8 {
			codes[buyer.On(servers[i%2]).Mutate(`phoneBind(code: "")`).Code()]++
		}
		return maps.Equal(codes, map[string]int{"INVALID": 5, "RATE_LIMITED": 3})
	})
}

func TestACustomerKeepsOnlyTheirLatestSessions(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	buyer := shop.Customer()
	var latest string
	for range 60 {
		latest = shop.Anyone.Mutate("customerLogin(code: ?) { session { accessToken } }", buyer.Code).
			OK().Text("session.accessToken")
	}
	if n := shop.Count("SELECT count(*) FROM user_sessions WHERE user_id = $1", buyer.ID); n != 50 {
		t.Errorf("%d sessions are kept, want 50", n)
	}
	shop.WithToken(latest).Query("me { id }").Has("id", buyer.ID)
}

func TestPlacingAndCancellingOrdersComesToAnEnd(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	buyer := shop.Customer()
	belly := shop.Product(2580, 5)
	for range 150 {
		shop.Advance(3 * time.Second) // within the rate limits
		buyer.Mutate("orderCancel(orderNo: ?)", buyer.Order(belly.Times(1)).No).OK()
	}
	if until := buyer.Query("me { pausedUntil }").OK().Get("pausedUntil").Time(); !until.After(shop.Now()) {
		t.Errorf("ordering is paused until %v", until)
	}
}
