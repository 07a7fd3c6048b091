package checkout_test

import (
	"context"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"

	"larder/internal/demo/wechatsim"
	"larder/internal/dev/shoptest"
)

// holdLock runs a statement in a transaction that stays open until release, as that of a frozen process would.
func holdLock(t *testing.T, shop *shoptest.Shop, sql string, args ...any) (release func()) {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), shop.Env["LARDER_DATABASE_URL"])
	shop.Must(err)
	release = sync.OnceFunc(func() { shop.Must(conn.Close(context.WithoutCancel(t.Context()))) })
	t.Cleanup(release)
	_, err = conn.Exec(t.Context(), "BEGIN")
	shop.Must(err)
	_, err = conn.Exec(t.Context(), sql, args...)
	shop.Must(err)
	return release
}

func waitingForLocks(shop *shoptest.Shop) int {
	return shop.Count(`SELECT count(*) FROM pg_stat_activity
		WHERE datname = current_database() AND wait_event_type = 'Lock'`)
}

// Nothing is released until the other orders are placed, and those that wait give up after a while: so all of
// them succeed only if the others did not wait behind them.
func TestOnlyOrdersForALockedProductWait(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	free, stuck := shop.Product(100, 500), shop.Product(200, 500)
	shop.Slot(at(0, 18, 0), 500)
	waiters, others := customers(shop, 20), customers(shop, 5)
	toCancel, toPay := waiters[0].Order(free.Times(1), stuck.Times(1)), waiters[1].Order(free.Times(1), stuck.Times(1))
	prepay := toPay.StartPayment()
	release := holdLock(t, shop, "SELECT FROM inventory WHERE product_id = $1 FOR UPDATE", stuck.ID)

	// These two need the slot or the free product as well, and must hold neither while they wait.
	var waiting sync.WaitGroup
	waiting.Go(func() { toCancel.Customer.Mutate("orderCancel(orderNo: ?)", toCancel.No).Refused("") })
	waiting.Go(func() {
		if _, err := shop.WeChat.Pay(t.Context(), prepay); err != nil {
			t.Error(err)
		}
	})
	shop.WaitUntil("one of them waits", func() bool { return waitingForLocks(shop) > 0 })
	for _, buyer := range waiters[2:] {
		waiting.Go(func() { buyer.TryPlace(buyer.Basket(free.Times(1), stuck.Times(1))).Refused("") })
	}
	shop.WaitUntil("a group has met the lock", func() bool {
		return shop.Count(`SELECT count(*) FROM pg_stat_activity
			WHERE datname = current_database() AND wait_event_type = 'Lock' AND query LIKE '%StockLockOnSale%'`) > 0
	})

	for _, buyer := range others {
		buyer.Order(free.Times(1))
	}
	shop.WantStock(stuck.BatchNo, 500, 2)
	release()
	waiting.Wait()

	toPay.Customer.Mutate("paymentCheck(orderNo: ?)", toPay.No).OK()
	shop.WantStock(stuck.BatchNo, 499, 18)
	shop.WantStock(free.BatchNo, 499, 23)
}

func TestThoseWhoWaitForALockedProductLeaveConnectionsForOthers(t *testing.T) {
	t.Parallel()
	const moreThanThePool = 20
	shop := shoptest.New(t)
	free, stuck, other := shop.Product(100, 500), shop.Product(200, 500), shop.Customer()
	shop.WeChat.SetNotificationsHeld(true)
	var paid []*shoptest.Order
	for _, buyer := range customers(shop, moreThanThePool) {
		o := buyer.Order(stuck.Times(1))
		paid = append(paid, o.PayWithoutNotification(o.StartPayment()))
	}
	release := holdLock(t, shop, "SELECT FROM inventory WHERE product_id = $1 FOR UPDATE", stuck.ID)

	asked := shop.WeChat.Calls(wechatsim.EndpointQuery)
	var waiting sync.WaitGroup
	for _, o := range paid {
		waiting.Go(func() { o.Customer.Mutate("paymentCheck(orderNo: ?) { order { status } }", o.No).Refused("") })
	}
	shop.WaitUntil("all have asked WeChat about their payment", func() bool {
		return shop.WeChat.Calls(wechatsim.EndpointQuery) == asked+moreThanThePool
	})

	other.Order(free.Times(1))
	release()
	waiting.Wait()
	shop.WantStock(stuck.BatchNo, 500-moreThanThePool, 0)
}

func TestALockedCustomerOrSlotHoldsUpNobodyElse(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly, stuck, late, other := shop.Product(100, 500), shop.Customer(), shop.Customer(), shop.Customer()
	early, evening := shop.Slot(at(0, 12, 0), 9), shop.Slot(at(0, 18, 0), 9)
	inSlot := func(c *shoptest.Customer, slotID string) shoptest.Response {
		return c.TryPlace(c.Basket(belly.Times(1)).With(object{"slotId": slotID}))
	}

	for _, c := range []struct {
		table, id string
		buyer     *shoptest.Customer
	}{{"users", stuck.ID, stuck}, {"delivery_slots", evening, late}} {
		release := holdLock(t, shop, "SELECT FROM "+c.table+" WHERE id = $1 FOR UPDATE", c.id)
		var waiting sync.WaitGroup
		waiting.Go(func() { inSlot(c.buyer, evening).Refused("") })
		shop.WaitUntil("the order has met the lock", func() bool { return waitingForLocks(shop) > 0 })

		inSlot(other, early).OK()
		release()
		waiting.Wait()
	}
	shop.WantStock(belly.BatchNo, 500, 4)
}
