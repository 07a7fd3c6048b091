package wechatsim

import (
	"io"
	"net/http"
	"strings"
	"testing"
	"time"
)

func TestRequestsMustBeTheMerchants(t *testing.T) {
	s := newShop(t, "")
	swap := func(old, replacement string) func(*http.Request) {
		return func(r *http.Request) {
			r.Header.Set("Authorization", strings.Replace(r.Header.Get("Authorization"), old, replacement, 1))
		}
	}
	for name, tt := range map[string]struct {
		spoil func(*http.Request)
		want  string
	}{
		"intact":           {func(*http.Request) {}, ""},
		"another scheme":   {swap(signatureScheme, "Bearer"), "SIGN_ERROR"},
		"another merchant": {swap(testKeys.MchID, "1"), "SIGN_ERROR"},
		"another serial":   {swap(testKeys.MerchantSerial, "1"), "SIGN_ERROR"},
		"another nonce":    {swap(`"n1"`, `"n2"`), "SIGN_ERROR"},
		"another query":    {func(r *http.Request) { r.URL.RawQuery = "a=1" }, "SIGN_ERROR"},
		"another body":     {func(r *http.Request) { r.Body = io.NopCloser(strings.NewReader("{}")) }, "SIGN_ERROR"},
		"no user agent":    {func(r *http.Request) { r.Header.Del("User-Agent") }, "INVALID_REQUEST"},
		"no content type":  {func(r *http.Request) { r.Header.Del("Content-Type") }, "INVALID_REQUEST"},
	} {
		r := signedRequest(http.MethodPost, prepayPath, s.order("order1"), time.Now())
		tt.spoil(r)
		if got := s.send(r); got != tt.want {
			t.Errorf("%s: code %q, want %q", name, got, tt.want)
		}
	}
	stale := signedRequest(http.MethodPost, prepayPath, s.order("order1"), time.Now().Add(-maxSkew))
	if got := s.send(stale); got != "SIGN_ERROR" {
		t.Errorf("stale: code %q", got)
	}
}

func TestPrepayFieldRules(t *testing.T) {
	s := newShop(t, "")
	for _, change := range []object{
		{"mchid": "1"},
		{"description": ""},
		{"description": strings.Repeat("肉", 43)},
		{"out_trade_no": "short"},
		{"out_trade_no": "order 1"},
		{"out_trade_no": strings.Repeat("1", 33)},
		{"notify_url": s.notifyURL + "?a=1"},
		{"notify_url": "http://shop.invalid/notify"},
		{"amount": object{"total": 0}},
		{"amount": object{"total": 19.9}},
		{"amount": object{"total": 1, "currency": "USD"}},
		{"amount": object{"total": 1, "currency": nil}},
		{"payer": object{}},
		{"time_expire": "2026-03-24T05:00:00Z"},
		{"time_expire": "2026-03-24T13:00:00.5+08:00"},
		{"expire_time": "2026-03-24T13:00:00+08:00"},
	} {
		s.wantPost("PARAM_ERROR", prepayPath, with(s.order("order1"), change))
	}
	s.wantPost("APPID_MCHID_NOT_MATCH", prepayPath, with(s.order("order1"), object{"appid": "wx1"}))

	s.open("order1", nil)
	s.wantPost("OUT_TRADE_NO_USED", prepayPath, with(s.order("order1"), object{"description": "Ribs"}))
}

func TestWhenACustomerCanPay(t *testing.T) {
	for name, tt := range map[string]struct {
		expiresIn, paysAfter time.Duration
		want                 error
	}{
		"just in time":                {30 * time.Minute, 30*time.Minute - time.Second, nil},
		"at the deadline":             {30 * time.Minute, 30 * time.Minute, ErrExpired},
		"within the least minute":     {time.Second, 59 * time.Second, nil},
		"with a two-hour-old package": {24 * time.Hour, prepayLifetime, ErrExpired},
		"after a week":                {2 * orderLifetime, orderLifetime, ErrClosed},
	} {
		s := newShop(t, "")
		pkg := s.open("order1", object{"time_expire": timestamp(noon.Add(tt.expiresIn))})
		s.advance(tt.paysAfter)
		_, err := s.Pay(t.Context(), pkg)
		wantErr(t, name, err, tt.want)
	}
}

func TestMoneyLandsOnAClosedOrderOnce(t *testing.T) {
	s, ctx := newShop(t, ""), t.Context()
	pkg := s.open("order1", nil)
	s.wantPost("", "/v3/pay/transactions/out-trade-no/order1/close", object{"mchid": testKeys.MchID})

	_, err := s.Pay(ctx, pkg)
	wantErr(t, "pay", err, ErrClosed)
	_, err = s.PayAnyway(ctx, pkg)
	wantErr(t, "pay anyway", err, nil)
	_, err = s.PayAnyway(ctx, pkg)
	wantErr(t, "pay again", err, ErrAlreadyPaid)

	s.wantNotified("TRANSACTION.SUCCESS")
	if got := s.ReceivedFen(); got != 1000 {
		t.Errorf("received %d, want 1000", got)
	}
}

func TestHangingCallIsServedOnRelease(t *testing.T) {
	s := newShop(t, "")
	release := s.Hang(EndpointPrepay)
	code := make(chan string)
	go func() { code <- s.send(signedRequest(http.MethodPost, prepayPath, s.order("order1"), time.Now())) }()

	wantErr(t, "wait", s.WaitForCalls(t.Context(), EndpointPrepay, 1), nil)
	if _, ok := s.Payment("order1"); ok {
		t.Error("the payment was opened while its call hung")
	}
	release()
	if got := <-code; got != "" {
		t.Errorf("code %q after release", got)
	}
}

func TestBillCanBeHadEarlyButNotForever(t *testing.T) {
	s := newShop(t, "")
	s.paid("order1")
	want := func(code string) {
		t.Helper()
		r := signedRequest(http.MethodGet, "/v3/bill/tradebill?bill_date=2026-03-24", nil, time.Now())
		if got := s.send(r); got != code {
			t.Errorf("code %q, want %q", got, code)
		}
	}
	want("STATEMENT_CREATING")
	s.SetBillEarly(true)
	want("")
	s.advance(100 * 24 * time.Hour)
	want("INVALID_REQUEST")
}
