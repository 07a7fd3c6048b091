package wechatsim

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"time"
)

// A Forgery says what is wrong with a notification. Whatever it leaves zero is
// as WeChat Pay would send it.
type Forgery struct {
	BadSignature  bool // well formed, but made over other bytes
	Probe         bool // WeChat Pay's deliberately wrong test signature
	UnknownSerial bool // under a certificate that was never issued
	Stale         bool // validly signed, ten minutes ago
	WrongAPIv3Key bool // validly signed, but encrypted with another key

	// These are validly signed, with another value in place of the true one.
	AmountFen int64 // the payment's total, or the amount refunded
	MchID     string
	AppID     string // payments only
}

// ForgePayment tells the shop, once, that a payment has been made, whether or
// not it has. It returns the shop's HTTP status and leaves the books alone.
func (s *Simulator) ForgePayment(ctx context.Context, outTradeNo string, f Forgery) (status int, err error) {
	s.mu.Lock()
	o := s.books.byNo[outTradeNo]
	if o == nil {
		s.mu.Unlock()
		return 0, fmt.Errorf("wechatsim: forge payment %s: %w", outTradeNo, errNoOrder)
	}
	fake := *o
	now := s.now()
	s.mu.Unlock()

	if !fake.paid() {
		fake.markPaid(now)
	}
	fake.State = PaymentPaid
	fake.Request.Amount.Total = cmp.Or(f.AmountFen, fake.Request.Amount.Total)
	fake.Request.MchID = cmp.Or(f.MchID, fake.Request.MchID)
	fake.Request.AppID = cmp.Or(f.AppID, fake.Request.AppID)
	return s.post(ctx, fake.paymentNotification(now), f)
}

// ForgeText posts a notification, properly sealed and signed, with any JSON in place of what it says.
func (s *Simulator) ForgeText(ctx context.Context, n Notification, text string) (status int, err error) {
	n.resource = json.RawMessage(text)
	return s.post(ctx, n, Forgery{})
}

// ForgeRefund is ForgePayment for the success of an accepted refund.
func (s *Simulator) ForgeRefund(ctx context.Context, outRefundNo string, f Forgery) (status int, err error) {
	s.mu.Lock()
	o, r := s.books.refund(outRefundNo)
	if r == nil {
		s.mu.Unlock()
		return 0, fmt.Errorf("wechatsim: forge refund %s: %w", outRefundNo, errNoRefund)
	}
	fakeOrder, fake := *o, *r
	now := s.now()
	s.mu.Unlock()

	fake.Status, fake.SucceededAt = RefundSuccess, now
	fake.RefundFen = cmp.Or(f.AmountFen, fake.RefundFen)
	fakeOrder.Request.MchID = cmp.Or(f.MchID, fakeOrder.Request.MchID)
	return s.post(ctx, fake.notification(&fakeOrder, now), f)
}

func (f Forgery) apiV3Key(genuine string) string {
	if f.WrongAPIv3Key {
		return randomHex(32)
	}
	return genuine
}

func (f Forgery) sign(by signer, h http.Header, body []byte) error {
	at := time.Now()
	if f.Stale {
		at = at.Add(-2 * maxSkew)
	}
	if f.BadSignature {
		body = nil
	}
	if f.UnknownSerial {
		by.serial = strings.ToUpper(randomHex(40))
	}
	if err := by.sign(h, body, at); err != nil {
		return err
	}
	if f.Probe {
		probe(h)
	}
	return nil
}
