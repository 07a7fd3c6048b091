package notify

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/platform/wechat"
	"larder/internal/shop"
	"larder/internal/shop/notice"
	"larder/internal/shop/order"
	"larder/internal/shop/payment"
)

var errNoPayer = shop.ObstacleError{
	Kind: db.ObstaclePayerUnknown,
	Text: "the customer's account is closed, and WeChat does not name the payer: " +
		"enter the shipment in the mini-program console",
}

var logistics = map[db.Fulfilment]wechat.Logistics{
	db.FulfilmentDelivery: wechat.SameCity,
	db.FulfilmentPickup:   wechat.SelfPickup,
}

// AddShippingReport starts the report of an order that has left the shop, if it was paid through WeChat.
func (s *Service) AddShippingReport(ctx context.Context, tx *shop.Tx, o db.Order, payments payment.Payments) error {
	_, paidByWeChat := payments.PaidByWeChat()
	if !s.Shipping || !paidByWeChat {
		return nil
	}
	return notice.AddShipping(ctx, tx, o, *cmp.Or(o.DispatchedAt, o.DeliveredAt))
}

// QueueShippingReport is [Service.AddShippingReport] for a hand-over that was recorded afterwards.
func (s *Service) QueueShippingReport(ctx context.Context, tx *shop.Tx, e order.Shipped) error {
	payments, err := payment.OfOrder(ctx, tx.Queries, e.OrderID)
	if err != nil {
		return fmt.Errorf("load the payments: %w", err)
	}
	o, err := tx.OrderGet(ctx, e.OrderID)
	if err != nil {
		return err
	}
	return s.AddShippingReport(ctx, tx, o, payments)
}

// ReportShipping takes a report to WeChat. A failure there is recorded on the report.
func (s *Service) ReportShipping(ctx context.Context, report db.ShippingReport) error {
	shipment, paid, err := s.shipment(ctx, report)
	if err != nil {
		return fmt.Errorf("describe the shipment: %w", err)
	}
	var attempt notice.Attempt
	attempt.Status, attempt.Failure = s.upload(ctx, shipment, paid)
	if attempt.Failure != nil {
		attempt.Transient = errors.Is(attempt.Failure, wechat.ErrUnavailable) ||
			errors.Is(attempt.Failure, wechat.ErrNoPayment)
		s.Env.Log.WarnContext(ctx, "shipping information is held up", "payment", paid.PaymentNo, "error", attempt.Failure)
	}
	return s.Env.InTx(ctx, shop.System, func(tx *shop.Tx) error {
		return notice.RecordAttempt(ctx, tx, report.ID, attempt)
	})
}

// shipment is the same at each attempt, so that WeChat can tell a repeat from a correction.
func (s *Service) shipment(ctx context.Context, r db.ShippingReport) (none wechat.Shipment, p db.Payment, err error) {
	var (
		o        db.Order
		payments []db.Payment
		lines    []db.OrderItem
		payers   []db.UserCredential
	)
	reads := s.Env.NewBatch()
	shop.Queue(reads, (*db.Queries).OrderGet, r.OrderID, shop.Into(&o))
	shop.Queue(reads, (*db.Queries).PaymentsOfOrder, r.OrderID, shop.Into(&payments))
	shop.Queue(reads, (*db.Queries).OrderItemsOfOrder, r.OrderID, shop.Into(&lines))
	shop.Queue(reads, (*db.Queries).CredentialsByID, []uuid.UUID{r.UserID}, shop.Into(&payers))
	if err := reads.Send(ctx); err != nil {
		return none, p, err
	}
	p, found := payment.Payments(payments).PaidByWeChat()
	if !found {
		return none, p, fmt.Errorf("order %s was not paid through WeChat", o.OrderNo)
	}
	return wechat.Shipment{
		TransactionID: *p.TransactionID,
		OpenID:        openIDOf(payers),
		Logistics:     logistics[o.Fulfilment],
		Goods:         describe(lines),
		At:            r.ShippedAt.In(s.Env.Zone),
	}, p, nil
}

// upload sends a shipment unless WeChat has it already. It asks every time: an earlier response may have been
// lost, a worker may have died, or staff may have entered the shipment by hand.
func (s *Service) upload(ctx context.Context, shipment wechat.Shipment, p db.Payment) (db.ShippingStatus, error) {
	known, err := s.WeChat.Order(ctx, shipment.TransactionID)
	switch {
	case err != nil:
		return "", err
	case known.State.IsShipped():
		return db.ShippingStatusReported, nil
	case known.State == wechat.OrderRefunded && p.OwedFen == p.AmountFen:
		return db.ShippingStatusRefunded, nil // while the shop keeps any of the money, some is frozen
	}
	shipment.OpenID = cmp.Or(shipment.OpenID, known.OpenID)
	if shipment.OpenID == "" {
		return "", errNoPayer
	}
	return db.ShippingStatusReported, s.WeChat.UploadShipping(ctx, shipment)
}
