package money_test

import (
	"math/rand/v2"
	"slices"
	"time"

	"larder/internal/demo/wechatsim"
	"larder/internal/platform/wechatpay"
	"larder/internal/shop/outbox"
	"larder/internal/shop/payment"
)

// What goes wrong in the random trading, and how it ends.

// breakWeChat ends the present fault and may begin another. Notifications and refunds are held up besides.
func (r *trading) breakWeChat() {
	wechat := r.shop.WeChat
	r.mend()
	r.mend, r.deaf = func() {}, false
	switch r.IntN(5) {
	case 0, 1, 2:
		broken := pick(r, wechatsim.EndpointPrepay, wechatsim.EndpointQuery, wechatsim.EndpointClose, wechatsim.EndpointRefund, wechatsim.EndpointRefundQuery)
		r.mend, r.deaf = pick(r, wechat.Outage, wechat.DropResponses, wechat.SendProbeSignatures)(broken), broken == wechatsim.EndpointQuery
	case 3:
		set := pick(r, wechat.SetBalanceShort, wechat.SetUserAccountAbnormal)
		set(true)
		r.mend = func() { set(false) }
	}
	wechat.SetNotificationsHeld(r.oneIn(2))
	wechat.SetRefundsHeld(r.oneIn(3))
}

// shuffleNews loses half of the held notifications, and delivers the rest, and all of one order's again, in any order.
func (r *trading) shuffleNews() {
	news := r.shop.WeChat.TakeHeld()
	// The worker's calls run side by side, so their number and order must not steer the seed.
	dice := rand.New(rand.NewPCG(r.Uint64(), 0))
	news = slices.DeleteFunc(news, func(wechatsim.Notification) bool { return dice.IntN(2) == 0 })
	if o := pick(r, r.orders...); o != nil {
		news = append(news, r.shop.WeChat.Notifications(o.paymentNo)...)
	}
	for _, i := range dice.Perm(len(news)) {
		r.shop.Must(r.shop.WeChat.Deliver(r.t.Context(), news[i]))
	}
	r.follow()
}

func (r *trading) finishRefunds() {
	r.endRefunds(wechatsim.RefundSuccess, wechatsim.RefundClosed, wechatsim.RefundAbnormal)
}

// endRefunds gives each refund that WeChat is holding one of the verdicts.
func (r *trading) endRefunds(verdicts ...wechatsim.RefundStatus) {
	dice := rand.New(rand.NewPCG(r.Uint64(), 0))
	for _, o := range r.orders {
		for _, held := range r.shop.WeChat.Refunds(o.paymentNo) {
			verdict := verdicts[dice.IntN(len(verdicts))]
			if held.Status == wechatsim.RefundProcessing || held.Status == wechatsim.RefundAbnormal && verdict != held.Status {
				r.shop.Must(r.shop.WeChat.FinishRefund(r.t.Context(), held.OutRefundNo, verdict))
			}
		}
	}
}

// killWorker plays a worker that leases all that is due, may get as far as sending the refunds, and dies.
func (r *trading) killWorker() {
	ctx, a := r.t.Context(), r.shop.App
	r.shop.Advance(time.Minute)
	_, err := outbox.NewLeaseHolder(a.Env).Lease(ctx, 99, nil)
	r.shop.Must(err)
	_, err = payment.LeasePayments(ctx, a.Env, 99)
	r.shop.Must(err)
	refunds, err := payment.LeaseRefunds(ctx, a.Env, 99)
	r.shop.Must(err)
	if r.oneIn(2) {
		for _, sent := range refunds {
			p, err := a.DB.PaymentGet(ctx, sent.PaymentID)
			r.shop.Must(err)
			if sent.Status == "pending" {
				_, _ = a.Refunds.Pay.Refund(ctx, wechatpay.RefundRequest{ // nobody is left to hear the answer
					OutTradeNo: p.PaymentNo, OutRefundNo: sent.RefundNo, RefundFen: sent.AmountFen, TotalFen: p.AmountFen, NotifyURL: a.Refunds.NotifyURL,
				})
			}
		}
	}
	r.shop.Must(r.shop.WeChat.Wait(ctx))
	r.shop.RestartWorker()
}

// recoverAll mends WeChat, though what it held back stays lost, and lets the shop and its staff catch up.
func (r *trading) recoverAll() {
	r.mend()
	r.deaf = false
	r.shop.WeChat.SetNotificationsHeld(false)
	r.shop.WeChat.SetRefundsHeld(false)
	r.shop.WeChat.SetRefundSpacing(false)
	r.endRefunds(wechatsim.RefundSuccess)
	r.pass(time.Hour)
	for _, stuck := range r.shop.Owner.Query("refunds(statuses: [ABNORMAL], first: 100) { nodes { id amount } }").OK().Get("nodes").Array() {
		if id := stuck.Get("id").String(); r.oneIn(2) {
			r.shop.Owner.Mutate("refundRetry(id: ?)", id).OK()
		} else {
			r.shop.Owner.Mutate("refundSettleOffline(id: ?, note: ?)", id, "现金").OK()
			r.offlineFen += int(stuck.Get("amount").Int())
		}
	}
	// The first bills may turn up late payments, whose refunds stand on the next.
	for _, d := range []time.Duration{time.Hour, 48 * time.Hour, 48 * time.Hour} {
		r.pass(d)
	}
}
