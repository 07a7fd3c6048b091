package wechatpay_test

import (
	"errors"
	"net/http"
	"testing"
	"time"

	"larder/internal/platform/wechatpay"
)

func TestRefusalsMatchExactlyOneSentinel(t *testing.T) {
	sentinels := []error{
		wechatpay.ErrOrderPaid, wechatpay.ErrOrderClosed, wechatpay.ErrNotFound, wechatpay.ErrNotEnough,
		wechatpay.ErrUserAccountAbnormal, wechatpay.ErrTooFrequent, wechatpay.ErrUnavailable,
	}
	for _, tt := range []struct {
		status int
		code   string
		want   error
	}{
		{400, "ORDERPAID", wechatpay.ErrOrderPaid},
		{403, "ORDER_PAID", wechatpay.ErrOrderPaid},
		{400, "ORDER_CLOSED", wechatpay.ErrOrderClosed},
		{404, "ORDERNOTEXIST", wechatpay.ErrNotFound},
		{404, "RESOURCE_NOT_EXISTS", wechatpay.ErrNotFound},
		{403, "NOTENOUGH", wechatpay.ErrNotEnough},
		{403, "FREQUENCY_LIMITED", wechatpay.ErrTooFrequent},
		{429, "", wechatpay.ErrTooFrequent},
		{400, "SYSTEMERROR", wechatpay.ErrUnavailable},
		{500, "ORDER_NOT_EXIST", wechatpay.ErrUnavailable},
		{404, "", wechatpay.ErrUnavailable},
		{401, "SIGN_ERROR", nil},
	} {
		client := scripted(t, unsigned(tt.status, `{"code":"`+tt.code+`","message":"why"}`))
		_, err := client.Transaction(t.Context(), "order1")

		want := wechatpay.Error{Status: tt.status, Code: tt.code, Message: "why", RequestID: "R1"}
		if got, ok := errors.AsType[*wechatpay.Error](err); !ok || *got != want {
			t.Errorf("got %v, want %+v", err, want)
		}
		for _, sentinel := range sentinels {
			if got := errors.Is(err, sentinel); got != errors.Is(tt.want, sentinel) {
				t.Errorf("%v: is %q = %t", err, sentinel, got)
			}
		}
	}
}

func TestUnverifiedResponsesAreNotBelieved(t *testing.T) {
	const (
		paid = `{"out_trade_no":"order1","trade_state":"SUCCESS","out_refund_no":"r1","status":"SUCCESS",` +
			`"prepay_id":"wx1"}`
		anotherOrder = `{"out_trade_no":"order2","trade_state":"SUCCESS","out_refund_no":"r2","status":"SUCCESS"}`
	)
	for name, response := range map[string]http.HandlerFunc{
		"unsigned":      unsigned(http.StatusOK, paid),
		"not JSON":      signed(`<html>`),
		"empty":         signed(`{}`),
		"another's":     signed(anotherOrder),
		"oversized":     signed(paid + string(make([]byte, 2<<20))),
		"a proxy's 404": unsigned(http.StatusNotFound, `<html>`),
		"redirect": func(w http.ResponseWriter, r *http.Request) {
			http.Redirect(w, r, "/elsewhere", http.StatusFound)
		},
		"altered": func(w http.ResponseWriter, _ *http.Request) {
			sign(w.Header(), `{}`, time.Now())
			w.Write([]byte(paid))
		},
	} {
		t.Run(name, func(t *testing.T) {
			client := scripted(t, response)
			_, err := client.Transaction(t.Context(), "order1")
			wantErr(t, "query", err, wechatpay.ErrUnavailable)
			_, err = client.RefundByNo(t.Context(), "r1")
			wantErr(t, "refund query", err, wechatpay.ErrUnavailable)
			_, err = client.Prepay(t.Context(), wechatpay.Prepay{OutTradeNo: "order1"})
			wantErr(t, "prepay", err, wechatpay.ErrUnavailable)
		})
	}
}

func TestVoucherAndBlankTime(t *testing.T) {
	client := scripted(t, signed(`{"out_trade_no":"order1","trade_state":"NOTPAY","success_time":"",`+
		`"amount":{"total":1990,"payer_total":1490}}`))
	tx := must(client.Transaction(t.Context(), "order1"))
	if tx.TotalFen != 1990 || tx.PayerTotalFen != 1490 || !tx.PaidAt.IsZero() {
		t.Errorf("got %+v", tx)
	}
}

func TestCloseOfAClosedOrderSucceeds(t *testing.T) {
	client := scripted(t, unsigned(http.StatusBadRequest, `{"code":"ORDER_CLOSED"}`))
	wantErr(t, "close", client.Close(t.Context(), "order1"), nil)
}

// The download's "not found" is about certificates. Taken to be about the
// order, it would report as closed a payment that may still be open.
func TestFailedCertificateDownloadDoesNotCloseAnOrder(t *testing.T) {
	client := scripted(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/v3/certificates" {
			unsigned(http.StatusNotFound, `{"code":"RESOURCE_NOT_EXISTS"}`)(w, r)
			return
		}
		sign(w.Header(), "", time.Now()).Set("Wechatpay-Serial", "5A")
		w.WriteHeader(http.StatusNoContent)
	})
	wantErr(t, "close", client.Close(t.Context(), "order1"), wechatpay.ErrUnavailable)
}
