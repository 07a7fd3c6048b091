// Package fulfil takes a paid order to the customer: packing, the rider's
// steps or the handing over in the shop, and completion.
package fulfil

import (
	"context"
	"errors"
	"time"

	"larder/db"
	"larder/internal/flow/cancel"
	"larder/internal/flow/points"
	"larder/internal/flow/refund"
	"larder/internal/shop"
	"larder/internal/shop/inventory"
	"larder/internal/shop/order"
	"larder/internal/shop/outbox"
	"larder/internal/shop/payment"
)

const (
	notInStock = "打包时缺货"
	unpacked   = "拆包时已退款"
	shortfall  = "缺货或重量不足"
)

// A Service moves paid orders along.
type Service struct {
	Env     *shop.Env
	Refunds *refund.Service
	// AutoComplete is how long after delivery an order completes by itself.
	AutoComplete time.Duration
	// NeedsProof refuses a delivery that has neither the customer's code nor a photo.
	NeedsProof bool
}

// Pack marks a paid order ready, and refunds what is missing or under weight.
// An order of which nothing could be packed is cancelled.
func (s *Service) Pack(ctx context.Context, by shop.Actor, orderNo string, version *int, p order.Packing) (db.Order, error) {
	var c shop.Check
	c.Lines(len(p.Weights), "weights")
	c.Lines(len(p.Missing), "missing")
	if err := c.Err(); err != nil {
		return db.Order{}, err
	}
	if err := s.Refunds.VerifyByOrderNo(ctx, by, orderNo); err != nil {
		return db.Order{}, err
	}
	return order.Change(ctx, s.Env, by, orderNo, func(tx *shop.Tx, o *db.Order) error {
		before := o.Status
		if err := order.StateMachine.Move(new(o.Status), db.OrderStatusPacked); err != nil {
			return err
		}
		if err := order.CheckVersion(*o, version); err != nil {
			return err
		}
		if err := refund.CheckDeliverable(ctx, tx, *o); err != nil {
			return err
		}
		if err := pack(ctx, tx, o, p); err != nil {
			return err
		}
		return order.Audit(ctx, tx, "orderPack", before, *o, "", p)
	})
}

func pack(ctx context.Context, tx *shop.Tx, o *db.Order, p order.Packing) error {
	account, err := order.LoadAccount(ctx, tx, *o)
	if err != nil {
		return err
	}
	fen, err := account.Pack(p)
	if err != nil {
		return err
	}
	if len(account.Remaining()) == 0 {
		return cancel.Order(ctx, tx, o, notInStock, false)
	}
	if err := order.Move(ctx, tx, o, db.OrderStatusPacked, tx.Now); err != nil {
		return err
	}
	if o.Fulfilment == db.FulfilmentPickup {
		if err := outbox.Add(ctx, tx, order.Dispatched{Ref: order.Ref{OrderID: o.ID}}); err != nil {
			return err
		}
	}
	if err := order.SaveLines(ctx, tx, account.Lines); err != nil {
		return err
	}
	if err := refund.SaveUnassigned(ctx, tx, account); err != nil {
		return err
	}
	if _, err := refund.Start(ctx, tx, *o, payment.OwedRefund{Fen: fen, Cause: db.RefundCausePacking, Reason: shortfall}); err != nil {
		return err
	}
	if err := points.SyncOrder(ctx, tx, *o); err != nil {
		return err
	}
	if err := inventory.WriteOff(ctx, tx, o.ID, order.ByLine(p.Missing), notInStock); err != nil {
		return err
	}
	return inventory.CheckNotRecalledOrExpired(ctx, tx, o.ID)
}

// Unpack takes back the packing of an order that has not left, so that it is packed again. Safe to repeat.
func (s *Service) Unpack(ctx context.Context, by shop.Actor, orderNo string, version *int, reason string) (db.Order, error) {
	var c shop.Check
	if !c.Text(reason, shop.MaxNote, "reason") {
		return db.Order{}, c.Err()
	}
	return order.Change(ctx, s.Env, by, orderNo, func(tx *shop.Tx, o *db.Order) error {
		if o.Status == db.OrderStatusPaid {
			return nil
		}
		if err := order.CheckVersion(*o, version); err != nil {
			return err
		}
		if err := unpack(ctx, tx, o); err != nil {
			return err
		}
		return order.Audit(ctx, tx, "orderUnpack", db.OrderStatusPacked, *o, reason, nil)
	})
}

// unpack also writes off what was refunded while it was packed, which would otherwise count as being on the shelf again.
func unpack(ctx context.Context, tx *shop.Tx, o *db.Order) error {
	if err := order.Unpack(ctx, tx, o); err != nil {
		return err
	}
	account, err := order.LoadAccount(ctx, tx, *o)
	if err != nil {
		return err
	}
	if err := order.MarkWrittenOff(ctx, tx, account); err != nil {
		return err
	}
	return inventory.WriteOff(ctx, tx, o.ID, account.AwaitingWriteOff(), unpacked)
}

// Complete ends a delivered order. Safe to repeat.
func (s *Service) Complete(ctx context.Context, by shop.Actor, orderNo string) (db.Order, error) {
	return order.Change(ctx, s.Env, by, orderNo, func(tx *shop.Tx, o *db.Order) error {
		if o.Status == db.OrderStatusCompleted {
			return nil
		}
		if err := order.Move(ctx, tx, o, db.OrderStatusCompleted, tx.Now); err != nil {
			return err
		}
		return points.SyncOrder(ctx, tx, *o)
	})
}

// CompleteOverdue completes the orders whose customers have not confirmed them in time.
func (s *Service) CompleteOverdue(ctx context.Context) error {
	overdue, err := s.Env.DB.OrdersDeliveredBefore(ctx, s.Env.Now().Add(-s.AutoComplete))
	for _, orderNo := range overdue {
		_, failure := s.Complete(ctx, shop.System, orderNo)
		err = errors.Join(err, failure)
	}
	return err
}
