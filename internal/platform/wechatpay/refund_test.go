package wechatpay_test

import (
	"strings"
	"testing"
	"time"

	"larder/internal/demo/wechatsim"
	"larder/internal/platform/wechatpay"
)

func TestRefund(t *testing.T) {
	shop := newMerchant(t)
	ctx := t.Context()
	shop.paid(t, "order1", 7460)
	request := shop.refund("order1|r@1", 523, 7460)
	request.Reason = strings.Repeat("缺", 40)
	_, err := shop.RefundByNo(ctx, request.OutRefundNo)
	wantErr(t, "query before refunding", err, wechatpay.ErrNotFound)

	accepted := must(shop.Refund(ctx, request))
	if accepted.Status != wechatpay.RefundProcessing ||
		!accepted.CreatedAt.Equal(start) || !accepted.SucceededAt.IsZero() {
		t.Errorf("accepted: %+v", accepted)
	}
	wantErr(t, "wait", shop.sim.Wait(ctx), nil)

	notified := must(shop.notified()).Refund
	for _, r := range []wechatpay.Refund{*notified, must(shop.RefundByNo(ctx, request.OutRefundNo))} {
		if r.Status != wechatpay.RefundSuccess || r.RefundID != accepted.RefundID || !r.SucceededAt.Equal(start) ||
			r.OutTradeNo != "order1" || r.OutRefundNo != request.OutRefundNo || r.RefundFen != 523 || r.TotalFen != 7460 {
			t.Errorf("finished: %+v", r)
		}
	}
	if notified.MchID != shop.MchID() {
		t.Errorf("notified merchant = %q", notified.MchID)
	}
	if tx := must(shop.Transaction(ctx, "order1")); tx.State != "REFUND" || !tx.Paid() {
		t.Errorf("the payment after a refund: %+v", tx)
	}
}

func TestRefundWhoseResponseIsLostPaysOnce(t *testing.T) {
	shop := newMerchant(t)
	ctx := t.Context()
	shop.paid(t, "order1", 7460)
	request := shop.refund("r1", 523, 7460)

	end := shop.sim.DropResponses()
	_, err := shop.Refund(ctx, request)
	wantErr(t, "first attempt", err, wechatpay.ErrUnavailable)
	end()
	must(shop.Refund(ctx, request))

	wantErr(t, "wait", shop.sim.Wait(ctx), nil)
	if got := shop.sim.RefundedFen(); got != 523 {
		t.Errorf("refunded %d, want 523", got)
	}
}

func TestRefusedRefundSucceedsLaterUnderTheSameNumber(t *testing.T) {
	for want, set := range map[error]func(*wechatsim.Simulator, bool){
		wechatpay.ErrNotEnough:           (*wechatsim.Simulator).SetBalanceShort,
		wechatpay.ErrUserAccountAbnormal: (*wechatsim.Simulator).SetUserAccountAbnormal,
		wechatpay.ErrTooFrequent:         (*wechatsim.Simulator).SetRefundSpacing,
	} {
		shop := newMerchant(t)
		ctx := t.Context()
		shop.paid(t, "order1", 1000)
		shop.sim.SetRefundSpacing(false)
		must(shop.Refund(ctx, shop.refund("r1", 100, 1000)))

		set(shop.sim, true)
		_, err := shop.Refund(ctx, shop.refund("r2", 100, 1000))
		wantErr(t, "refund", err, want)
		set(shop.sim, false)
		_, err = shop.Refund(ctx, shop.refund("r2", 100, 1000))
		wantErr(t, "retry", err, nil)
	}
}

func TestRefundThatFails(t *testing.T) {
	shop := newMerchant(t)
	ctx := t.Context()
	shop.paid(t, "order1", 1000)
	shop.sim.SetRefundsHeld(true)
	must(shop.Refund(ctx, shop.refund("r1", 1000, 1000)))

	for _, status := range []wechatpay.RefundStatus{wechatpay.RefundAbnormal, wechatpay.RefundClosed} {
		wantErr(t, "finish", shop.sim.FinishRefund(ctx, "r1", wechatsim.RefundStatus(status)), nil)
		n := must(shop.notified())
		if n.EventType != "REFUND."+string(status) || n.Refund.Status != status || !n.Refund.SucceededAt.IsZero() {
			t.Errorf("notified of %s: %+v, want %s", n.EventType, n.Refund, status)
		}
	}

	shop.advance(time.Minute)
	if got := must(shop.Refund(ctx, shop.refund("r1", 1000, 1000))).Status; got != wechatpay.RefundClosed {
		t.Errorf("under the old number: %s", got)
	}
	if got := must(shop.Refund(ctx, shop.refund("r2", 1000, 1000))).Status; got != wechatpay.RefundProcessing {
		t.Errorf("under a new number: %s", got)
	}
}
