package wechatsim

import (
	"cmp"
	"context"
	"fmt"
	"time"
)

// This file plays the shop's owner, who does things at WeChat that Larder is not told of.

// The accounts to which a refund can go.
const (
	customerAccount = "支付用户零钱"
	merchantAccount = "商户基本账户"
)

// RefundInConsole refunds some of a payment as the merchant console does: under
// a number of WeChat's own making, which it returns, and with no notification.
// The refund succeeds at once, unless refunds are held.
func (s *Simulator) RefundInConsole(outTradeNo string, fen int64) (outRefundNo string, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	o := s.books.byNo[outTradeNo]
	now := s.now()
	if o == nil || !o.paid() {
		return "", ErrUnknownPayment
	}
	if fen < 1 {
		return "", badParam("a refund must be at least 1 fen")
	}
	if err := refundable(o, fen, now); err != nil {
		return "", err
	}
	r := &refund{Refund: Refund{
		OutRefundNo: newID("9000", now, 12), RefundID: newID("5030", now, 17),
		RefundFen: fen, Status: RefundProcessing, CreatedAt: now,
	}}
	if !s.switches.refundsHeld {
		r.Status, r.SucceededAt = RefundSuccess, now.Truncate(time.Second)
	}
	o.State = PaymentRefunded
	o.Refunds = append(o.Refunds, r)
	return r.OutRefundNo, s.books.save(o)
}

// ReturnRefundToMerchant resolves an abnormal refund by putting its money into the
// merchant's own account. WeChat reports that as a success, and notifies the shop.
func (s *Simulator) ReturnRefundToMerchant(ctx context.Context, outRefundNo string) error {
	return s.finishRefund(ctx, outRefundNo, RefundSuccess, true)
}

// A Till is somewhere else that takes money under the shop's merchant number.
type Till struct {
	// AppID is empty for the mini-program's own.
	AppID     string
	TradeType string
}

// Tills that a shop may have besides Larder.
var (
	// Scanner reads customers' payment codes, under the mini-program's AppID.
	Scanner = Till{TradeType: "MICROPAY"}
	// OtherApp is another mini-program, or an official account.
	OtherApp = Till{AppID: "wx00000000000000ff", TradeType: jsapi}
)

// AddTillPayment books a payment, made now, at another till. It shows in queries, the bill and ReceivedFen.
func (s *Simulator) AddTillPayment(till Till, outTradeNo string, totalFen int64) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.books.byNo[outTradeNo] != nil {
		return fmt.Errorf("wechatsim: payment %s exists", outTradeNo)
	}
	req := prepayRequest{
		AppID:       cmp.Or(till.AppID, s.keys.AppID),
		MchID:       s.keys.MchID,
		OutTradeNo:  outTradeNo,
		Description: "Paid outside Larder",
	}
	req.Amount.Total = totalFen
	req.Payer.OpenID = OpenID("stray")
	o := &order{Request: req, TradeType: till.TradeType, CreatedAt: s.now()}
	o.markPaid(o.CreatedAt)
	return s.books.save(o)
}

// AddUnmatchedPayment books a payment, made now in the mini-program, that the shop
// has no record of and is never told of, like one whose order a restore has lost.
func (s *Simulator) AddUnmatchedPayment(outTradeNo string, totalFen int64) error {
	return s.AddTillPayment(Till{TradeType: jsapi}, outTradeNo, totalFen)
}

// AddNotifiedUnmatchedPayment is AddUnmatchedPayment with a notification, to where the shop last asked for one.
func (s *Simulator) AddNotifiedUnmatchedPayment(ctx context.Context, outTradeNo string, totalFen int64) error {
	if err := s.AddUnmatchedPayment(outTradeNo, totalFen); err != nil {
		return err
	}
	s.mu.Lock()
	n := s.books.byNo[outTradeNo].paymentNotification(s.now())
	for o := range s.books.orders {
		n.url = cmp.Or(o.Request.NotifyURL, n.url)
	}
	s.mu.Unlock()
	if n.url != "" {
		s.notify(ctx, n)
	}
	return nil
}
