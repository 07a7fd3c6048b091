package wechatpay_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"larder/internal/demo/wechatsim"
	"larder/internal/platform/wechatpay"
)

func TestPayment(t *testing.T) {
	shop := newMerchant(t)
	ctx := t.Context()
	request := must(shop.PaymentRequest(shop.open(t, "order1", 1990)))
	if tx := must(shop.Transaction(ctx, "order1")); tx.Paid() || tx.Closed() || !tx.PaidAt.IsZero() {
		t.Errorf("before paying: %+v", tx)
	}

	must(shop.sim.Pay(ctx, request.Package))

	theirs, _ := shop.sim.Payment("order1")
	want := wechatpay.Transaction{
		AppID: shop.AppID(), MchID: shop.MchID(), OutTradeNo: "order1", TransactionID: theirs.TransactionID,
		State: "SUCCESS", TotalFen: 1990, PayerTotalFen: 1990, Currency: "CNY", PaidAt: start,
	}
	for source, got := range map[string]wechatpay.Transaction{
		"query":        must(shop.Transaction(ctx, "order1")),
		"notification": *must(shop.notified()).Transaction,
	} {
		got.PaidAt = got.PaidAt.UTC()
		if got != want || !got.Paid() {
			t.Errorf("%s:\n got %+v\nwant %+v", source, got, want)
		}
	}
	_, err := shop.Prepay(ctx, shop.order("order1", 1990))
	wantErr(t, "prepay again", err, wechatpay.ErrOrderPaid)
	wantErr(t, "close", shop.Close(ctx, "order1"), wechatpay.ErrOrderPaid)
	if n := shop.sim.Calls(wechatsim.EndpointCertificates); n != 0 {
		t.Errorf("%d certificate downloads in public-key mode", n)
	}
}

func TestClose(t *testing.T) {
	shop := newMerchant(t)
	ctx := t.Context()
	_, err := shop.Transaction(ctx, "order1")
	wantErr(t, "query before prepay", err, wechatpay.ErrNotFound)
	wantErr(t, "close before prepay", shop.Close(ctx, "order1"), nil)

	shop.open(t, "order1", 1990)
	wantErr(t, "close", shop.Close(ctx, "order1"), nil)
	wantErr(t, "close again", shop.Close(ctx, "order1"), nil)

	if tx := must(shop.Transaction(ctx, "order1")); !tx.Closed() || tx.Paid() {
		t.Errorf("after closing: %+v", tx)
	}
	_, err = shop.Prepay(ctx, shop.order("order1", 1990))
	wantErr(t, "prepay again", err, wechatpay.ErrOrderClosed)
}

func TestPrepayRepeatsIdenticallyFromAnyZone(t *testing.T) {
	shop := newMerchant(t)
	p := shop.order("order1", 1990)
	deadline := start.Add(30 * time.Minute)
	for _, zone := range []*time.Location{time.UTC, time.FixedZone("", -5*60*60)} {
		p.ExpiresAt = deadline.Add(time.Millisecond).In(zone)
		_, err := shop.Prepay(t.Context(), p)
		wantErr(t, "prepay", err, nil)
	}
	if got, _ := shop.sim.Payment("order1"); !got.ExpiresAt.Equal(deadline) {
		t.Errorf("expires at %v, want %v", got.ExpiresAt, deadline)
	}
}

func TestDescriptionIsMadeToFit(t *testing.T) {
	for description, want := range map[string]string{
		strings.Repeat("肉", 50): strings.Repeat("肉", 42),
		"Ribs 🍖\n500 g":         "Ribs 500 g",
		"🍖":                     "order1",
	} {
		shop := newMerchant(t)
		p := shop.order("order1", 1990)
		p.Description = description
		must(shop.Prepay(t.Context(), p))
		if got, _ := shop.sim.Payment("order1"); got.Description != want {
			t.Errorf("%q became %q, want %q", description, got.Description, want)
		}
	}
}

func TestFaultsLeaveTheOutcomeUnknown(t *testing.T) {
	for name, tt := range map[string]struct {
		inject func(*wechatsim.Simulator, ...wechatsim.Endpoint) func()
		closed bool
	}{
		"outage":      {(*wechatsim.Simulator).Outage, false},
		"lost answer": {(*wechatsim.Simulator).DropResponses, true},
		"probe":       {(*wechatsim.Simulator).SendProbeSignatures, true},
	} {
		t.Run(name, func(t *testing.T) {
			shop := newMerchant(t)
			ctx := t.Context()
			shop.open(t, "order1", 1990)

			end := tt.inject(shop.sim, wechatsim.EndpointClose)
			wantErr(t, "close", shop.Close(ctx, "order1"), wechatpay.ErrUnavailable)
			if got := must(shop.Transaction(ctx, "order1")).Closed(); got != tt.closed {
				t.Errorf("closed = %t, want %t", got, tt.closed)
			}
			end()
			wantErr(t, "close afterwards", shop.Close(ctx, "order1"), nil)
		})
	}
}

func TestHangingCallEndsWithItsContext(t *testing.T) {
	shop := newMerchant(t)
	shop.sim.Hang()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	result := make(chan error)
	go func() { result <- shop.Close(ctx, "order1") }()

	wantErr(t, "wait", shop.sim.WaitForCalls(ctx, wechatsim.EndpointClose, 1), nil)
	cancel()
	wantErr(t, "close", <-result, wechatpay.ErrUnavailable)
}
