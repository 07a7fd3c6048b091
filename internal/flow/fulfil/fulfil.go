// Package fulfil takes a paid order to the customer: packing, the rider's
// steps or the handing over in the shop, and completion.
package fulfil

import (
	"context"
	"errors"
	"fmt"
	"time"

	"larder/db"
	"larder/internal/flow/cancel"
	"larder/internal/flow/margin"
	"larder/internal/flow/notify"
	"larder/internal/flow/points"
	"larder/internal/flow/refund"
	"larder/internal/flow/shortage"
	"larder/internal/shop"
	"larder/internal/shop/inventory"
	"larder/internal/shop/order"
	"larder/internal/shop/payment"
)

const (
	unpacked  = "拆包时已退款"
	shortfall = "缺货或重量不足"
)

// A Service moves paid orders along.
type Service struct {
	Env     *shop.Env
	Refunds *refund.Service
	Notify  *notify.Service
	// AutoComplete is how long after delivery an order completes by itself.
	AutoComplete time.Duration
	// NeedsProof refuses a delivery that has neither the customer's code nor a photo.
	NeedsProof bool
}

// Pack marks a paid order ready, and refunds what is missing or under weight.
// An order of which nothing could be packed is cancelled.
func (s *Service) Pack(
	ctx context.Context, by shop.Actor, orderNo string, version *int, packing order.Packing,
) (db.Order, error) {
	var c shop.Check
	c.Lines(len(packing.Weights), "weights")
	c.Lines(len(packing.Missing), "missing")
	if err := c.Err(); err != nil {
		return db.Order{}, err
	}
	seen, err := order.Find(ctx, s.Env.DB, by, orderNo)
	if err != nil {
		return db.Order{}, err
	}
	if err := shortage.FillFor(ctx, s.Env, seen); err != nil {
		return db.Order{}, err
	}
	if err := s.Refunds.Verify(ctx, seen.ID); err != nil {
		return db.Order{}, err
	}
	return order.Change(ctx, s.Env, by, orderNo, func(tx *shop.Tx, o *db.Order) error {
		before := o.Status
		// Only a copy is moved here, so that a wrong status is refused before a stale version.
		status := o.Status
		if err := order.StateMachine.Move(&status, db.OrderStatusPacked); err != nil {
			return err
		}
		if err := order.CheckVersion(*o, version); err != nil {
			return err
		}
		if err := s.pack(ctx, tx, o, packing); err != nil {
			return err
		}
		return order.Audit(ctx, tx, "orderPack", before, *o, "", packing)
	})
}

func (s *Service) pack(ctx context.Context, tx *shop.Tx, o *db.Order, packing order.Packing) error {
	account, err := order.LoadAccount(ctx, tx, *o)
	if err != nil {
		return fmt.Errorf("load the order's account: %w", err)
	}
	if err := refund.CheckDeliverable(ctx, tx, *o, account.Payments); err != nil {
		return err
	}
	unassignedFen := account.UnassignedFen
	fen, err := account.Pack(packing)
	if err != nil {
		return err
	}
	if len(account.Remaining()) == 0 {
		if err := cancel.Order(ctx, tx, o, inventory.NotInStock, false); err != nil {
			return fmt.Errorf("cancel the order: %w", err)
		}
		return nil
	}
	if err := order.Move(ctx, tx, o, db.OrderStatusPacked, tx.Now); err != nil {
		return fmt.Errorf("mark the order packed: %w", err)
	}
	if o.Fulfilment == db.FulfilmentPickup {
		if err := s.Notify.PublishDispatch(ctx, tx, *o); err != nil {
			return fmt.Errorf("publish that the order is ready: %w", err)
		}
	}
	if err := order.SaveLines(ctx, tx, account.Lines); err != nil {
		return fmt.Errorf("save the packed lines: %w", err)
	}
	if account.UnassignedFen != unassignedFen {
		if err := refund.SaveUnassigned(ctx, tx, account); err != nil {
			return fmt.Errorf("save the unassigned money: %w", err)
		}
	}
	owed := payment.OwedRefund{Fen: fen, Cause: db.RefundCausePacking, Reason: shortfall}
	if _, err := refund.Start(ctx, tx, *o, owed); err != nil {
		return fmt.Errorf("refund the shortfall: %w", err)
	}
	if err := points.SyncOrder(ctx, tx, *o); err != nil {
		return fmt.Errorf("sync the order's points: %w", err)
	}
	scaleGrams, err := inventory.Pack(ctx, tx, *o, account.Lines, order.ByLine(packing.Missing), tx.Now)
	if err != nil {
		return fmt.Errorf("take the goods off the shelf: %w", err)
	}
	if err := order.AddScaleGrams(ctx, tx, o.ID, scaleGrams); err != nil {
		return fmt.Errorf("record what the scale changed: %w", err)
	}
	if err := margin.SyncPacking(ctx, tx, *o); err != nil {
		return fmt.Errorf("enter the order's sales: %w", err)
	}
	// The stock is locked by now, so no recall can come between this check and the commit.
	reservations, err := inventory.Reservations(ctx, tx.Queries, o.ID)
	if err != nil {
		return fmt.Errorf("load the order's batches: %w", err)
	}
	return inventory.CheckNotRecalledOrExpired(reservations, tx.Now)
}

