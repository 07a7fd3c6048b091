package checkout_test

import (
	"slices"
	"strings"
	"testing"

	"larder/internal/dev/shoptest"
)

const oneByOne = "placing a group of orders one by one"

// wantNoRetries matters because a group that deadlocks is placed again, and its customers never know.
func wantNoRetries(t *testing.T, shop *shoptest.Shop) {
	t.Helper()
	if log := shop.Log.String(); strings.Contains(log, oneByOne) || strings.Contains(log, "deadlock") {
		t.Errorf("a transaction failed:\n%s", log)
	}
}

func TestFifteenHundredOrdersOverTwoServersBuyExactlyThreeHundredUnits(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly := shop.Product(2580, 180)
	buyers := customers(shop, 300)
	servers := []*shoptest.Server{shop.Server, shop.AddServer()}
	sooner := shop.Batch(belly, 120, at(2, 0, 0))
	shop.Slot(at(0, 18, 0), 1500)

	codes := shoptest.Concurrently(1500, func(i int) shoptest.Response {
		buyer := buyers[i%len(buyers)].On(servers[i%2])
		return buyer.TryPlace(buyer.Basket(belly.Times(1)))
	})

	wantCodes(t, codes, map[string]int{"": 300, "OUT_OF_STOCK": 1200})
	shop.WantStock(belly.BatchNo, 180, 180)
	shop.WantStock(sooner, 120, 120)
	shop.Owner.Query("orders { totalCount }").Has("totalCount", 300)
	shop.Anyone.Query("deliverySlots { remaining }").Has("#.remaining", []int{1200})
	wantNoRetries(t, shop)
}

func TestOrdersCancellationsAndPaymentsOnTheSameRowsDoNotDeadlock(t *testing.T) {
	t.Parallel()
	const rounds = 16
	shop := shoptest.New(t)
	cuts := []shoptest.Product{shop.Product(100, 500), shop.Product(200, 500), shop.Product(300, 500)}
	buyers, servers := customers(shop, 2*rounds), []*shoptest.Server{shop.Server, shop.AddServer()}
	slots := []string{shop.Slot(at(0, 18, 0), 500), shop.Slot(at(0, 16, 0), 500)}
	basket := func(i int) (*shoptest.Customer, object) {
		lines := []object{cuts[0].Times(1), cuts[1].Times(1), cuts[2].Times(1)}
		if i%2 == 1 {
			slices.Reverse(lines)
		}
		buyer := buyers[i%len(buyers)].On(servers[i/2%2])
		return buyer, buyer.Basket(lines...).With(object{"slotId": slots[i/4%2]})
	}
	place := func(i int) *shoptest.Order {
		buyer, b := basket(i)
		return buyer.Place(b.With(object{"couponId": buyer.Coupon(object{"amountOff": 50})}))
	}
	cancel := func(o *shoptest.Order) shoptest.Response { return o.Customer.Mutate("orderCancel(orderNo: ?)", o.No) }

	var calls []func() shoptest.Response
	for i := range rounds {
		unpaid, paid, paying := place(i), place(i).Pay(), place(i)
		prepay := paying.StartPayment()
		calls = append(calls,
			func() shoptest.Response { return cancel(unpaid) },
			func() shoptest.Response { return cancel(paid) },
			func() shoptest.Response {
				if _, err := shop.WeChat.Pay(t.Context(), prepay); err != nil {
					t.Error(err)
				}
				return paying.Customer.Mutate("paymentCheck(orderNo: ?)", paying.No)
			},
			func() shoptest.Response {
				const adjust = `batchAdjust(input: {batchNo: ?, delta: 1, reason: "盘点", idempotencyKey: ?})`
				return shop.Owner.Mutate(adjust, cuts[0].BatchNo, shop.Unique("key"))
			})
		for j := range 4 {
			buyer, b := basket(rounds + (i+j)%rounds)
			calls = append(calls, func() shoptest.Response { return buyer.TryPlace(b) })
		}
	}
	shop.RunWorker()
	codes := shoptest.Concurrently(len(calls), func(i int) shoptest.Response { return calls[i]() })
	wantCodes(t, codes, map[string]int{"": len(calls)})

	shop.WantStock(cuts[0].BatchNo, 500, 4*rounds)
	shop.WantStock(cuts[2].BatchNo, 500-rounds, 4*rounds)
	shop.WaitUntil("the worker has caught up", func() bool {
		if strings.Contains(shop.Log.String(), "deadlock") {
			return true // for wantNoRetries to report
		}
		refunded := shop.Count("SELECT count(*) FROM refunds WHERE status = 'succeeded'")
		return refunded == rounds && shop.Owner.Query("product(id: ?) { sales }", cuts[1].ID).Get("sales").Int() == rounds
	})
	wantNoRetries(t, shop)
}

func TestARequestThatFailsInTheDatabaseDoesNotFailItsGroup(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly := shop.Product(2580, 100_000)
	shop.Exec("ALTER TABLE orders ADD CONSTRAINT planted CHECK (remark <> 'poison')")
	shop.Log.Expect("planted")

	placed := 0
	shop.WaitUntil("a poisoned request has shared a group", func() bool {
		buyers := customers(shop, 4)
		codes := shoptest.Concurrently(20, func(i int) shoptest.Response {
			buyer, remark := buyers[i%len(buyers)], "fine"
			if i%10 == 5 {
				remark = "poison"
			}
			response := buyer.TryPlace(buyer.Basket(belly.Times(1)), object{"remark": remark})
			showsCause := strings.Contains(response.Body.Raw, "planted")
			hasRequestID := response.Body.Get("errors.0.extensions.requestId").Exists()
			if response.Code() != "" && (showsCause || !hasRequestID) {
				t.Errorf("got %s, want a request id and no cause", response.Body)
			}
			return response
		})
		wantCodes(t, codes, map[string]int{"": 18, "INTERNAL": 2})
		placed += 18
		return strings.Contains(shop.Log.String(), oneByOne)
	})
	shop.WantStock(belly.BatchNo, 100_000, placed)
}
