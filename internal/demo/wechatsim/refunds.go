package wechatsim

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"regexp"
	"time"
)

const (
	maxRefunds    = 50
	refundWindow  = 365 * 24 * time.Hour
	refundSpacing = time.Minute
)

var (
	outRefundNoRule = regexp.MustCompile(`^[0-9A-Za-z_|*@-]{1,64}$`)
	errNoRefund     = &refusal{http.StatusNotFound, "RESOURCE_NOT_EXISTS", "no such refund"}
)

type refundRequest struct {
	OutTradeNo  string `json:"out_trade_no"`
	OutRefundNo string `json:"out_refund_no"`
	Reason      string `json:"reason"`
	NotifyURL   string `json:"notify_url"`
	Amount      struct {
		Refund   int64  `json:"refund"`
		Total    int64  `json:"total"`
		Currency string `json:"currency"`
	} `json:"amount"`
}

func (r refundRequest) validate() error {
	switch {
	case !outTradeNoRule.MatchString(r.OutTradeNo):
		return badParam("out_trade_no must be 6 to 32 digits, letters or _-*")
	case !outRefundNoRule.MatchString(r.OutRefundNo):
		return badParam("out_refund_no must be 1 to 64 digits, letters or _-|*@")
	case len(r.Reason) > 80:
		return badParam("reason must be at most 80 bytes")
	case r.NotifyURL != "" && !validNotifyURL(r.NotifyURL):
		return badParam("notify_url must be HTTPS, without a query, and at most 255 bytes")
	case r.Amount.Refund < 1:
		return badParam("amount.refund must be at least 1")
	case r.Amount.Currency != "CNY":
		return badParam("amount.currency must be CNY")
	}
	return nil
}

func (s *Simulator) acceptRefund(r request) (any, error) {
	var req refundRequest
	if err := r.decode(&req); err != nil {
		return nil, err
	}
	if err := req.validate(); err != nil {
		return nil, err
	}
	o := s.books.byNo[req.OutTradeNo]
	if o == nil || !o.paid() {
		return nil, &refusal{http.StatusNotFound, "RESOURCE_NOT_EXISTS", "no such paid order"}
	}
	if req.Amount.Total != o.Request.Amount.Total {
		return nil, badRequest("amount.total is not the order's total")
	}
	if owner, earlier := s.books.refund(req.OutRefundNo); earlier != nil {
		if owner != o || earlier.RefundFen != req.Amount.Refund {
			return nil, badRequest("out_refund_no was used with another order or amount")
		}
		return earlier.response(o), nil
	}
	now := s.now()
	if err := refundable(o, req.Amount.Refund, now); err != nil {
		return nil, err
	}
	if err := s.refundFault(o, now); err != nil {
		return nil, err
	}

	accepted := &refund{NotifyURL: req.NotifyURL, Refund: Refund{
		OutRefundNo: req.OutRefundNo,
		RefundID:    newID("5030", now, 17),
		Reason:      req.Reason,
		RefundFen:   req.Amount.Refund,
		Status:      RefundProcessing,
		CreatedAt:   now,
	}}
	o.State = PaymentRefunded
	o.Refunds = append(o.Refunds, accepted)
	if !s.switches.refundsHeld {
		s.succeedSoon(accepted.OutRefundNo)
	}
	return accepted.response(o), s.books.save(o)
}

// leftFen returns how much of the order can still be refunded.
func (o *order) leftFen() int64 {
	left := o.Request.Amount.Total
	for _, r := range o.Refunds {
		if r.Status != RefundClosed {
			left -= r.RefundFen
		}
	}
	return left
}

// refundable says why the order cannot take a new refund of this much.
func refundable(o *order, fen int64, now time.Time) error {
	switch left := o.leftFen(); {
	case fen > left:
		return badRequest(fmt.Sprintf("only %d fen are left to refund", left))
	case len(o.Refunds) >= maxRefunds:
		return badRequest("an order takes at most 50 refunds")
	case now.Sub(o.PaidAt) > refundWindow:
		return badRequest("the payment is over a year old")
	}
	return nil
}

