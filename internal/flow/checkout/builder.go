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
// Every order is made this way, whether it is bought with money or with points.
type orderBuilder struct {
	*shopState
	orders      []db.Order
	lines       []db.OrderItem
	usedCoupons []*coupon.Coupon
	cartItems   []db.CartItem
}

// add turns a draft that has no refusals into an order. It takes the order's
// coupon, slot and stock from the state, so that the next draft cannot have them.
func (ob *orderBuilder) add(d *Draft) (db.Order, error) {
	o := d.Order
	o.ID = shop.NewID()
	o.OrderNo = shop.NewNumber(ob.now)
	o.Status = db.OrderStatusCreated
	o.Version = 1

	if d.coupon != nil {
		if err := d.coupon.Attach(o.ID); err != nil {
			return db.Order{}, err
		}
		ob.usedCoupons = append(ob.usedCoupons, d.coupon)
	}
	if d.Slot != nil {
		ob.calendar.Book(d.Slot)
	}
	for i, line := range d.Lines {
		line.ID = shop.NewID()
		line.OrderID = o.ID
		ob.stock.Reserve(line, d.draws[i])
		ob.lines = append(ob.lines, line)
	}
	ob.allowances.Use(o, d.Lines)
	ob.orders = append(ob.orders, o)
	return o, nil
}

// place prices a customer's request and adds its order, or refuses it. It returns the order's id.
func (ob *orderBuilder) place(r queuedRequest) (uuid.UUID, error) {
	customerID := r.key.Owner
	if slices.Contains(ob.closedAccounts, customerID) {
		return uuid.Nil, shop.ErrAccountClosed
	}
	d := ob.draft(customerID, r.Basket)
	if err := d.At("checkout").Err(); err != nil {
		return uuid.Nil, err
	}
	if r.ExpectedFen != nil && *r.ExpectedFen != d.Order.TotalFen {
		return uuid.Nil, errPriceChanged.With(money.Yuan(d.Order.TotalFen))
	}
	d.Order.Remark = r.Remark

	o, err := ob.add(d)
	if err != nil {
		return uuid.Nil, err
	}
	ob.sales.Buy(flashsale.Attempt{CustomerID: customerID, Key: r.key.Text}, o.ID, d.flash)
	if r.FromCart {
		for _, line := range r.Basket.Lines {
			item := db.CartItem{UserID: customerID, ProductID: line.ProductID, Cut: line.Cut}
			ob.cartItems = append(ob.cartItems, item)
		}
	}
	return o.ID, nil
}

// save writes the orders that were added, and all that they took from the state.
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
