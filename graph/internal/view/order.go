package view

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"larder/db"
	"larder/graph/model"
	"larder/internal/flow/checkout"
	"larder/internal/platform/rows"
	"larder/internal/shop/inventory"
)

func (v *View) Checkout(q checkout.Quote) *model.Checkout {
	c := &model.Checkout{
		IdempotencyKey: q.Key, CollectBy: q.CollectBy, Problems: rows.Map(q.At("input"), v.UserError),
		Subtotal: q.Order.SubtotalFen, Discount: q.Order.DiscountFen, DeliveryFee: q.Order.DeliveryFeeFen, Total: q.Order.TotalFen,
	}
	if q.Slot != nil {
		c.Slot = v.Slot(*q.Slot)
	}
	for _, l := range q.Lines {
		v.products.note(l.ProductID)
		c.Lines = append(c.Lines, &model.CheckoutLine{ProductID: l.ProductID, Cut: l.Cut, Price: l.PriceFen, Quantity: l.Quantity, Discount: l.DiscountFen})
	}
	for _, o := range q.Coupons {
		option := &model.CouponOption{Coupon: v.Coupon(o.Coupon), Usable: o.Problem == nil, Saving: o.SavingFen}
		if !option.Usable {
			option.Reason = new(v.Message(o.Problem))
		}
		c.Coupons = append(c.Coupons, option)
	}
	return c
}

// ListToPack returns a page of the paid orders, soonest due first.
func (v *View) ListToPack(ctx context.Context, first int, after *string) (*model.OrderConnection, error) {
	p, from, err := pageOfTimes(first, after)
	if err != nil {
		return nil, err
	}
	found, err := v.app.DB.OrdersToPack(ctx, db.OrdersToPackParams{AfterDue: from, After: p.Before.ID, MaxRows: p.MaxRows})
	return NewConnection(p, found,
		func(row db.OrdersToPackRow) rising { return rising{row.DueAt.UnixMicro(), row.Order.ID} },
		func(row db.OrdersToPackRow) *model.Order { return v.Order(row.Order) },
		func() (int64, error) { return v.app.DB.OrderCount(ctx, new(db.OrderStatusPaid)) }), err
}

func (v *View) Order(o db.Order) *model.Order {
	v.orders.note(o.ID)
	v.people.note(o.UserID)
	v.coupons.noteOptional(o.CouponID)
	order := &model.Order{
		ID: o.ID, OrderNo: o.OrderNo, CustomerID: o.UserID, CouponID: o.CouponID,
		Status: upper[model.OrderStatus](o.Status), Fulfilment: upper[model.Fulfilment](o.Fulfilment), Window: window(o.DeliveryWindow),
		Subtotal: o.SubtotalFen, Discount: o.DiscountFen, DeliveryFee: o.DeliveryFeeFen, Total: o.TotalFen,
		Remark: o.Remark, StaffNote: o.StaffNote, Version: o.Version, CancelReason: o.CancelReason,
		CreatedAt: o.CreatedAt, PayBy: o.PayBy, PaidAt: o.PaidAt, AfterSaleBy: v.app.AfterSales.Deadline(o),
		AwaitingReturn: o.AwaitingReturn,
	}
	if o.Contact != nil {
		order.Address = &model.AddressSnapshot{
			CustomerID: o.UserID, Contact: *o.Contact, PhoneSealed: o.PhoneSealed,
			Province: o.Province, City: o.City, District: o.District, Detail: *o.Detail, Location: location(o.Lat, o.Lng),
		}
	}
	return order
}

// LoadOrderRow serves the few facts about an order that other types repeat.
func (v *View) LoadOrderRow(ctx context.Context, id uuid.UUID) (db.Order, error) {
	return load(v, "order", &v.orders, id, func(ids []uuid.UUID) (map[uuid.UUID]db.Order, error) {
		found, err := v.app.DB.OrdersByID(ctx, ids)
		return rows.Index(found, func(o db.Order) uuid.UUID { return o.ID }), err
	})
}

