package graph_test

import (
	"maps"
	"testing"

	"larder/internal/shoptest"
)

func TestLoginOrderingPaymentAndRefundsAreLimitedForEachPerson(t *testing.T) {
	t.Parallel()
	shop, loseValkey := shoptest.NewWithValkey(t)
	buyer, other := shop.Customer(), shop.Customer()
	loseValkey()

	for _, c := range []struct {
		field     string
		perMinute int
	}{
		{`orderPlace(input: {checkout: {lines: []}, idempotencyKey: "k"})`, 30},
		{`paymentStart(orderNo: "x")`, 30},
		{`orderCancel(orderNo: "x")`, 60},
		{`customerLogin(code: "")`, 60},
	} {
		if codes := shoptest.Rush(c.perMinute+3, func(int) shoptest.Answer { return buyer.Mutate(c.field) }); codes["RATE_LIMITED"] != 3 {
			t.Errorf("%s: answers = %v, want 3 limited", c.field, codes)
		}
	}
	other.Mutate(`paymentStart(orderNo: "x")`).Refused("NOT_FOUND")
	other.From(buyer.Address).Mutate(`customerLogin(code: "")`).Refused("RATE_LIMITED") // a login counts by address, whatever token comes with it
}

func TestServersShareTheirCountsThroughValkey(t *testing.T) {
	t.Parallel()
	shoptest.NeedValkey(t)
	shop := shoptest.New(t)
	servers := []*shoptest.Server{shop.Server, shop.AddServer()}
	// On a busy machine Valkey may answer too late, and a server then counts by itself.
	shop.Until("two servers allow five calls between them", func() bool {
		buyer, codes := shop.Customer(), map[string]int{}
		for i := range 8 {
			codes[buyer.On(servers[i%2]).Mutate(`phoneBind(code: "")`).Code()]++
		}
		return maps.Equal(codes, map[string]int{"INVALID": 5, "RATE_LIMITED": 3})
	})
}
