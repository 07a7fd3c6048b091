package wechatpay_test

import (
	"crypto"
	"crypto/rsa"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"larder/internal/demo/wechatsim"
	"larder/internal/platform/wechatpay"
)

var (
	keys = must(wechatsim.NewKeys())
	// start is noon in Beijing.
	start = time.Date(2026, 3, 24, 4, 0, 0, 0, time.UTC)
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

func config(apiURL string) wechatpay.Config {
	return wechatpay.Config{
		AppID:       keys.AppID,
		MchID:       keys.MchID,
		Serial:      keys.MerchantSerial,
		PrivateKey:  must(wechatpay.ParsePrivateKey([]byte(keys.MerchantKey))),
		APIv3Key:    keys.APIv3Key,
		PublicKeyID: keys.PublicKeyID,
		PublicKey:   must(wechatpay.ParsePublicKey([]byte(keys.PublicKey))),
		APIURL:      apiURL,
	}
}

func withoutPublicKey(cfg *wechatpay.Config) { cfg.PublicKeyID, cfg.PublicKey = "", nil }

// A merchant is a client, its simulator, and a notify URL that parses what arrives.
type merchant struct {
	*wechatpay.Client
	sim       *wechatsim.Simulator
	notifyURL string
	elapsed   atomic.Int64

	mu      sync.Mutex
	last    wechatpay.Notification
	lastErr error
}

func newMerchant(t *testing.T, changes ...func(*wechatpay.Config)) *merchant {
	t.Helper()
	shop := new(merchant)
	shop.sim = must(wechatsim.New(wechatsim.Options{
		Keys: keys,
		Now:  func() time.Time { return start.Add(time.Duration(shop.elapsed.Load())) },
	}))
	// Under a prefix, as behind a proxy: signatures must leave it out.
	api := httptest.NewServer(http.StripPrefix("/wechat", shop.sim))
	inbox := httptest.NewServer(shop)
	t.Cleanup(api.Close)
	t.Cleanup(inbox.Close)
	t.Cleanup(shop.sim.Close)

	cfg := config(api.URL + "/wechat")
	for _, change := range changes {
		change(&cfg)
	}
	shop.Client = wechatpay.New(cfg)
	shop.notifyURL = inbox.URL
	return shop
}

func (m *merchant) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	n, err := m.ParseNotification(r.Context(), r.Header, must(io.ReadAll(r.Body)))
	m.mu.Lock()
	defer m.mu.Unlock()
	m.last, m.lastErr = n, err
	if err != nil {
		w.WriteHeader(http.StatusUnauthorized)
	}
}

// notified returns what ParseNotification last returned.
func (m *merchant) notified() (wechatpay.Notification, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.last, m.lastErr
}

func (m *merchant) advance(d time.Duration) { m.elapsed.Add(int64(d)) }

func (m *merchant) order(no string, fen int64) wechatpay.Prepay {
	return wechatpay.Prepay{
		OutTradeNo:  no,
		Description: "黑猪五花肉, `500 g`",
		OpenID:      "o1",
		NotifyURL:   m.notifyURL,
		TotalFen:    fen,
	}
}

func (m *merchant) open(t *testing.T, no string, fen int64) (prepayID string) {
	t.Helper()
	id, err := m.Prepay(t.Context(), m.order(no, fen))
	wantErr(t, "prepay", err, nil)
	return id
}

func (m *merchant) paid(t *testing.T, no string, fen int64) {
	t.Helper()
	_, err := m.sim.Pay(t.Context(), m.open(t, no, fen))
	wantErr(t, "pay", err, nil)
}

// refund describes a refund of "order1".
func (m *merchant) refund(refundNo string, fen, total int64) wechatpay.RefundRequest {
	return wechatpay.RefundRequest{
		OutTradeNo:  "order1",
		OutRefundNo: refundNo,
		NotifyURL:   m.notifyURL,
		RefundFen:   fen,
		TotalFen:    total,
	}
}

// scripted returns a client of a server that answers as the simulator never would.
func scripted(t *testing.T, response http.HandlerFunc) *wechatpay.Client {
	t.Helper()
	server := httptest.NewServer(response)
	t.Cleanup(server.Close)
	return wechatpay.New(config(server.URL))
}

// sign puts WeChat Pay's signature on body, as if made at the given time.
func sign(h http.Header, body string, at time.Time) http.Header {
	key := must(wechatpay.ParsePrivateKey([]byte(keys.PlatformKey)))
	sum := sha256.Sum256(fmt.Appendf(nil, "%d\nnonce\n%s\n", at.Unix(), body))
	h.Set("Wechatpay-Timestamp", strconv.FormatInt(at.Unix(), 10))
	h.Set("Wechatpay-Nonce", "nonce")
	h.Set("Wechatpay-Serial", keys.PublicKeyID)
	signature := must(rsa.SignPKCS1v15(nil, key, crypto.SHA256, sum[:]))
	h.Set("Wechatpay-Signature", base64.StdEncoding.EncodeToString(signature))
	return h
}

func signed(body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		sign(w.Header(), body, time.Now())
		fmt.Fprint(w, body)
	}
}

func unsigned(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Request-ID", "R1")
		w.WriteHeader(status)
		fmt.Fprint(w, body)
	}
}