// LoadShipBy returns WeChat's deadline for an order to leave the shop; nil unless WeChat is waiting for that.
func (v *View) LoadShipBy(ctx context.Context, orderID uuid.UUID) (*time.Time, error) {
	row, err := v.LoadOrderRow(ctx, orderID)
	if err != nil {
		return nil, err
	}
	payments, err := v.LoadPayments(ctx, orderID)
	if err != nil {
		return nil, err
	}
	return v.app.Notify.ShipBy(row, payments), nil
}

// LoadOptionalOrderNo returns nil for no id.
func (v *View) LoadOptionalOrderNo(ctx context.Context, id *uuid.UUID) (*string, error) {
	if id == nil {
		return nil, nil
	}
	o, err := v.LoadOrderRow(ctx, *id)
	return &o.OrderNo, err
}

func (v *View) LoadLines(ctx context.Context, orderID uuid.UUID) ([]*model.OrderLine, error) {
	return load(v, "lines", &v.orders, orderID, func(ids []uuid.UUID) (map[uuid.UUID][]*model.OrderLine, error) {
		found, err := v.app.DB.OrderItemsByOrder(ctx, ids)
		return group(found, func(l db.OrderItem) (uuid.UUID, *model.OrderLine) {
			v.products.note(l.ProductID)
			return l.OrderID, &model.OrderLine{
				ID: l.ID, OrderID: l.OrderID, ProductID: l.ProductID, Name: l.Name, Cut: l.Cut, FlashSaleID: l.FlashSaleID, Unit: l.Unit, UnitGrams: l.UnitGrams,
				Price: l.PriceFen, Quantity: l.Quantity, Discount: l.DiscountFen,
				PackedQuantity: l.PackedQty, Grams: l.Grams, Shortfall: l.ShortFen, RefundedQuantity: l.RefundedQty,
			}
		}), err
	})
}

func (v *View) loadHolds(ctx context.Context, orderID uuid.UUID) ([]db.ReservationsByOrderRow, error) {
	return load(v, "holds", &v.orders, orderID, func(ids []uuid.UUID) (map[uuid.UUID][]db.ReservationsByOrderRow, error) {
		found, err := v.app.DB.ReservationsByOrder(ctx, ids)
		return group(found, func(h db.ReservationsByOrderRow) (uuid.UUID, db.ReservationsByOrderRow) {
			v.batchNos.note(h.BatchNo)
			return h.InventoryLock.OrderID, h
		}), err
	})
}

// LoadRecalled reports whether an order still has units of a recalled batch.
func (v *View) LoadRecalled(ctx context.Context, orderID uuid.UUID) (bool, error) {
	holds, err := v.loadHolds(ctx, orderID)
	return slices.ContainsFunc(holds, inventory.IsRecalled), err
}

func (v *View) LoadExpired(ctx context.Context, orderID uuid.UUID) (bool, error) {
	o, err := v.LoadOrderRow(ctx, orderID)
	if err != nil {
		return false, err
	}
	holds, err := v.loadHolds(ctx, orderID)
	return inventory.HasExpired(o, holds, v.app.Now()), err
}

// LoadFirstExpiry returns when the first of an order's goods expires; nil if it has none left.
func (v *View) LoadFirstExpiry(ctx context.Context, orderID uuid.UUID) (*time.Time, error) {
	holds, err := v.loadHolds(ctx, orderID)
	return inventory.FirstExpiry(holds), err
}

func (v *View) LoadLineBatches(ctx context.Context, line *model.OrderLine) ([]*model.LineBatch, error) {
	holds, err := v.loadHolds(ctx, line.OrderID)
	var batches []*model.LineBatch
	for _, h := range holds {
		if h.InventoryLock.ItemID == line.ID {
			batches = append(batches, &model.LineBatch{
				BatchNo: h.BatchNo, Quantity: h.InventoryLock.Quantity, Recalled: h.BatchStatus == db.BatchStatusRecalled, TraceURL: v.app.TraceURL(h.BatchNo),
			})
		}
	}
	return batches, err
}
