package checkout

import (
	"context"
	"fmt"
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
	if _, err := user.Lock(ctx, tx, n.customers...); err != nil {
		return nil, err
	}
	c, err := s.read(ctx, tx, n)
	if err != nil {
		return nil, err
	}
	c.closed, err = tx.CustomersClosed(ctx, n.customers)
	if err != nil {
		return nil, err
	}
	c.coupons, err = coupon.Lock(ctx, tx, n.coupons)
	if err != nil {
		return nil, err
	}
	c.calendar, err = delivery.LockCalendar(ctx, tx, n.slots, n.earliestSlot)
	if err != nil {
		return nil, fmt.Errorf("lock slots: %w", err)
	}
	c.sales, err = flashsale.Lock(ctx, tx, n.sales, n.customers)
	if err != nil {
		return nil, fmt.Errorf("lock flash sales: %w", err)
	}
	c.stock, err = inventory.LockOnSale(ctx, tx, n.products)
	if err != nil {
		return nil, fmt.Errorf("lock stock: %w", err)
	}
	return c, nil
}

// peekCounter loads, without locks, a counter at which one basket can be priced with any of its customer's coupons.
func (s *Service) peekCounter(ctx context.Context, tx *shop.Tx, customerID uuid.UUID, b Basket) (*counter, error) {
	var n needs
	n.add(customerID, b)
	c, err := s.read(ctx, tx, n)
	if err != nil {
		return nil, err
	}
	c.coupons, err = coupon.Wallet(ctx, tx, customerID, b.CouponID)
	if err != nil {
		return nil, err
	}
	c.calendar, err = delivery.PeekCalendar(ctx, tx, n.slots, n.earliestSlot)
	if err != nil {
		return nil, fmt.Errorf("read slots: %w", err)
	}
	c.sales, err = flashsale.Peek(ctx, tx, n.sales, n.customers)
	if err != nil {
		return nil, fmt.Errorf("read flash sales: %w", err)
	}
	c.stock, err = inventory.PeekOnSale(ctx, tx, n.products)
	if err != nil {
		return nil, fmt.Errorf("read stock: %w", err)
	}
	return c, nil
}

// read loads the part of a counter that takes no locks of its own.
func (s *Service) read(ctx context.Context, tx *shop.Tx, n needs) (*counter, error) {
	c := &counter{now: tx.Now, payBy: tx.Now.Add(s.timeout)}
	products, err := tx.ListingsByID(ctx, n.products)
	if err != nil {
		return nil, err
	}
	c.products = rows.Index(products, func(p catalog.Listing) uuid.UUID { return p.ID })
	c.members, err = member.LoadPrices(ctx, tx.Queries, n.purchases...)
	if err != nil {
		return nil, fmt.Errorf("read member prices: %w", err)
	}
	c.allowances, err = order.LoadAllowances(ctx, tx, n.customers, n.products)
	if err != nil {
		return nil, fmt.Errorf("read allowances: %w", err)
	}
	if len(n.addresses) == 0 {
		return c, nil
	}

	addresses, err := tx.AddressesByID(ctx, n.addresses)
	if err != nil {
		return nil, err
	}
	c.addresses = rows.Index(addresses, func(a db.UserAddress) uuid.UUID { return a.ID })
	c.zones, err = tx.ZoneList(ctx)
	if err != nil {
		return nil, err
	}
	return c, nil
}
