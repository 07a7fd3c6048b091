package view

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"larder/db"
	"larder/graph/model"
	"larder/internal/platform/rows"
	"larder/internal/shop"
	"larder/internal/shop/inventory"
)

// ListToPack returns a page of the store's paid orders, soonest due first.
func (v *View) ListToPack(ctx context.Context, first int, after *string) (*model.OrderConnection, error) {
	page, from, err := pageOfTimes(first, after)
	if err != nil {
		return nil, err
	}
	found, err := v.app.DB.OrdersToPack(ctx, db.OrdersToPackParams{
		StoreID:  v.StoreID,
		AfterDue: from,
		After:    page.Before.ID,
		MaxRows:  page.MaxRows,
	})
	key := func(row db.OrdersToPackRow) ascendingCursor {
		return ascendingCursor{row.DueAt.UnixMicro(), row.Order.ID}
	}
	node := func(row db.OrdersToPackRow) *model.Order { return v.Order(row.Order) }
	paid := db.OrderCountParams{StoreIDs: []uuid.UUID{v.StoreID}, Status: new(db.OrderStatusPaid)}
	count := func() (int64, error) { return v.app.CustomPlanDB().OrderCount(ctx, paid) }
	return NewConnection(page, found, key, node, count), err
}

func (v *View) Order(row db.Order) *model.Order {
	v.registerOrderAt(row.ID, row.StoreID)
	v.orderRows.Store(row.ID, &row)
	v.people.register(row.UserID)
	v.coupons.registerOptional(row.CouponID)
	order := &model.Order{
		ID:             row.ID,
		OrderNo:        row.OrderNo,
		CustomerID:     row.UserID,
		CouponID:       row.CouponID,
		StoreID:        row.StoreID,
		Status:         apiEnum[model.OrderStatus](row.Status),
		Fulfilment:     apiEnum[model.Fulfilment](row.Fulfilment),
		Window:         window(row.DeliveryWindow),
		Subtotal:       row.SubtotalFen,
		Discount:       row.DiscountFen,
		DeliveryFee:    row.DeliveryFeeFen,
		Total:          row.TotalFen,
		Remark:         row.Remark,
		StaffNote:      row.StaffNote,
		IfShort:        apiOptionalEnum[model.ShortageChoice](row.IfShort),
		Version:        row.Version,
		CancelReason:   row.CancelReason,
		CreatedAt:      row.CreatedAt,
		PayBy:          row.PayBy,
		PaidAt:         row.PaidAt,
		AfterSaleBy:    v.app.AfterSales.Deadline(row),
		AwaitingReturn: row.AwaitingReturn,

		ContactName:        row.Contact,
		ContactPhoneSealed: row.PhoneSealed,
	}
	if row.Detail != nil {
		order.Address = &model.AddressSnapshot{
			CustomerID:  row.UserID,
			Contact:     rows.Or(row.Contact, ""),
			PhoneSealed: row.PhoneSealed,
			Province:    row.Province,
			City:        row.City,
			District:    row.District,
			Detail:      *row.Detail,
			Location:    location(row.Lat, row.Lng),
		}
	}
	return order
}

// LoadOrderRow loads an order's row, for the fields that need one or two of its columns.
func (v *View) LoadOrderRow(ctx context.Context, id uuid.UUID) (db.Order, error) {
	if row, ok := v.orderRows.Load(id); ok {
		return *row.(*db.Order), nil
	}
	return load(v, "order", &v.orders, id, func(ids []uuid.UUID) (map[uuid.UUID]db.Order, error) {
		found, err := v.app.DB.OrdersByID(ctx, ids)
		return rows.Index(found, func(o db.Order) uuid.UUID { return o.ID }), err
	})
}

