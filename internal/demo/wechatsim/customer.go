package wechatsim

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"
)

const (
	packagePrefix  = "prepay_id="
	prepayLifetime = 2 * time.Hour
)

// Why a customer cannot pay.
var (
	ErrUnknownPayment = errors.New("there is no such payment")
	ErrAlreadyPaid    = errors.New("this payment has already been made")
	ErrClosed         = errors.New("this payment has been closed")
	ErrExpired        = errors.New("this payment has expired")
)

// Pay plays the customer who confirms the payment sheet. It takes the package
// argument of wx.requestPayment, or the bare prepay ID.
//
// Unless notifications are held, the shop has been notified once by the time it
// returns. If the shop did not acknowledge, the payment stands all the same, and
// the notification is retried in the background.
func (s *Simulator) Pay(ctx context.Context, packageOrPrepayID string) (outTradeNo string, err error) {
	return s.pay(ctx, packageOrPrepayID, false)
}

// PayAnyway is Pay for a payment that may be closed or expired: the money that
// lands after the shop has given up on it.
func (s *Simulator) PayAnyway(ctx context.Context, packageOrPrepayID string) (outTradeNo string, err error) {
	return s.pay(ctx, packageOrPrepayID, true)
}

func (s *Simulator) pay(ctx context.Context, pkg string, evenIfLate bool) (string, error) {
	n, err := s.takeMoney(strings.TrimPrefix(pkg, packagePrefix), evenIfLate)
	if err != nil {
		return "", err
	}
	s.notify(ctx, n)
	return n.OutTradeNo, nil
}

func (s *Simulator) takeMoney(prepayID string, evenIfLate bool) (Notification, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	o := s.books.byPrepayID[prepayID]
	if o == nil {
		return Notification{}, ErrUnknownPayment
	}
	now := s.now()
	err := o.payable(prepayID, now)
	if err != nil && (o.paid() || !evenIfLate) {
		return Notification{}, err
	}
	o.markPaid(now)
	n := o.paymentNotification(now)
	o.notifications = append(o.notifications, n)
	return n, s.books.save(o)
}

// payable says why the order cannot be paid with this one of its prepay IDs.
func (o *order) payable(prepayID string, now time.Time) error {
	i := slices.IndexFunc(o.Prepays, func(p prepay) bool { return p.ID == prepayID })
	issued := o.Prepays[i].IssuedAt
	switch {
	case o.paid():
		return ErrAlreadyPaid
	case o.stateAt(now) == PaymentClosed:
		return ErrClosed
	case !now.Before(o.ExpiresAt), now.Sub(issued) >= prepayLifetime:
		return ErrExpired
	}
	return nil
}

func (o *order) markPaid(now time.Time) {
	o.State = PaymentPaid
	o.PaidAt = now.Truncate(time.Second)
	o.TransactionID = newID("4200", now, 16)
}
