package wechatpay_test

import (
	"crypto/aes"
	"crypto/cipher"
	"encoding/base64"
	"fmt"
	"net/http"
	"testing"
	"time"

	"larder/internal/demo/wechatsim"
	"larder/internal/platform/wechatpay"
)

func TestForgedNotifications(t *testing.T) {
	shop := newMerchant(t)
	shop.open(t, "order1", 1990)
	for forgery, want := range map[wechatsim.Forgery]error{
		{BadSignature: true}:  wechatpay.ErrBadSignature,
		{Probe: true}:         wechatpay.ErrBadSignature,
		{UnknownSerial: true}: wechatpay.ErrBadSignature,
		{Stale: true}:         wechatpay.ErrBadSignature,
		{WrongAPIv3Key: true}: wechatpay.ErrUnreadable,
	} {
		must(shop.sim.ForgePayment(t.Context(), "order1", forgery))
		_, err := shop.notified()
		wantErr(t, fmt.Sprintf("%+v", forgery), err, want)
	}
}

func TestSignedMismatchesReachTheCaller(t *testing.T) {
	shop := newMerchant(t)
	ctx := t.Context()
	shop.paid(t, "order1", 1990)
	shop.sim.SetRefundsHeld(true)
	must(shop.Refund(ctx, shop.refund("r1", 500, 1990)))
	forgery := wechatsim.Forgery{AmountFen: 1, MchID: "other", AppID: "wxother"}

	must(shop.sim.ForgePayment(ctx, "order1", forgery))
	tx := must(shop.notified()).Transaction
	if !tx.Paid() || tx.TotalFen != 1 || tx.MchID != "other" || tx.AppID != "wxother" {
		t.Errorf("payment: %+v", tx)
	}
	must(shop.sim.ForgeRefund(ctx, "r1", forgery))
	if r := must(shop.notified()).Refund; r.Status != wechatpay.RefundSuccess || r.RefundFen != 1 || r.MchID != "other" {
		t.Errorf("refund: %+v", r)
	}
	if in, out := shop.sim.ReceivedFen(), shop.sim.RefundedFen(); in != 1990 || out != 0 {
		t.Errorf("forging changed the books: received %d, refunded %d", in, out)
	}
}

func envelope(event, plain string) string {
	const nonce = "0123456789ab"
	gcm := must(cipher.NewGCM(must(aes.NewCipher([]byte(keys.APIv3Key)))))
	ciphertext := base64.StdEncoding.EncodeToString(gcm.Seal(nil, []byte(nonce), []byte(plain), nil))
	return fmt.Sprintf(
		`{"id":"EV1","event_type":%q,"resource":{"algorithm":"AEAD_AES_256_GCM","nonce":%q,"ciphertext":%q}}`,
		event, nonce, ciphertext)
}

func TestNotificationHeaders(t *testing.T) {
	client := wechatpay.New(config(""))
	body := envelope("TRANSACTION.SUCCESS", `{"out_trade_no":"order1","trade_state":"SUCCESS"}`)
	parse := func(h http.Header) error {
		_, err := client.ParseNotification(t.Context(), h, []byte(body))
		return err
	}

	for skew, want := range map[time.Duration]error{
		-4 * time.Minute: nil, 4 * time.Minute: nil,
		-5 * time.Minute: wechatpay.ErrBadSignature, 6 * time.Minute: wechatpay.ErrBadSignature,
	} {
		wantErr(t, "skew of "+skew.String(), parse(sign(http.Header{}, body, time.Now().Add(skew))), want)
	}
	for name := range sign(http.Header{}, body, time.Now()) {
		for _, value := range []string{"", "PUB_KEY_ID_1", "9223372036854775807"} {
			h := sign(http.Header{}, body, time.Now())
			h.Set(name, value)
			wantErr(t, name+": "+value, parse(h), wechatpay.ErrBadSignature)
		}
	}
}

func TestOddSignedNotifications(t *testing.T) {
	client := wechatpay.New(config(""))
	for body, want := range map[string]error{
		`not JSON`: wechatpay.ErrUnreadable,
		`{}`:       wechatpay.ErrUnreadable,
		`{"resource":{"algorithm":"AEAD_AES_256_GCM"}}`: wechatpay.ErrUnreadable,
		envelope("TRANSACTION.SUCCESS", `{}`):           wechatpay.ErrUnreadable,
		envelope("TRANSACTION.SUCCESS", `[]`):           wechatpay.ErrUnreadable,
		envelope("REFUND.SUCCESS", `{}`):                wechatpay.ErrUnreadable,
		envelope("COMPLAINT.CREATE", `{}`):              nil,
	} {
		n, err := client.ParseNotification(t.Context(), sign(http.Header{}, body, time.Now()), []byte(body))
		wantErr(t, body, err, want)
		if n.Transaction != nil || n.Refund != nil {
			t.Errorf("%s gave %+v", body, n)
		}
	}
}
