package wechatsim

import (
	"crypto"
	"crypto/rsa"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"
)

const (
	prepayPath  = "/v3/pay/transactions/jsapi"
	refundsPath = "/v3/refund/domestic/refunds"
)

var (
	testKeys = must(NewKeys())
	noon     = time.Date(2026, 3, 24, 12, 0, 0, 0, beijing)
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func wantErr(t *testing.T, what string, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Fatalf("%s: error %v, want %v", what, got, want)
	}
}

// A shop calls a simulator by hand, so that it can send what no client would.
type shop struct {
	*Simulator
	t         *testing.T
	notifyURL string

	mu       sync.Mutex
	clock    time.Time
	failures int      // how many more notifications to answer with a 500
	notified []string // the event type of every attempt
}

func newShop(t *testing.T, stateFile string) *shop {
	t.Helper()
	s := &shop{t: t, clock: noon}
	s.Simulator = must(New(Options{Keys: testKeys, StateFile: stateFile, Now: func() time.Time { return s.advance(0) }}))
	inbox := httptest.NewServer(http.HandlerFunc(s.receive))
	s.notifyURL = inbox.URL
	t.Cleanup(inbox.Close)
	t.Cleanup(s.Close)
	return s
}

func (s *shop) receive(w http.ResponseWriter, r *http.Request) {
	var body struct {
		EventType string `json:"event_type"`
	}
	if err := json.NewDecoder(r.Body).Decode(&body); err != nil {
		s.t.Error(err)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.notified = append(s.notified, body.EventType)
	if s.failures > 0 {
		s.failures--
		w.WriteHeader(http.StatusInternalServerError)
	}
}

func (s *shop) wantNotified(want ...string) {
	s.t.Helper()
	wantErr(s.t, "wait", s.Wait(s.t.Context()), nil)
	s.mu.Lock()
	defer s.mu.Unlock()
	if fmt.Sprint(s.notified) != fmt.Sprint(want) {
		s.t.Fatalf("heard %v, want %v", s.notified, want)
	}
}

func (s *shop) advance(d time.Duration) time.Time {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.clock = s.clock.Add(d)
	return s.clock
}

func signedRequest(method, path string, body object, at time.Time) *http.Request {
	var text []byte
	if body != nil {
		text = must(json.Marshal(body))
	}
	sum := sha256.Sum256(fmt.Appendf(nil, "%s\n%s\n%d\nn1\n%s\n", method, path, at.Unix(), text))
	signature := must(rsa.SignPKCS1v15(nil, must(decodePrivateKey(testKeys.MerchantKey)), crypto.SHA256, sum[:]))

	r := httptest.NewRequest(method, path, strings.NewReader(string(text)))
	r.Header.Set("Authorization", fmt.Sprintf(`%s signature="%s",serial_no="%s",nonce_str="n1",timestamp="%d",mchid="%s"`,
		signatureScheme, base64.StdEncoding.EncodeToString(signature), testKeys.MerchantSerial, at.Unix(), testKeys.MchID))
	r.Header.Set("Accept", "application/json")
	r.Header.Set("Content-Type", "application/json")
	r.Header.Set("User-Agent", "test")
	return r
}

// send returns the response's error code, or "" for success.
func (s *shop) send(r *http.Request) string {
	w := httptest.NewRecorder()
	s.ServeHTTP(w, r)
	if w.Code < http.StatusBadRequest {
		return ""
	}
	var refused refusal
	if err := json.Unmarshal(w.Body.Bytes(), &refused); err != nil {
		return w.Body.String()
	}
	return refused.Code
}

func (s *shop) wantPost(code, path string, body object) {
	s.t.Helper()
	if got := s.send(signedRequest(http.MethodPost, path, body, time.Now())); got != code {
		s.t.Errorf("POST %s %v: code %q, want %q", path, body, got, code)
	}
}

func with(base, changes object) object {
	maps.Copy(base, changes)
	return base
}

func (s *shop) order(no string) object {
	return object{
		"appid": testKeys.AppID, "mchid": testKeys.MchID, "out_trade_no": no, "description": "Pork <b>belly</b>",
		"notify_url": s.notifyURL, "amount": object{"total": 1000}, "payer": object{"openid": "o1"},
	}
}

func (s *shop) refund(no, refundNo string, fen int) object {
	return object{
		"out_trade_no": no, "out_refund_no": refundNo, "notify_url": s.notifyURL,
		"amount": object{"refund": fen, "total": 1000, "currency": "CNY"},
	}
}

// open opens a payment of 1000 fen and returns its package.
func (s *shop) open(no string, changes object) string {
	s.t.Helper()
	s.wantPost("", prepayPath, with(s.order(no), changes))
	p, _ := s.Payment(no)
	return p.Package
}

func (s *shop) paid(no string) {
	s.t.Helper()
	must(s.Pay(s.t.Context(), s.open(no, nil)))
}
