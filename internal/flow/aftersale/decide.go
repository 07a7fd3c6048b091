package aftersale

import (
	"context"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/flow/cancel"
	"larder/internal/flow/points"
	"larder/internal/flow/refund"
	"larder/internal/platform/money"
	"larder/internal/platform/rows"
	"larder/internal/shop"
	"larder/internal/shop/audit"
	"larder/internal/shop/inventory"
	"larder/internal/shop/order"
	"larder/internal/shop/payment"
)

var (
	errNotReturn    = shop.Refuse(shop.WrongState, "只有退货申请才需要等待退货", "Only a return has goods to wait for.")
	errNotAwaited   = shop.Refuse(shop.WrongState, "该售后单不在等待退货", "This after-sale is not waiting for goods.")
	errStillAwaited = shop.Refuse(shop.WrongState, "该售后单正在等待退货，请在收货时处理", "This after-sale is waiting for its goods. Decide it when they arrive.")
	errNeverPacked  = shop.Refuse(shop.Invalid, "这些商品将不再发货，应全额退款 ¥%s", "These units will not be packed, so all of their ¥%s must be refunded.")
	errGoodsAway    = shop.Refuse(shop.WrongState, "商品还在骑手手上，不能放回库存", "A rider has these goods, so they cannot be restocked.").At("restock")
	errEndsOrder    = shop.Refuse(shop.Invalid, "同意后将没有商品可交付，订单会取消并退回全部 ¥%s。请填写该金额；如只退一部分并照常交付，请拒绝此申请，再在订单里退款",
		"Granting this leaves nothing to hand over, so the order is cancelled and all of its ¥%s goes back. "+
			"Grant that amount. To give less back and still deliver, turn the claim down and refund the order.")
)

// A Decision grants a claim.
type Decision struct {
	// Fen is nil for what the claim is worth; it may not be more.
	Fen *int64
	// Restock puts the units back into their batches. Those never packed go back anyway.
	Restock bool
	Reason  string
}

// Approve grants a claim and starts its refund.
func (s *Service) Approve(ctx context.Context, by shop.Actor, id uuid.UUID, d Decision) (db.AfterSale, error) {
	if err := s.askWeChat(ctx, by, id); err != nil {
		return db.AfterSale{}, err
	}
	return s.decide(ctx, by, id, "afterSaleApprove", d.Reason, func(tx *shop.Tx, o db.Order, claim *db.AfterSale) error {
		if claim.Status == db.AfterSaleStatusAwaitingReturn {
			return errStillAwaited
		}
		return grant(ctx, tx, o, claim, d)
	})
}

// AwaitReturn accepts a return in principle: the money follows when the goods are back.
func (s *Service) AwaitReturn(ctx context.Context, by shop.Actor, id uuid.UUID, reason string) (db.AfterSale, error) {
	return s.decide(ctx, by, id, "afterSaleAwaitReturn", reason, func(tx *shop.Tx, o db.Order, claim *db.AfterSale) error {
		if claim.Type != db.AfterSaleTypeReturn {
			return errNotReturn
		}
		return order.MoveAfterSale(ctx, tx, o, claim, db.AfterSaleStatusAwaitingReturn)
	})
}

// Receive takes in awaited goods, restocks them or writes them off, and starts the refund.
func (s *Service) Receive(ctx context.Context, by shop.Actor, id uuid.UUID, d Decision) (db.AfterSale, error) {
	if err := s.askWeChat(ctx, by, id); err != nil {
		return db.AfterSale{}, err
	}
	return s.decide(ctx, by, id, "afterSaleReceive", d.Reason, func(tx *shop.Tx, o db.Order, claim *db.AfterSale) error {
		if claim.Status != db.AfterSaleStatusAwaitingReturn {
			return errNotAwaited
		}
		if err := grant(ctx, tx, o, claim, d); err != nil || d.Restock {
			return err
		}
		return inventory.WriteOff(ctx, tx, o.ID, order.ByLine(order.AfterSaleUnits(*claim)), d.Reason)
	})
}

