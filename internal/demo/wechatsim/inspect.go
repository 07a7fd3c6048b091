package wechatsim

import (
	"slices"
	"time"
)

// PaymentState is WeChat Pay's trade_state.
type PaymentState string

// The states of a payment.
const (
	PaymentOpen     PaymentState = "NOTPAY" // also once it has expired
	PaymentPaid     PaymentState = "SUCCESS"
	PaymentRefunded PaymentState = "REFUND" // paid, and some refund has been accepted
	PaymentClosed   PaymentState = "CLOSED"
)

// RefundStatus is WeChat Pay's status of a refund.
type RefundStatus string

// The statuses of a refund.
const (
	RefundProcessing RefundStatus = "PROCESSING"
	RefundSuccess    RefundStatus = "SUCCESS"
	RefundClosed     RefundStatus = "CLOSED"
	RefundAbnormal   RefundStatus = "ABNORMAL"
)

// Payment is a snapshot of a payment.
type Payment struct {
	OutTradeNo    string
	Description   string
	OpenID        string
	Package       string // for Pay: "prepay_id=" and the newest ID
	TotalFen      int64
	State         PaymentState
	ExpiresAt     time.Time
	TransactionID string    // empty until paid
	PaidAt        time.Time // zero until paid
}

// Refund is a snapshot of an accepted refund.
type Refund struct {
	OutRefundNo string
	RefundID    string
	Reason      string
	RefundFen   int64
	Status      RefundStatus
	CreatedAt   time.Time
	SucceededAt time.Time // zero until it succeeds
	ToMerchant  bool      // it succeeded only in going back to the merchant
}

// Payment returns the payment with this number, if there is one.
func (s *Simulator) Payment(outTradeNo string) (Payment, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	o := s.books.byNo[outTradeNo]
	if o == nil {
		return Payment{}, false
	}
	return o.snapshot(s.now()), true
}

// OpenPayments returns those that a customer could pay now, newest first.
func (s *Simulator) OpenPayments() []Payment {
	s.mu.Lock()
	defer s.mu.Unlock()
	var open []Payment
	now := s.now()
	for o := range s.books.orders {
		if len(o.Prepays) > 0 && o.payable(o.Prepays[len(o.Prepays)-1].ID, now) == nil {
			open = append(open, o.snapshot(now))
		}
	}
	slices.Reverse(open)
	return open
}

// Refunds returns the accepted refunds of a payment, oldest first.
func (s *Simulator) Refunds(outTradeNo string) []Refund {
	s.mu.Lock()
	defer s.mu.Unlock()
	var refunds []Refund
	if o := s.books.byNo[outTradeNo]; o != nil {
		for _, r := range o.Refunds {
			refunds = append(refunds, r.Refund)
		}
	}
	return refunds
}

// ReceivedFen returns all that customers have paid, before refunds.
func (s *Simulator) ReceivedFen() int64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	var sum int64
	for o := range s.books.orders {
		if o.paid() {
			sum += o.Request.Amount.Total
		}
	}
	return sum
}

// RefundedFen returns all that has gone back to customers: successful refunds only.
func (s *Simulator) RefundedFen() int64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	var sum int64
	for o := range s.books.orders {
		for _, r := range o.Refunds {
			if r.Status == RefundSuccess && !r.ToMerchant {
				sum += r.RefundFen
			}
		}
	}
	return sum
}

func (o *order) snapshot(now time.Time) Payment {
	p := Payment{
		OutTradeNo:    o.Request.OutTradeNo,
		Description:   o.Request.Description,
		OpenID:        o.Request.Payer.OpenID,
		TotalFen:      o.Request.Amount.Total,
		State:         o.stateAt(now),
		ExpiresAt:     o.ExpiresAt,
		TransactionID: o.TransactionID,
		PaidAt:        o.PaidAt,
	}
	if len(o.Prepays) > 0 {
		p.Package = packagePrefix + o.Prepays[len(o.Prepays)-1].ID
	}
	return p
}
