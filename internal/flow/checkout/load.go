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
)

// shopState holds in memory the rows that pricing some baskets needs: products, prices, limits, slots and stock.
type shopState struct {
	now, payBy time.Time
	// closedAccounts are the customers whose accounts were closed while their requests were on the way.
	closedAccounts []uuid.UUID

	customers    []db.User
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
	// earliestSlot is set if a delivery names no slot, so that it may take any upcoming one.
	earliestSlot bool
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

// lockState locks and loads what placing some orders needs. It adds its queries to batch, in the shop's lock
// order, and sends it. The hottest rows are locked last.
func (s *Service) lockState(ctx context.Context, batch *shop.Batch, refs basketRefs) (*shopState, error) {
	state := s.newState(batch.Now)
	shop.Queue(batch, (*db.Queries).UsersLock, refs.customers, shop.Into(&state.customers))
	state.queueUnlockedReads(batch, refs)
	shop.Queue(batch, (*db.Queries).CustomersClosed, refs.customers, shop.Into(&state.closedAccounts))
	coupon.QueueLock(batch, refs.coupons, shop.Into(&state.coupons))
	state.calendar = delivery.QueueLockCalendar(batch, refs.slots, refs.earliestSlot)
	state.sales = flashsale.QueueLock(batch, refs.sales, refs.customers)
	state.stock = inventory.QueueLockOnSale(batch, s.storeID, refs.products)
	if err := batch.Send(ctx); err != nil {
		return nil, err
	}
	return state, nil
}

// readState loads, without locks, what pricing one basket needs, with all of its customer's coupons.
func (s *Service) readState(ctx context.Context, tx *shop.Tx, customerID uuid.UUID, basket Basket) (*shopState, error) {
	var refs basketRefs
	refs.add(customerID, basket)

	batch := tx.NewBatch()
	state := s.newState(batch.Now)
	shop.Queue(batch, (*db.Queries).UsersByID, refs.customers, shop.Into(&state.customers))
	state.queueUnlockedReads(batch, refs)
	coupon.QueueWallet(batch, customerID, basket.CouponID, shop.Into(&state.coupons))
	state.calendar = delivery.QueuePeekCalendar(batch, refs.slots, refs.earliestSlot)
	state.sales = flashsale.QueuePeek(batch, refs.sales, refs.customers)
	state.stock = inventory.QueuePeekOnSale(batch, s.storeID, refs.products)
	if err := batch.Send(ctx); err != nil {
		return nil, err
	}
	return state, nil
}

func (s *Service) newState(now time.Time) *shopState {
	return &shopState{now: now, payBy: now.Add(s.timeout)}
}

// queueUnlockedReads queues the queries that take no locks of their own. The customers must be queued before it.
func (st *shopState) queueUnlockedReads(batch *shop.Batch, refs basketRefs) {
	shop.Queue(batch, (*db.Queries).ListingsByID, refs.products, func(found []catalog.Listing) {
		st.products = rows.Index(found, func(p catalog.Listing) uuid.UUID { return p.ID })
	})
	shop.Queue(batch, (*db.Queries).MemberPricesByProduct, refs.products, func(found []db.MemberPricesByProductRow) {
		st.memberPrices = member.NewPrices(found, st.customers)
	})
	st.allowances = order.QueueAllowances(batch, refs.customers, refs.products)
	if len(refs.addresses) == 0 {
		return
	}
	shop.Queue(batch, (*db.Queries).AddressesByID, refs.addresses, func(found []db.UserAddress) {
		st.addresses = rows.Index(found, func(a db.UserAddress) uuid.UUID { return a.ID })
	})
	shop.QueueNoArg(batch, (*db.Queries).ZoneList, shop.Into(&st.zones))
}