// Reject turns an open claim down.
func (s *Service) Reject(ctx context.Context, by shop.Actor, id uuid.UUID, reason string) (db.AfterSale, error) {
	return s.decide(ctx, by, id, "afterSaleReject", reason, func(tx *shop.Tx, o db.Order, claim *db.AfterSale) error {
		return order.MoveAfterSale(ctx, tx, o, claim, db.AfterSaleStatusRejected)
	})
}

// decide is [Service.change] for a decision, whose reason the customer gets to read.
func (s *Service) decide(ctx context.Context, by shop.Actor, id uuid.UUID, action, reason string, work func(*shop.Tx, db.Order, *db.AfterSale) error) (db.AfterSale, error) {
	var c shop.Check
	if !c.Text(reason, shop.MaxNote, "reason") {
		return db.AfterSale{}, c.Err()
	}
	return s.change(ctx, by, id, audit.Entry{Action: action, Reason: reason}, func(tx *shop.Tx, o db.Order, claim *db.AfterSale) error {
		claim.StaffRemark = &reason
		return work(tx, o, claim)
	})
}

// askWeChat finds out what has been refunded of a claim's order already, before more is.
func (s *Service) askWeChat(ctx context.Context, by shop.Actor, id uuid.UUID) error {
	claim, err := s.Env.DB.AfterSaleGet(ctx, db.AfterSaleGetParams{ID: id, UserID: by.Scope()})
	if err != nil {
		return shop.IfMissing(err, order.ErrNoAfterSale)
	}
	return s.Refunds.Verify(ctx, claim.OrderID)
}

func grant(ctx context.Context, tx *shop.Tx, o db.Order, claim *db.AfterSale, d Decision) error {
	var c shop.Check
	if !c.OptionalFen(d.Fen, 0, "amount") {
		return c.Err()
	}
	if err := refund.CheckVerified(ctx, tx, o); err != nil {
		return err
	}
	account, err := order.LoadAccount(ctx, tx, o)
	if err != nil {
		return err
	}
	terms := account.GrantTerms(*claim)
	units, fen, most, endsOrder := terms.Units, rows.Or(d.Fen, terms.WorthFen), terms.MostFen, terms.EndsOrder
	claim.AmountFen, claim.Restocked = fen, len(units) > 0 && (d.Restock || o.PackedAt == nil)
	if err := order.MoveAfterSale(ctx, tx, o, claim, db.AfterSaleStatusApproved); err != nil {
		return err
	}
	if claim.Restocked && o.Status == db.OrderStatusDelivering && !endsOrder {
		return errGoodsAway
	}
	if fen > most {
		return order.ErrTooMuch.With(money.Yuan(most)).At("amount")
	}
	if fen < most && endsOrder {
		return errEndsOrder.With(money.Yuan(most)).At("amount")
	}
	if fen < most && len(units) > 0 && o.PackedAt == nil {
		return errNeverPacked.With(money.Yuan(most)).At("amount")
	}

	if err := order.SaveLines(ctx, tx, account.Lines); err != nil {
		return err
	}
	fen = account.Offset(fen) // what has been refunded outside Larder is not paid again
	if err := refund.SaveUnassigned(ctx, tx, account); err != nil {
		return err
	}
	if fen == 0 {
		if err := points.SyncOrder(ctx, tx, o); err != nil { // the goods may have been had for points
			return err
		}
		err = order.MoveAfterSale(ctx, tx, o, claim, db.AfterSaleStatusDone)
	} else {
		_, err = refund.Start(ctx, tx, o, payment.OwedRefund{Fen: fen, Cause: db.RefundCauseAfterSale, Reason: d.Reason, AfterSaleID: &claim.ID})
	}
	switch {
	case err != nil:
		return err
	case endsOrder:
		return cancel.Order(ctx, tx, &o, d.Reason, claim.Restocked)
	case claim.Restocked:
		return inventory.Restock(ctx, tx, o.ID, order.ByLine(units), d.Reason)
	default:
		return nil
	}
}
