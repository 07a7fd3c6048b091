package view

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"larder/db"
	"larder/graph/model"
	"larder/internal/platform/rows"
	"larder/internal/shop/order"
	"larder/internal/shop/payment"
)

// LoadPayments returns all of an order's payments.
func (v *View) LoadPayments(ctx context.Context, orderID uuid.UUID) (payment.Payments, error) {
	return load(v, "payments", &v.orders, orderID, func(ids []uuid.UUID) (map[uuid.UUID][]db.Payment, error) {
		found, err := v.app.DB.PaymentsByOrder(ctx, ids)
		return rows.Group(found, func(p db.Payment) uuid.UUID { return p.OrderID }), err
	})
}

// LoadPaymentRow returns an order's primary payment, or the zero value if it has none.
func (v *View) LoadPaymentRow(ctx context.Context, orderID uuid.UUID) (db.Payment, error) {
	payments, err := v.LoadPayments(ctx, orderID)
	p, _ := payments.Primary()
	return p, err
}

func (v *View) LoadPayment(ctx context.Context, orderID uuid.UUID) (*model.Payment, error) {
	p, err := v.LoadPaymentRow(ctx, orderID)
	if p.ID == uuid.Nil {
		return nil, err
	}
	return &model.Payment{
		PaymentNo: p.PaymentNo, Status: upper[model.PaymentStatus](p.Status), Amount: p.AmountFen,
		TransactionID: p.TransactionID, PaidAt: p.PaidAt, LastError: p.LastError,
		HasUnbookedRefund: p.UnbookedRefundAt != nil, UnassignedRefunds: p.UnassignedFen,
	}, err
}

func UnbookedRefund(row db.UnbookedRefundListRow) *model.UnbookedRefund {
	p := row.Payment
	return &model.UnbookedRefund{OrderNo: row.OrderNo, PaymentNo: p.PaymentNo, Paid: p.AmountFen, NoticedAt: *p.UnbookedRefundAt}
}

func (v *View) Refund(r db.Refund) *model.Refund {
	v.orders.note(r.OrderID)
	return &model.Refund{
		AfterSaleID: r.AfterSaleID, AwaitedBill: r.AwaitedBill, Obstacle: obstacle(r.Obstacle),
		CanSettleOffline: new(payment.CanSettleOffline(r)),
		ID:               r.ID, RefundNo: r.RefundNo, OrderID: r.OrderID, Amount: r.AmountFen, Reason: r.Reason,
		Cause: upper[model.RefundCause](r.Cause), Status: upper[model.RefundStatus](r.Status),
		LastError: r.LastError, CreatedAt: r.CreatedAt, RefundedAt: r.RefundedAt,
	}
}

func (v *View) LoadRefunds(ctx context.Context, orderID uuid.UUID) ([]*model.Refund, error) {
	return load(v, "refunds", &v.orders, orderID, func(ids []uuid.UUID) (map[uuid.UUID][]*model.Refund, error) {
		found, err := v.app.DB.RefundsByOrder(ctx, ids)
		return group(found, func(r db.Refund) (uuid.UUID, *model.Refund) { return r.OrderID, v.Refund(r) }), err
	})
}

func obstacle(stored *db.Obstacle) *model.Obstacle {
	if stored == nil {
		return nil
	}
	return new(upper[model.Obstacle](*stored))
}

func (v *View) LoadAfterSaleRefunds(ctx context.Context, a *model.AfterSale) ([]*model.Refund, error) {
	ofOrder, err := v.LoadRefunds(ctx, a.OrderID)
	isAnothers := func(r *model.Refund) bool { return r.AfterSaleID == nil || *r.AfterSaleID != a.ID }
	return slices.DeleteFunc(slices.Clone(ofOrder), isAnothers), err
}

func (v *View) loadAccount(ctx context.Context, orderID uuid.UUID) (*order.Account, error) {
	return load(v, "order account", &v.orders, orderID, func(ids []uuid.UUID) (map[uuid.UUID]*order.Account, error) {
		accounts, err := order.ReadAccounts(ctx, v.app.DB, ids)
		return rows.Index(accounts, func(a *order.Account) uuid.UUID { return a.Order.ID }), err
	})
}

// LoadRefundableAccount returns an order's account with what its open claims ask for already taken off.
func (v *View) LoadRefundableAccount(ctx context.Context, orderID uuid.UUID) (*order.Account, error) {
	return load(v, "claimable", &v.orders, orderID, func(ids []uuid.UUID) (map[uuid.UUID]*order.Account, error) {
		claimable := map[uuid.UUID]*order.Account{}
		for _, id := range ids {
			account, err := v.loadAccount(ctx, id)
			if err != nil {
				return nil, err
			}
			if account != nil {
				claimable[id] = account.LessOpenAfterSales()
			}
		}
		return claimable, nil
	})
}

// LoadGrantPreview returns nil for an after-sale that is no longer open.
func (v *View) LoadGrantPreview(ctx context.Context, a *model.AfterSale) (*model.GrantPreview, error) {
	account, err := v.loadAccount(ctx, a.OrderID)
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(account.AfterSales, func(c db.AfterSale) bool { return c.ID == a.ID && order.IsAfterSaleOpen(c) })
	if i < 0 {
		return nil, nil
	}
	preview := account.PreviewGrant(account.AfterSales[i])
	return &model.GrantPreview{
		Amount: preview.Fen, RefundedOutside: preview.OutsideFen, EndsOrder: preview.EndsOrder,
		OrderStatus: upper[model.OrderStatus](account.Order.Status),
	}, nil
}

func (v *View) AfterSale(c db.AfterSale) *model.AfterSale {
	v.orders.note(c.OrderID)
	v.claims.note(c.ID)
	return &model.AfterSale{
		ID: c.ID, OrderID: c.OrderID, Type: upper[model.AfterSaleType](c.Type), Status: upper[model.AfterSaleStatus](c.Status),
		Reason: c.Reason, Amount: c.AmountFen, StaffRemark: c.StaffRemark, Restocked: c.Restocked, CreatedAt: c.CreatedAt,
		Lines: rows.Map(order.AfterSaleUnits(c), func(u order.Units) *model.AfterSaleLine {
			return &model.AfterSaleLine{OrderID: c.OrderID, LineID: u.LineID, Quantity: u.Quantity}
		}),
	}
}

func (v *View) LoadAfterSales(ctx context.Context, orderID uuid.UUID) ([]*model.AfterSale, error) {
	return load(v, "after-sales", &v.orders, orderID, func(ids []uuid.UUID) (map[uuid.UUID][]*model.AfterSale, error) {
		found, err := v.app.DB.AfterSalesByOrder(ctx, ids)
		return group(found, func(c db.AfterSale) (uuid.UUID, *model.AfterSale) { return c.OrderID, v.AfterSale(c) }), err
	})
}

func (v *View) LoadReplies(ctx context.Context, afterSaleID uuid.UUID) ([]*model.AfterSaleReply, error) {
	return load(v, "replies", &v.claims, afterSaleID, func(ids []uuid.UUID) (map[uuid.UUID][]*model.AfterSaleReply, error) {
		found, err := v.app.DB.AfterSaleRepliesByAfterSale(ctx, ids)
		return group(found, func(r db.AfterSaleReply) (uuid.UUID, *model.AfterSaleReply) {
			return r.AfterSaleID, &model.AfterSaleReply{FromStaff: r.FromStaff, Text: r.Text, CreatedAt: r.CreatedAt}
		}), err
	})
}
