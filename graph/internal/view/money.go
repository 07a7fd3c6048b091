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
		found, err := oneOrMany(ctx, ids, v.app.DB.PaymentsOfOrder, v.app.DB.PaymentsByOrder)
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
	return Payment(p), err
}

func Payment(p db.Payment) *model.Payment {
	result := &model.Payment{
		PaymentNo:         p.PaymentNo,
		Status:            apiEnum[model.PaymentStatus](p.Status),
		Amount:            p.AmountFen,
		Refunded:          p.RefundedFen,
		TransactionID:     p.TransactionID,
		PaidAt:            p.PaidAt,
		LastError:         p.LastError,
		HasUnbookedRefund: p.UnbookedRefundAt != nil,
		UnassignedRefunds: p.UnassignedFen,
	}
	if p.Method != db.PaymentMethodNone {
		result.Method = new(apiEnum[model.PaymentMethod](p.Method))
	}
	return result
}

// LoadDue returns what is left to pay of an order.
func (v *View) LoadDue(ctx context.Context, o *model.Order) (int64, error) {
	if o.Status != model.OrderStatusCreated {
		return 0, nil
	}
	payments, err := v.LoadPayments(ctx, o.ID)
	return payments.DueFen(db.Order{TotalFen: o.Total}), err
}

// LoadInvoiceAmount returns what an order's invoice is for.
func (v *View) LoadInvoiceAmount(ctx context.Context, orderID uuid.UUID) (int64, error) {
	return load(v, "invoice amounts", &v.orders, orderID, func(ids []uuid.UUID) (map[uuid.UUID]int64, error) {
		found, err := v.app.DB.InvoiceAmounts(ctx, ids)
		return index(found, func(row db.InvoiceAmountsRow) (uuid.UUID, int64) { return row.OrderID, row.Fen }), err
	})
}

func UnbookedRefund(row db.UnbookedRefundListRow) *model.UnbookedRefund {
	p := row.Payment
	return &model.UnbookedRefund{
		OrderNo:   row.OrderNo,
		PaymentNo: p.PaymentNo,
		Paid:      p.AmountFen,
		NoticedAt: *p.UnbookedRefundAt,
	}
}