// checkMayMove refuses a locked order whose money has gone back, or whose goods are recalled or expired.
// It returns the order's payments.
func checkMayMove(ctx context.Context, tx *shop.Tx, o db.Order) (payment.Payments, error) {
	var (
		payments     []db.Payment
		reservations []db.ReservationsByOrderRow
	)
	reads := tx.NewBatch()
	shop.Queue(reads, (*db.Queries).PaymentsOfOrder, o.ID, shop.Into(&payments))
	inventory.QueueReservations(reads, o.ID, &reservations)
	if err := reads.Send(ctx); err != nil {
		return nil, fmt.Errorf("read the order's goods and money: %w", err)
	}
	if err := refund.CheckDeliverable(ctx, tx, o, payments); err != nil {
		return nil, err
	}
	return payments, inventory.CheckNotRecalledOrExpired(reservations, tx.Now)
}

// Unpack takes back the packing of an order that has not left, so that it is packed again. Safe to repeat.
func (s *Service) Unpack(
	ctx context.Context, by shop.Actor, orderNo string, version *int, reason string,
) (db.Order, error) {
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

// unpack takes a locked order back to paid. It writes off what was refunded while the order was packed,
// which would otherwise count as being on the shelf again.
func unpack(ctx context.Context, tx *shop.Tx, o *db.Order) error {
	if err := order.CheckUnpack(*o); err != nil {
		return err
	}
	account, err := order.LoadAccount(ctx, tx, *o)
	if err != nil {
		return fmt.Errorf("load the order's account: %w", err)
	}
	if err := order.MarkWrittenOff(ctx, tx, account); err != nil {
		return fmt.Errorf("mark the refunded units written off: %w", err)
	}
	if err := inventory.WriteOff(ctx, tx, o.ID, account.AwaitingWriteOff(), unpacked); err != nil {
		return fmt.Errorf("write off the refunded units: %w", err)
	}
	if err := inventory.Unpack(ctx, tx, *o); err != nil {
		return fmt.Errorf("put the goods back on the shelf: %w", err)
	}
	// This follows the stock, because it forgets the weights by which goods are written off.
	if err := order.Unpack(ctx, tx, o); err != nil {
		return fmt.Errorf("mark the order unpacked: %w", err)
	}
	return margin.SyncOrder(ctx, tx, *o)
}

// Complete ends a delivered order. Safe to repeat.
func (s *Service) Complete(ctx context.Context, by shop.Actor, orderNo string) (db.Order, error) {
	return order.Change(ctx, s.Env, by, orderNo, func(tx *shop.Tx, o *db.Order) error {
		if o.Status == db.OrderStatusCompleted {
			return nil
		}
		if err := order.Move(ctx, tx, o, db.OrderStatusCompleted, tx.Now); err != nil {
			return fmt.Errorf("mark the order completed: %w", err)
		}
		if err := points.SyncOrder(ctx, tx, *o); err != nil {
			return fmt.Errorf("sync the order's points: %w", err)
		}
		return nil
	})
}

// CompleteOverdue completes the orders whose customers have not confirmed them in time.
func (s *Service) CompleteOverdue(ctx context.Context) error {
	overdue, err := s.Env.DB.OrdersDeliveredBefore(ctx, s.Env.Now().Add(-s.AutoComplete))
	if err != nil {
		return fmt.Errorf("find overdue orders: %w", err)
	}
	for _, orderNo := range overdue {
		_, failure := s.Complete(ctx, shop.System, orderNo)
		err = errors.Join(err, failure)
	}
	return err
}