// refundFault says why the switches reject a new refund that comes through the API.
func (s *Simulator) refundFault(o *order, now time.Time) error {
	switch n := len(o.Refunds); {
	case !s.switches.refundsUnspaced && n > 0 && now.Sub(o.Refunds[n-1].CreatedAt) < refundSpacing:
		return &refusal{http.StatusTooManyRequests, "FREQUENCY_LIMITED", "refunds of one order must be a minute apart"}
	case s.switches.balanceShort:
		return &refusal{http.StatusForbidden, "NOT_ENOUGH", "the merchant's balance is too low"}
	case s.switches.userAccountAbnormal:
		return &refusal{http.StatusForbidden, "USER_ACCOUNT_ABNORMAL", "the customer's account is closed"}
	}
	return nil
}

func (s *Simulator) queryRefund(r request) (any, error) {
	o, found := s.books.refund(r.PathValue("no"))
	if found == nil {
		return nil, errNoRefund
	}
	return found.response(o), nil
}

// FinishRefund moves a processing refund to RefundSuccess, RefundClosed or
// RefundAbnormal, or an abnormal one to either of the first two, and notifies
// the shop as Pay does. See SetRefundsHeld.
func (s *Simulator) FinishRefund(ctx context.Context, outRefundNo string, status RefundStatus) error {
	return s.finishRefund(ctx, outRefundNo, status, false)
}

func (s *Simulator) finishRefund(ctx context.Context, outRefundNo string, status RefundStatus, toMerchant bool) error {
	n, err := s.moveRefund(outRefundNo, status, toMerchant)
	if err != nil {
		return fmt.Errorf("wechatsim: finish refund %s: %w", outRefundNo, err)
	}
	if n.url != "" {
		s.notify(ctx, n)
	}
	return nil
}

func (s *Simulator) moveRefund(outRefundNo string, to RefundStatus, toMerchant bool) (Notification, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	o, r := s.books.refund(outRefundNo)
	if r == nil {
		return Notification{}, errNoRefund
	}
	if r.Status == RefundSuccess || r.Status == RefundClosed || r.Status == to || to == RefundProcessing {
		return Notification{}, fmt.Errorf("it cannot go from %s to %s", r.Status, to)
	}
	if toMerchant && r.Status != RefundAbnormal {
		return Notification{}, fmt.Errorf("one that is %s cannot go back to the merchant", r.Status)
	}
	now := s.now()
	r.Status, r.ToMerchant = to, toMerchant
	if to == RefundSuccess {
		r.SucceededAt = now.Truncate(time.Second)
	}
	n := r.notification(o, now)
	if n.url != "" {
		o.notifications = append(o.notifications, n)
	}
	return n, s.books.save(o)
}

// succeedSoon finishes a refund in the background, where its notification may
// overtake the response that accepted it. The caller holds the lock.
func (s *Simulator) succeedSoon(outRefundNo string) {
	s.spawn(func(ctx context.Context) {
		if err := s.FinishRefund(ctx, outRefundNo, RefundSuccess); err != nil {
			slog.WarnContext(ctx, "simulated refund did not finish", "error", err)
		}
	})
}

// resumeRefunds finishes those that the last run left processing.
func (s *Simulator) resumeRefunds() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for o := range s.books.orders {
		for _, r := range o.Refunds {
			if r.Status == RefundProcessing {
				s.succeedSoon(r.OutRefundNo)
			}
		}
	}
}

// fields are what a response and a notification have in common.
func (r *refund) fields(o *order) (all, amount object) {
	total := o.Request.Amount.Total
	amount = object{"total": total, "refund": r.RefundFen, "payer_total": total, "payer_refund": r.RefundFen}
	all = object{
		"transaction_id":        o.TransactionID,
		"out_trade_no":          o.Request.OutTradeNo,
		"refund_id":             r.RefundID,
		"out_refund_no":         r.OutRefundNo,
		"user_received_account": customerAccount,
		"amount":                amount,
	}
	if r.Status == RefundSuccess {
		all["success_time"] = timestamp(r.SucceededAt)
	}
	if r.ToMerchant {
		all["user_received_account"] = merchantAccount
	}
	return all, amount
}

func (r *refund) response(o *order) object {
	all, amount := r.fields(o)
	all["status"] = r.Status
	all["channel"] = "ORIGINAL"
	all["create_time"] = timestamp(r.CreatedAt)
	amount["settlement_total"] = o.Request.Amount.Total
	amount["settlement_refund"] = r.RefundFen
	amount["discount_refund"] = 0
	amount["currency"] = "CNY"
	return all
}