func (v *View) Refund(row db.Refund) *model.Refund {
	v.registerOrderAt(row.OrderID, row.StoreID)
	return &model.Refund{
		AfterSaleID:      row.AfterSaleID,
		AwaitedBill:      row.AwaitedBill,
		Obstacle:         obstacle(row.Obstacle),
		CanSettleOffline: new(payment.CanSettleOffline(row)),
		ID:               row.ID,
		RefundNo:         row.RefundNo,
		OrderID:          row.OrderID,
		Method:           apiEnum[model.PaymentMethod](row.Method),
		Amount:           row.AmountFen,
		Reason:           row.Reason,
		Cause:            apiEnum[model.RefundCause](row.Cause),
		Status:           apiEnum[model.RefundStatus](row.Status),
		LastError:        row.LastError,
		CreatedAt:        row.CreatedAt,
		RefundedAt:       row.RefundedAt,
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
	return new(apiEnum[model.Obstacle](*stored))
}

func (v *View) LoadAfterSaleRefunds(ctx context.Context, afterSale *model.AfterSale) ([]*model.Refund, error) {
	ofOrder, err := v.LoadRefunds(ctx, afterSale.OrderID)
	isUnrelated := func(r *model.Refund) bool { return r.AfterSaleID == nil || *r.AfterSaleID != afterSale.ID }
	return slices.DeleteFunc(slices.Clone(ofOrder), isUnrelated), err
}

func (v *View) loadAccount(ctx context.Context, orderID uuid.UUID) (*order.Account, error) {
	return load(v, "order account", &v.orders, orderID, func(ids []uuid.UUID) (map[uuid.UUID]*order.Account, error) {
		accounts := make(map[uuid.UUID]*order.Account, len(ids))
		for _, id := range ids {
			account, err := v.newAccount(ctx, id)
			if err != nil {
				return nil, err
			}
			accounts[id] = account
		}
		return accounts, nil
	})
}

// newAccount puts an order's account together from the rows that its other fields show too.
func (v *View) newAccount(ctx context.Context, orderID uuid.UUID) (*order.Account, error) {
	row, err := v.LoadOrderRow(ctx, orderID)
	if err != nil {
		return nil, err
	}
	lines, err := v.loadLineRows(ctx, orderID)
	if err != nil {
		return nil, err
	}
	afterSales, err := v.loadAfterSaleRows(ctx, orderID)
	if err != nil {
		return nil, err
	}
	payments, err := v.LoadPayments(ctx, orderID)
	return order.NewAccount(row, lines, afterSales, payments...), err
}

// LoadRefundableAccount returns an order's account with what its open after-sales ask for already taken off.
func (v *View) LoadRefundableAccount(ctx context.Context, orderID uuid.UUID) (*order.Account, error) {
	return load(v, "refundable", &v.orders, orderID, func(ids []uuid.UUID) (map[uuid.UUID]*order.Account, error) {
		refundable := map[uuid.UUID]*order.Account{}
		for _, id := range ids {
			account, err := v.loadAccount(ctx, id)
			if err != nil {
				return nil, err
			}
			refundable[id] = account.LessOpenAfterSales()
		}
		return refundable, nil
	})
}

// LoadGrantPreview returns nil for an after-sale that is no longer open.
func (v *View) LoadGrantPreview(ctx context.Context, afterSale *model.AfterSale) (*model.GrantPreview, error) {
	account, err := v.loadAccount(ctx, afterSale.OrderID)
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(account.AfterSales, func(c db.AfterSale) bool {
		return c.ID == afterSale.ID && order.IsAfterSaleOpen(c)
	})
	if i < 0 {
		return nil, nil
	}
	preview := account.PreviewGrant(account.AfterSales[i])
	return &model.GrantPreview{
		Amount:          preview.Fen,
		RefundedOutside: preview.OutsideFen,
		EndsOrder:       preview.EndsOrder,
		OrderStatus:     apiEnum[model.OrderStatus](account.Order.Status),
	}, nil
}

func (v *View) AfterSale(row db.AfterSale) *model.AfterSale {
	v.registerOrderAt(row.OrderID, row.StoreID)
	v.afterSales.register(row.ID)
	return &model.AfterSale{
		ID:          row.ID,
		OrderID:     row.OrderID,
		Type:        apiEnum[model.AfterSaleType](row.Type),
		Status:      apiEnum[model.AfterSaleStatus](row.Status),
		Reason:      row.Reason,
		Amount:      row.AmountFen,
		StaffRemark: row.StaffRemark,
		Restocked:   row.Restocked,
		CreatedAt:   row.CreatedAt,
		Lines: rows.Map(order.AfterSaleUnits(row), func(u order.Units) *model.AfterSaleLine {
			return &model.AfterSaleLine{OrderID: row.OrderID, LineID: u.LineID, Quantity: u.Quantity}
		}),
	}
}

func (v *View) loadAfterSaleRows(ctx context.Context, orderID uuid.UUID) ([]db.AfterSale, error) {
	return load(v, "after-sales", &v.orders, orderID, func(ids []uuid.UUID) (map[uuid.UUID][]db.AfterSale, error) {
		found, err := v.app.DB.AfterSalesByOrder(ctx, ids)
		return group(found, func(row db.AfterSale) (uuid.UUID, db.AfterSale) {
			v.afterSales.register(row.ID)
			return row.OrderID, row
		}), err
	})
}

func (v *View) LoadAfterSales(ctx context.Context, orderID uuid.UUID) ([]*model.AfterSale, error) {
	found, err := v.loadAfterSaleRows(ctx, orderID)
	return rows.Map(found, v.AfterSale), err
}

func (v *View) LoadReplies(ctx context.Context, afterSaleID uuid.UUID) ([]*model.AfterSaleReply, error) {
	fetch := func(ids []uuid.UUID) (map[uuid.UUID][]*model.AfterSaleReply, error) {
		found, err := v.app.DB.AfterSaleRepliesByAfterSale(ctx, ids)
		return group(found, func(r db.AfterSaleReply) (uuid.UUID, *model.AfterSaleReply) {
			return r.AfterSaleID, &model.AfterSaleReply{FromStaff: r.FromStaff, Text: r.Text, CreatedAt: r.CreatedAt}
		}), err
	}
	return load(v, "replies", &v.afterSales, afterSaleID, fetch)
}
