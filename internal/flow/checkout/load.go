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

// shopState is what deciding on some baskets takes, loaded into memory: products, prices, limits, slots and stock.
type shopState struct {
	now, payBy time.Time
	// closedAccounts are the customers whose accounts were closed while their requests were on the way.
	closedAccounts []uuid.UUID

	products     map[uuid.UUID]catalog.Listing
	memberPrices member.Prices
	addresses    map[uuid.UUID]db.UserAddress
	zones        []db.DeliveryZone
	allowances   *order.Allowances
	coupons      []*coupon.Coupon
	calendar     *delivery.Calendar
	sales        *flashsale.Ledger
	stock        *inventory.Stock
}

// basketRefs lists the rows that some baskets refer to.
type basketRefs struct {
	customers, products, addresses, slots, coupons, sales []uuid.UUID
	earliestSlot                                          bool
}

func (refs *basketRefs) add(customerID uuid.UUID, b Basket) {
	refs.customers = append(refs.customers, customerID)
	for _, line := range b.Lines {
		refs.products = append(refs.products, line.ProductID)
		if line.FlashSaleID != nil {
			refs.sales = append(refs.sales, *line.FlashSaleID)
		}
	}
	if b.AddressID != nil {
		refs.addresses = append(refs.addresses, *b.AddressID)
	}
	if b.CouponID != nil {
		refs.coupons = append(refs.coupons, *b.CouponID)
	}
	if b.SlotID != nil {
		refs.slots = append(refs.slots, *b.SlotID)
	} else if b.Fulfilment == db.FulfilmentDelivery {
		refs.earliestSlot = true
	}
}

// lockState locks and loads what placing some orders needs. The hottest rows are locked last.
func (s *Service) lockState(ctx context.Context, tx *shop.Tx, refs basketRefs) (*shopState, error) {
	if _, err := user.Lock(ctx, tx, refs.customers...); err != nil {
		return nil, err
	}
	st, err := s.readUnlocked(ctx, tx, refs)
	if err != nil {
		return nil, err
	}
	st.closedAccounts, err = tx.CustomersClosed(ctx, refs.customers)
	if err != nil {
		return nil, err
	}
	st.coupons, err = coupon.Lock(ctx, tx, refs.coupons)
	if err != nil {
		return nil, err
	}
	st.calendar, err = delivery.LockCalendar(ctx, tx, refs.slots, refs.earliestSlot)
	if err != nil {
		return nil, fmt.Errorf("lock slots: %w", err)
	}
	st.sales, err = flashsale.Lock(ctx, tx, refs.sales, refs.customers)
	if err != nil {
		return nil, fmt.Errorf("lock flash sales: %w", err)
	}
	st.stock, err = inventory.LockOnSale(ctx, tx, s.storeID, refs.products)
	if err != nil {
		return nil, fmt.Errorf("lock stock: %w", err)
	}
	return st, nil
}

// readState loads, without locks, what pricing one basket needs, with all of its customer's coupons.
func (s *Service) readState(ctx context.Context, tx *shop.Tx, customerID uuid.UUID, b Basket) (*shopState, error) {
	var refs basketRefs
	refs.add(customerID, b)
	st, err := s.readUnlocked(ctx, tx, refs)
	if err != nil {
		return nil, err
	}
	st.coupons, err = coupon.Wallet(ctx, tx, customerID, b.CouponID)
	if err != nil {
		return nil, err
	}
	st.calendar, err = delivery.PeekCalendar(ctx, tx, refs.slots, refs.earliestSlot)
	if err != nil {
		return nil, fmt.Errorf("read slots: %w", err)
	}
	st.sales, err = flashsale.Peek(ctx, tx, refs.sales, refs.customers)
	if err != nil {
		return nil, fmt.Errorf("read flash sales: %w", err)
	}
	st.stock, err = inventory.PeekOnSale(ctx, tx, s.storeID, refs.products)
	if err != nil {
		return nil, fmt.Errorf("read stock: %w", err)
	}
	return st, nil
}

// readUnlocked loads the part of the state that takes no locks of its own.
func (s *Service) readUnlocked(ctx context.Context, tx *shop.Tx, refs basketRefs) (*shopState, error) {
	st := &shopState{now: tx.Now, payBy: tx.Now.Add(s.timeout)}
	products, err := tx.ListingsByID(ctx, refs.products)
	if err != nil {
		return nil, err
	}
	st.products = rows.Index(products, func(p catalog.Listing) uuid.UUID { return p.ID })
	st.memberPrices, err = member.LoadPrices(ctx, tx.Queries, refs.customers, refs.products)
	if err != nil {
		return nil, fmt.Errorf("read member prices: %w", err)
	}
	st.allowances, err = order.LoadAllowances(ctx, tx, refs.customers, refs.products)
	if err != nil {
		return nil, fmt.Errorf("read allowances: %w", err)
	}
	if len(refs.addresses) == 0 {
		return st, nil
	}

	addresses, err := tx.AddressesByID(ctx, refs.addresses)
	if err != nil {
		return nil, err
	}
	st.addresses = rows.Index(addresses, func(a db.UserAddress) uuid.UUID { return a.ID })
	st.zones, err = tx.ZoneList(ctx)
	if err != nil {
		return nil, err
	}
	return st, nil
}
