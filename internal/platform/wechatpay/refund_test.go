package wechatpay_test

import (
	"strings"
	"testing"
	"time"

	"larder/internal/demo/wechatsim"
	"larder/internal/platform/wechatpay"
)

func TestRefund(t *testing.T) {
	m, ctx := newMerchant(t), t.Context()
	m.paid(t, "order1", 7460)
	request := m.refund("order1|r@1", 523, 7460)
	request.Reason = strings.Repeat("缺", 40)
	_, err := m.RefundByNo(ctx, request.OutRefundNo)
	wantErr(t, "query before refunding", err, wechatpay.ErrNotFound)

	accepted := must(m.Refund(ctx, request))
	if accepted.Status != wechatpay.RefundProcessing || !accepted.CreatedAt.Equal(start) || !accepted.SucceededAt.IsZero() {
		t.Errorf("accepted: %+v", accepted)
	}
	wantErr(t, "wait", m.sim.Wait(ctx), nil)

	notified := must(m.notified()).Refund
	for _, r := range []wechatpay.Refund{*notified, must(m.RefundByNo(ctx, request.OutRefundNo))} {
		if r.Status != wechatpay.RefundSuccess || r.RefundID != accepted.RefundID || !r.SucceededAt.Equal(start) ||
			r.OutTradeNo != "order1" || r.OutRefundNo != request.OutRefundNo || r.RefundFen != 523 || r.TotalFen != 7460 {
			t.Errorf("finished: %+v", r)
		}
	}
	if notified.MchID != m.MchID() {
		t.Errorf("notified merchant = %q", notified.MchID)
	}
	if tx := must(m.Transaction(ctx, "order1")); tx.State != "REFUND" || !tx.Paid() {
		t.Errorf("the payment after a refund: %+v", tx)
	}
}

func TestRefundWhoseAnswerIsLostPaysOnce(t *testing.T) {
	m, ctx := newMerchant(t), t.Context()
	m.paid(t, "order1", 7460)
	request := m.refund("r1", 523, 7460)

	end := m.sim.DropResponses()
	_, err := m.Refund(ctx, request)
	wantErr(t, "first attempt", err, wechatpay.ErrUnavailable)
	end()
	must(m.Refund(ctx, request))

	wantErr(t, "wait", m.sim.Wait(ctx), nil)
	if got := m.sim.RefundedFen(); got != 523 {
		t.Errorf("refunded %d, want 523", got)
	}
}

func TestRefusedRefundSucceedsLaterUnderTheSameNumber(t *testing.T) {
	for want, set := range map[error]func(*wechatsim.Simulator, bool){
		wechatpay.ErrNotEnough:           (*wechatsim.Simulator).SetBalanceShort,
		wechatpay.ErrUserAccountAbnormal: (*wechatsim.Simulator).SetUserAccountAbnormal,
		wechatpay.ErrTooFrequent:         (*wechatsim.Simulator).SetRefundSpacing,
	} {
		m, ctx := newMerchant(t), t.Context()
		m.paid(t, "order1", 1000)
		m.sim.SetRefundSpacing(false)
		must(m.Refund(ctx, m.refund("r1", 100, 1000)))

		set(m.sim, true)
		_, err := m.Refund(ctx, m.refund("r2", 100, 1000))
		wantErr(t, "refund", err, want)
		set(m.sim, false)
		_, err = m.Refund(ctx, m.refund("r2", 100, 1000))
		wantErr(t, "retry", err, nil)
	}
}

func TestRefundThatFails(t *testing.T) {
	m, ctx := newMerchant(t), t.Context()
	m.paid(t, "order1", 1000)
	m.sim.SetRefundsHeld(true)
	must(m.Refund(ctx, m.refund("r1", 1000, 1000)))

	for _, status := range []wechatpay.RefundStatus{wechatpay.RefundAbnormal, wechatpay.RefundClosed} {
		wantErr(t, "finish", m.sim.FinishRefund(ctx, "r1", wechatsim.RefundStatus(status)), nil)
		n := must(m.notified())
		if n.EventType != "REFUND."+string(status) || n.Refund.Status != status || !n.Refund.SucceededAt.IsZero() {
			t.Errorf("notified of %s: %+v, want %s", n.EventType, n.Refund, status)
		}
	}

	m.advance(time.Minute)
	if got := must(m.Refund(ctx, m.refund("r1", 1000, 1000))).Status; got != wechatpay.RefundClosed {
		t.Errorf("under the old number: %s", got)
	}
	if got := must(m.Refund(ctx, m.refund("r2", 1000, 1000))).Status; got != wechatpay.RefundProcessing {
		t.Errorf("under a new number: %s", got)
	}
}
