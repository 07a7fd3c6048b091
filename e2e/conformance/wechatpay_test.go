//go:build full

package conformance

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"larder/internal/demo/wechatsim"
	"larder/internal/platform/wechatpay"
)

// TestWeChatPay has wechatpay-axios-plugin trade with the simulator and check
// the signatures of Larder's client.
func TestWeChatPay(t *testing.T) {
	keys, err := wechatsim.NewKeys()
	check(t, err)
	sim := newSimulator(t, keys)
	sim.SetBillEarly(true)

	mux := http.NewServeMux()
	mux.Handle("/", sim)
	mux.Handle("/cashier/", http.StripPrefix("/cashier", sim.Cashier()))
	mux.HandleFunc("POST /rotate", func(http.ResponseWriter, *http.Request) {
		if err := sim.RotateCertificate(); err != nil {
			t.Error(err)
		}
	})
	server := httptest.NewServer(mux)
	defer server.Close()

	requests, paymentRequest := recordClient(t, keys)
	runNode(t, "wechatpay.js", map[string]any{
		"baseURL":        server.URL,
		"keys":           keys,
		"today":          today.Format(time.DateOnly),
		"requests":       requests,
		"paymentRequest": paymentRequest,
	})

	if in, out := sim.ReceivedFen(), sim.RefundedFen(); in != 1990 || out != 523 {
		t.Errorf("the script paid %d and refunded %d, want 1990 and 523", in, out)
	}
}

// today is fixed, so that a run cannot straddle two bills.
var today = time.Date(2026, 3, 24, 4, 0, 0, 0, time.UTC)

func newSimulator(t *testing.T, keys wechatsim.Keys) *wechatsim.Simulator {
	t.Helper()
	sim, err := wechatsim.New(wechatsim.Options{Keys: keys, Now: func() time.Time { return today }})
	check(t, err)
	t.Cleanup(sim.Close)
	return sim
}

type request struct{ Method, URI, Authorization, Body string }

// recordClient returns one of each kind of request that Larder's client signs.
func recordClient(t *testing.T, keys wechatsim.Keys) ([]request, wechatpay.PaymentRequest) {
	t.Helper()
	sim := newSimulator(t, keys)
	seen := make(chan request, 10)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		if err != nil {
			t.Error(err)
		}
		seen <- request{r.Method, r.RequestURI, r.Header.Get("Authorization"), string(body)}
		r.Body = io.NopCloser(bytes.NewReader(body))
		sim.ServeHTTP(w, r)
	}))
	defer server.Close()

	privateKey, err := wechatpay.ParsePrivateKey([]byte(keys.MerchantKey))
	check(t, err)
	publicKey, err := wechatpay.ParsePublicKey([]byte(keys.PublicKey))
	check(t, err)
	client := wechatpay.New(wechatpay.Config{
		AppID: keys.AppID, MchID: keys.MchID, Serial: keys.MerchantSerial, PrivateKey: privateKey,
		APIv3Key: keys.APIv3Key, PublicKeyID: keys.PublicKeyID, PublicKey: publicKey, APIURL: server.URL,
	})

	prepayID, err := client.Prepay(t.Context(), wechatpay.Prepay{
		OutTradeNo: "order*1", Description: "黑猪五花肉 <500 g>", OpenID: "o1", NotifyURL: server.URL, TotalFen: 1990,
	})
	check(t, err)
	paymentRequest, err := client.PaymentRequest(prepayID)
	check(t, err)
	_, err = client.Transaction(t.Context(), "order*1")
	check(t, err)
	check(t, client.Close(t.Context(), "order*1"))
	return []request{<-seen, <-seen, <-seen}, paymentRequest
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
