package checkout

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/flow/pay"
	"larder/internal/platform/money"
	"larder/internal/platform/rows"
	"larder/internal/shop"
	"larder/internal/shop/cart"
	"larder/internal/shop/coupon"
	"larder/internal/shop/flashsale"
	"larder/internal/shop/order"
	"larder/internal/shop/payment"
)

// An orderBuilder turns drafts into orders against a locked state, in memory, and then writes them all.
type orderBuilder struct {
	*shopState
	orders      []db.Order
	lines       []db.OrderItem
	usedCoupons []*coupon.Coupon
	cartItems   []db.CartItem
}

// place adds one order, taking what it needs from the state so that the next request cannot have it.
func (ob *orderBuilder) place(r queuedRequest) (uuid.UUID, error) {
	if slices.Contains(ob.closedAccounts, r.key.Owner) {
		return uuid.Nil, shop.ErrAccountClosed
	}
	d := ob.draft(r.key.Owner, r.Basket)
	if err := d.At("checkout").Err(); err != nil {
		return uuid.Nil, err
	}
	o := d.Order
	if r.ExpectedFen != nil && *r.ExpectedFen != o.TotalFen {
		return uuid.Nil, errPriceChanged.With(money.Yuan(o.TotalFen))
	}
	o.ID, o.OrderNo, o.Status, o.Version, o.Remark = shop.NewID(), shop.NewNumber(ob.now), db.OrderStatusCreated, 1, r.Remark

	if d.coupon != nil {
		if err := d.coupon.Attach(o.ID); err != nil {
			return uuid.Nil, err
		}
		ob.usedCoupons = append(ob.usedCoupons, d.coupon)
	}
	if d.Slot != nil {
		ob.calendar.Book(d.Slot)
	}
	ob.sales.Buy(flashsale.Attempt{CustomerID: o.UserID, Key: r.key.Text}, o.ID, d.flash)
	for i, line := range d.Lines {
		line.ID, line.OrderID = shop.NewID(), o.ID
		ob.stock.Reserve(line, d.draws[i])
		ob.lines = append(ob.lines, line)
	}
	if r.FromCart {
		for _, line := range r.Basket.Lines {
			ob.cartItems = append(ob.cartItems, db.CartItem{UserID: o.UserID, ProductID: line.ProductID, Cut: line.Cut})
		}
	}
	ob.allowances.Use(o, d.Lines)
	ob.orders = append(ob.orders, o)
	return o.ID, nil
}

func (ob *orderBuilder) save(ctx context.Context, tx *shop.Tx) error {
	if len(ob.orders) == 0 {
		return nil
	}
	if err := order.Add(ctx, tx, ob.orders, ob.lines); err != nil {
		return err
	}
	if err := cart.Remove(ctx, tx, ob.cartItems); err != nil {
		return err
	}
	if err := coupon.Save(ctx, tx, ob.usedCoupons...); err != nil {
		return err
	}
	if err := ob.calendar.Save(ctx, tx); err != nil {
		return err
	}
	if err := ob.sales.Save(ctx, tx); err != nil {
		return err
	}
	return ob.stock.Save(ctx, tx)
}

// acceptFree takes the orders that come to nothing as paid.
func (ob *orderBuilder) acceptFree(ctx context.Context, tx *shop.Tx) error {
	for i := range ob.orders {
		if o := &ob.orders[i]; o.TotalFen == 0 {
			if err := pay.Accept(ctx, tx, o, payment.Receipt{At: tx.Now}); err != nil {
				return err
			}
		}
	}
	return nil
}

// fillResults completes the order of each result that has only its id.
// That order was placed just now, or by an earlier use of the idempotency key.
func (ob *orderBuilder) fillResults(ctx context.Context, tx *shop.Tx, results []result) error {
	orders := rows.Index(ob.orders, func(o db.Order) uuid.UUID { return o.ID })
	var earlier []uuid.UUID
	for _, r := range results {
		if _, placed := orders[r.Value.ID]; r.Err == nil && !placed {
			earlier = append(earlier, r.Value.ID)
		}
	}
	if len(earlier) > 0 {
		found, err := tx.OrdersByID(ctx, earlier)
		if err != nil {
			return err
		}
		for _, o := range found {
			orders[o.ID] = o
		}
	}
	for i := range results {
		results[i].Value = orders[results[i].Value.ID]
	}
	return nil
}
