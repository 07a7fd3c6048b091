package checkout

import (
	"context"
	"time"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/platform/rows"
	"larder/internal/shop"
	"larder/internal/shop/catalog"
	"larder/internal/shop/coupon"
	"larder/internal/shop/delivery"
	"larder/internal/shop/flashsale"
	"larder/internal/shop/inventory"
	"larder/internal/shop/member"
	"larder/internal/shop/order"
	"larder/internal/shop/user"
)

// A counter has, in memory, everything that deciding on some baskets takes.
type counter struct {
	now, payBy time.Time
	// closed are the customers whose accounts were closed while their requests were on the way.
	closed []uuid.UUID

	products   map[uuid.UUID]catalog.Listing
	members    member.Prices
	addresses  map[uuid.UUID]db.UserAddress
	zones      []db.DeliveryZone
	allowances *order.Allowances
	coupons    []*coupon.Coupon
	calendar   *delivery.Calendar
	sales      *flashsale.Ledger
	stock      *inventory.Stock
}

// needs lists the rows that some baskets refer to.
type needs struct {
	customers, products, addresses, slots, coupons, sales []uuid.UUID
	purchases                                             []member.Purchase
	earliestSlot                                          bool
}

func (n *needs) add(customerID uuid.UUID, b Basket) {
	n.customers = append(n.customers, customerID)
	for _, line := range b.Lines {
		n.products = append(n.products, line.ProductID)
		n.purchases = append(n.purchases, member.Purchase{CustomerID: customerID, ProductID: line.ProductID})
		if line.FlashSaleID != nil {
			n.sales = append(n.sales, *line.FlashSaleID)
		}
	}
	if b.AddressID != nil {
		n.addresses = append(n.addresses, *b.AddressID)
	}
	if b.CouponID != nil {
		n.coupons = append(n.coupons, *b.CouponID)
	}
	if b.SlotID != nil {
		n.slots = append(n.slots, *b.SlotID)
	} else if b.Fulfilment == db.FulfilmentDelivery {
		n.earliestSlot = true
	}
}

// lockCounter loads a counter at which orders can be placed. The hottest rows are locked last.
func (s *Service) lockCounter(ctx context.Context, tx *shop.Tx, n needs) (*counter, error) {
	c := &counter{now: tx.Now, payBy: tx.Now.Add(s.timeout)}
	return c, tx.Together(ctx,
		func() (err error) { _, err = user.Lock(ctx, tx, n.customers...); return },
		func() (err error) { c.closed, err = tx.CustomersClosed(ctx, n.customers); return },
		func() error { return s.read(ctx, tx, c, n) },
		func() (err error) { c.coupons, err = coupon.Lock(ctx, tx, n.coupons); return },
		func() (err error) { c.calendar, err = delivery.LockCalendar(ctx, tx, n.slots, n.earliestSlot); return },
		func() (err error) { c.sales, err = flashsale.Lock(ctx, tx, n.sales, n.customers); return },
		func() (err error) { c.stock, err = inventory.LockOnSale(ctx, tx, n.products); return },
	)
}

// peekCounter loads, without locks, a counter at which one basket can be priced with any of its customer's coupons.
func (s *Service) peekCounter(ctx context.Context, tx *shop.Tx, customerID uuid.UUID, b Basket) (*counter, error) {
	var n needs
	n.add(customerID, b)
	c := &counter{now: tx.Now, payBy: tx.Now.Add(s.timeout)}
	return c, tx.Together(ctx,
		func() error { return s.read(ctx, tx, c, n) },
		func() (err error) { c.coupons, err = coupon.Wallet(ctx, tx, customerID, b.CouponID); return },
		func() (err error) { c.calendar, err = delivery.PeekCalendar(ctx, tx, n.slots, n.earliestSlot); return },
		func() (err error) { c.sales, err = flashsale.Peek(ctx, tx, n.sales, n.customers); return },
		func() (err error) { c.stock, err = inventory.PeekOnSale(ctx, tx, n.products); return },
	)
}

// read loads the part of a counter that placing an order does not change.
func (s *Service) read(ctx context.Context, tx *shop.Tx, c *counter, n needs) error {
	steps := []func() error{
		func() error {
			products, err := tx.ListingsByID(ctx, n.products)
			c.products = rows.Index(products, func(p catalog.Listing) uuid.UUID { return p.ID })
			return err
		},
		func() (err error) { c.members, err = member.LoadPrices(ctx, tx.Queries, n.purchases...); return },
		func() (err error) { c.allowances, err = order.LoadAllowances(ctx, tx, n.customers, n.products); return },
	}
	if len(n.addresses) > 0 {
		steps = append(steps,
			func() error {
				addresses, err := tx.AddressesByID(ctx, n.addresses)
				c.addresses = rows.Index(addresses, func(a db.UserAddress) uuid.UUID { return a.ID })
				return err
			},
			func() (err error) { c.zones, err = tx.ZoneList(ctx); return },
		)
	}
	return tx.Together(ctx, steps...)
}