// loadIfDelivered is [load] for what an order can have only once its customer has it.
func loadIfDelivered[Value any](
	ctx context.Context, v *View, name string, orderID uuid.UUID, fetch func([]uuid.UUID) (map[uuid.UUID]Value, error),
) (none Value, err error) {
	row, err := v.LoadOrderRow(ctx, orderID)
	if row.DeliveredAt == nil {
		return none, err
	}
	return load(v, name, &v.orders, orderID, fetch)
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

// LoadOptionalOrderNo returns nil for no id, and to staff for an order of a store that is not theirs.
func (v *View) LoadOptionalOrderNo(ctx context.Context, id *uuid.UUID) (*string, error) {
	if id == nil {
		return nil, nil
	}
	row, err := v.LoadOrderRow(ctx, *id)
	if !v.worker(ctx).HasStore(row.StoreID) {
		return nil, err
	}
	return &row.OrderNo, err
}

func (v *View) loadLineRows(ctx context.Context, orderID uuid.UUID) ([]db.OrderItem, error) {
	return load(v, "line rows", &v.orders, orderID, func(ids []uuid.UUID) (map[uuid.UUID][]db.OrderItem, error) {
		found, err := oneOrMany(ctx, ids, v.app.DB.OrderItemsOfOrder, v.app.DB.OrderItemsByOrder)
		return group(found, func(line db.OrderItem) (uuid.UUID, db.OrderItem) {
			v.products.register(line.ProductID)
			return line.OrderID, line
		}), err
	})
}

func (v *View) LoadLines(ctx context.Context, orderID uuid.UUID) ([]*model.OrderLine, error) {
	lines, err := v.loadLineRows(ctx, orderID)
	return rows.Map(lines, orderLine), err
}

func orderLine(line db.OrderItem) *model.OrderLine {
	return &model.OrderLine{
		ID:               line.ID,
		OrderID:          line.OrderID,
		ProductID:        line.ProductID,
		Name:             line.Name,
		Cut:              line.Cut,
		FlashSaleID:      line.FlashSaleID,
		Unit:             line.Unit,
		UnitGrams:        line.UnitGrams,
		StockUnit:        apiEnum[model.StockUnit](shop.LineUnit(line)),
		Price:            line.PriceFen,
		ListPrice:        line.ListFen,
		PriceSource:      apiOptionalEnum[model.PriceSource](line.PriceSource),
		Quantity:         line.Quantity,
		Amount:           line.PriceFen * int64(line.Quantity),
		Discount:         line.DiscountFen,
		PackedQuantity:   line.PackedQty,
		Grams:            line.Grams,
		Shortfall:        line.ShortFen,
		RefundedQuantity: line.RefundedQty,
	}
}

func (v *View) loadReservations(ctx context.Context, orderID uuid.UUID) ([]db.ReservationsByOrderRow, error) {
	ofOne := func(ctx context.Context, id uuid.UUID) ([]db.ReservationsByOrderRow, error) {
		return inventory.Reservations(ctx, v.app.DB, id)
	}
	fetch := func(ids []uuid.UUID) (map[uuid.UUID][]db.ReservationsByOrderRow, error) {
		found, err := oneOrMany(ctx, ids, ofOne, v.app.DB.ReservationsByOrder)
		return group(found, func(reservation db.ReservationsByOrderRow) (uuid.UUID, db.ReservationsByOrderRow) {
			v.batchNos.register(reservation.BatchNo)
			v.products.register(reservation.ProductID)
			return reservation.InventoryLock.OrderID, reservation
		}), err
	}
	return load(v, "reservations", &v.orders, orderID, fetch)
}

// LoadRecalled reports whether an order still has units of a recalled batch.
func (v *View) LoadRecalled(ctx context.Context, orderID uuid.UUID) (bool, error) {
	reservations, err := v.loadReservations(ctx, orderID)
	return slices.ContainsFunc(reservations, inventory.IsRecalled), err
}

func (v *View) LoadExpired(ctx context.Context, orderID uuid.UUID) (bool, error) {
	row, err := v.LoadOrderRow(ctx, orderID)
	if err != nil {
		return false, err
	}
	reservations, err := v.loadReservations(ctx, orderID)
	return inventory.HasExpired(row, reservations, v.app.Now()), err
}

// LoadFirstExpiry returns when the first of an order's goods expires; nil if it has none left.
func (v *View) LoadFirstExpiry(ctx context.Context, orderID uuid.UUID) (*time.Time, error) {
	reservations, err := v.loadReservations(ctx, orderID)
	return inventory.FirstExpiry(reservations), err
}

func (v *View) LoadLineBatches(ctx context.Context, line *model.OrderLine) ([]*model.LineBatch, error) {
	reservations, err := v.loadReservations(ctx, line.OrderID)
	var batches []*model.LineBatch
	for _, reservation := range reservations {
		if reservation.InventoryLock.ItemID != line.ID {
			continue
		}
		batch := &model.LineBatch{
			StoreID:  reservation.InventoryLock.StoreID,
			BatchNo:  reservation.BatchNo,
			Quantity: reservation.InventoryLock.Quantity,
			Recalled: reservation.BatchStatus == db.BatchStatusRecalled,
			TraceURL: v.app.TraceURL(reservation.BatchNo),
		}
		// No client could work out from the refunded units how many grams of which batch are left.
		if line.StockUnit == model.StockUnitGram {
			batch.Quantity -= reservation.InventoryLock.ReturnedQty
		}
		if reservation.ProductID != line.ProductID {
			batch.SubstituteID = &reservation.ProductID
		}
		batches = append(batches, batch)
	}
	return batches, err
}
