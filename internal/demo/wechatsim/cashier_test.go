package wechatsim

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
)

func (s *shop) visit(method, path, accept, body string) *httptest.ResponseRecorder {
	r, w := httptest.NewRequest(method, "/demo/till"+path, strings.NewReader(body)), httptest.NewRecorder()
	r.Header.Set("Accept", accept)
	http.StripPrefix("/demo/till", s.Cashier()).ServeHTTP(w, r)
	return w
}

func wantPage(t *testing.T, w *httptest.ResponseRecorder, status int, text string) {
	t.Helper()
	if got := w.Header().Get("Location") + w.Body.String(); w.Code != status || !strings.Contains(got, text) {
		t.Errorf("got %d %s\nwant %d with %q", w.Code, got, status, text)
	}
}

func TestCashierInABrowser(t *testing.T) {
	s := newShop(t, "")
	get := func(path string) *httptest.ResponseRecorder { return s.visit(http.MethodGet, path, "text/html", "") }
	wantPage(t, get(""), http.StatusSeeOther, "./till/")
	wantPage(t, get("/"), http.StatusOK, "Nothing to pay")
	wantPage(t, get("/cashier.css"), http.StatusOK, "button")
	if policy := get("/").Header().Get("Content-Security-Policy"); !strings.Contains(policy, "default-src 'none'") {
		t.Errorf("content security policy = %q", policy)
	}

	form := url.Values{"package": {s.open("order1", nil)}}.Encode()
	wantPage(t, get("/"), http.StatusOK, "Pork &lt;b&gt;belly")
	wantPage(t, s.visit(http.MethodPost, "/pay", "text/html", form), http.StatusSeeOther, "./?paid=order1")
	wantPage(t, get("/?paid=order1"), http.StatusOK, "Paid ¥10.00")
	wantPage(t, s.visit(http.MethodPost, "/pay", "text/html", form), http.StatusConflict, "already been made")
}

func TestCashierFromAScript(t *testing.T) {
	s := newShop(t, "")
	pay := func(body string) *httptest.ResponseRecorder { return s.visit(http.MethodPost, "/pay", "*/*", body) }
	first := s.open("order1", nil)
	s.open("order2", nil)
	s.open("order3", nil)

	wantPage(t, pay(`{"package":`), http.StatusBadRequest, "JSON")
	wantPage(t, pay(`pakage=`+first), http.StatusBadRequest, "form field")
	wantPage(t, pay(`package=prepay_id=wx0`), http.StatusNotFound, "no such payment")
	wantPage(t, pay(`{"package":"`+first+`"}`), http.StatusOK, `"out_trade_no":"order1"`)
	wantPage(t, pay(``), http.StatusOK, `"out_trade_no":"order3"`)
	wantPage(t, pay(`{}`), http.StatusOK, `"out_trade_no":"order2"`)
	wantPage(t, pay(``), http.StatusNotFound, "nothing is waiting")
}

func TestMerchantConsoleRefundsWithoutTellingTheShop(t *testing.T) {
	s := newShop(t, "")
	post := func(form string) *httptest.ResponseRecorder {
		return s.visit(http.MethodPost, "/merchant?"+form, "text/html", "")
	}
	must(s.Pay(t.Context(), s.open("order1", nil)))

	wantPage(t, post("action=refund&number=order1&amount=0.001"), http.StatusBadRequest, "amount in yuan")
	wantPage(t, post("action=refund&number=order1&amount=10.01"), http.StatusBadRequest, "only 1000 fen")
	wantPage(t, post("action=refund&number=order2&amount=1"), http.StatusBadRequest, "no such payment")
	wantPage(t, post("action=refund&number=order1&amount=3"), http.StatusSeeOther, "./merchant")

	wantPage(t, post("action=settings&refundsHeld=on"), http.StatusSeeOther, "./merchant")
	wantPage(t, post("action=refund&number=order1&amount=2.5"), http.StatusSeeOther, "./merchant")
	held := s.Refunds("order1")[1].OutRefundNo
	wantPage(t, post("action=return&number="+held), http.StatusBadRequest, "cannot go back")
	wantPage(t, post("action=fail&number="+held), http.StatusSeeOther, "./merchant")
	wantPage(t, post("action=return&number="+held), http.StatusSeeOther, "./merchant")
	wantPage(t, s.visit(http.MethodGet, "/merchant", "text/html", ""), http.StatusOK, "Returned to the merchant")

	s.wantNotified("TRANSACTION.SUCCESS")
	if got := s.RefundedFen(); got != 300 {
		t.Errorf("customers have %d fen back, want 300", got)
	}
}
