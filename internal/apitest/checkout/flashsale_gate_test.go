package checkout_test

import (
	"errors"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/valkey-io/valkey-go"

	"larder/internal/dev/shoptest"
	"larder/internal/shop/flashsale"
)

// copyAll takes a snapshot of Valkey, which SWAPDB 0 1 restores.
const copyAll = `
	for _, key in ipairs(redis.call('KEYS', '*')) do
		redis.call('COPY', key, key, 'DB', 1, 'REPLACE')
	end
	return 1`

// command sends one command to a shop's own Valkey, behind its back.
func command(t *testing.T, shop *shoptest.Shop, words ...string) {
	t.Helper()
	options := valkey.MustParseURL(shop.Env["LARDER_VALKEY_URL"])
	options.DisableCache, options.ForceSingleClient = true, true
	client, err := valkey.NewClient(options)
	shop.Must(err)
	defer client.Close()
	shop.Must(client.Do(t.Context(), client.B().Arbitrary(words...).Build()).Error())
}

func TestARefusedAttemptCostsPostgreSQLOneLookUp(t *testing.T) {
	t.Parallel()
	shoptest.NeedValkey(t)
	shop := shoptest.New(t)
	sale := shop.FlashSale(shop.Product(2580, 9), 990, 2, object{"startsAt": shop.Now().Add(time.Second)})
	winner, other, loser := shop.Customer(), shop.Customer(), shop.Customer()
	wantOneStatement := func(c *shoptest.Customer, code string) {
		t.Helper()
		if n := shop.Statements(func() { try(c, sale, 1).Refused(code, atSale) }); n != 1 {
			t.Errorf("%s took %d statements, want 1", code, n)
		}
	}

	shop.Work() // warms the gate
	wantOneStatement(winner, "NOT_ON_SALE")
	shop.Advance(time.Second)
	try(winner, sale, 1).OK()
	wantOneStatement(winner, "LIMIT_REACHED")
	try(other, sale, 1).OK()
	wantOneStatement(loser, "OUT_OF_STOCK")
	shop.AdvanceAndWork(time.Minute)
	wantOneStatement(winner, "LIMIT_REACHED")
	wantOneStatement(loser, "OUT_OF_STOCK")
}

func TestAnOrderThatIsRefusedGivesItsUnitsAtTheGateBack(t *testing.T) {
	t.Parallel()
	shoptest.NeedValkey(t)
	shop := shoptest.New(t)
	sale, careless, signedOut := shop.FlashSale(shop.Product(2580, 9), 990, 1), shop.Customer(), shop.Customer()
	signedOut.Mutate("sessionEnd").OK()

	try(signedOut, sale, 1).Refused("UNAUTHENTICATED")
	careless.TryPlace(object{"lines": []object{sale.Times(1)}}).Refused("INVALID", "input.checkout.addressId")
	try(careless, sale, 1).OK()
}

func TestUnitsTakenByADeadServerComeBackWithOrWithoutAWorker(t *testing.T) {
	t.Parallel()
	shoptest.NeedValkey(t)
	shop := shoptest.New(t)
	for _, heal := range []func(){shop.Work, func() { shop.Advance(3 * time.Second) }} {
		sale, buyer := shop.FlashSale(shop.Product(2580, 9), 990, 1), shop.Customer()
		died := errors.New("killed between gate and commit")
		err := shop.App.FlashGate.Admit(t.Context(), flashsale.Attempt{CustomerID: uuid.New(), Key: "lost"},
			[]flashsale.Demand{{SaleID: uuid.MustParse(sale.ID), Units: 1}}, func() error { return died })
		if !errors.Is(err, died) {
			t.Fatalf("the gate said %v", err)
		}

		try(buyer, sale, 1).Refused("OUT_OF_STOCK")
		heal()
		try(buyer, sale, 1).OK()
	}
}

func TestAGateFromAnOldSnapshotNeitherOversellsNorStrands(t *testing.T) {
	t.Parallel()
	shop, _ := shoptest.NewWithValkey(t)
	sale, winner, late := shop.FlashSale(shop.Product(2580, 9), 990, 1), shop.Customer(), shop.Customer()
	snapshot := func() { command(t, shop, "EVAL", copyAll, "0") }
	restore := func() { command(t, shop, "SWAPDB", "0", "1") }

	shop.Work()
	snapshot() // one left
	won := winner.Order(sale.Times(1))
	restore()
	try(late, sale, 1).Refused("OUT_OF_STOCK", atSale)

	snapshot() // none left
	won.Cancel()
	restore()
	shop.Work()
	try(late, sale, 1).OK()
}

func TestARetryFindsItsOrderThoughValkeyHasLostThePurchase(t *testing.T) {
	t.Parallel()
	shop, _ := shoptest.NewWithValkey(t)
	sale, first, winner := shop.FlashSale(shop.Product(2580, 9), 990, 1), shop.Customer(), shop.Customer()
	key := object{"idempotencyKey": "won"}

	given := first.Order(sale.Times(1))
	command(t, shop, "EVAL", copyAll, "0") // none left
	given.Cancel()
	orderNo := try(winner, sale, 1, key).OK().Text("order.orderNo")
	command(t, shop, "SWAPDB", "0", "1")

	try(winner, sale, 1, key).Has("order.orderNo", orderNo)
	try(shop.Customer(), sale, 1, key).Refused("OUT_OF_STOCK")
}

func TestABurstSellsExactlyTheQuantityWhateverBecomesOfValkey(t *testing.T) {
	t.Parallel()
	for _, fault := range []string{"none", "emptied", "killed"} {
		t.Run(fault, func(t *testing.T) {
			t.Parallel()
			shop, kill := shoptest.NewWithValkey(t)
			servers := []*shoptest.Server{shop.Server, shop.AddServer()}
			belly := shop.Product(2580, 500)
			sale := shop.FlashSale(belly, 990, 60, object{"perCustomer": 2})
			var buyers []*shoptest.Customer
			for range 50 {
				buyers = append(buyers, shop.Customer())
			}

			// Each attempt is sent twice, to both servers.
			keyOf := func(i int) object { return object{"idempotencyKey": string(rune('a' + i/100))} }
			orders := make([]string, 400)
			codes := shoptest.Concurrently(len(orders), func(i int) shoptest.Response {
				if fault == "emptied" && i%50 == 25 {
					command(t, shop, "FLUSHALL")
				} else if fault == "killed" && i == 40 {
					kill()
				}
				response := try(buyers[i/2%50].On(servers[i%2]), sale, 1, keyOf(i))
				orders[i] = response.Text("order.orderNo")
				return response
			})
			if codes[""]+codes["OUT_OF_STOCK"]+codes["LIMIT_REACHED"] != len(orders) {
				t.Errorf("responses: %v", codes)
			}
			// Whatever the gate still held back in error is sold now.
			shop.Work()
			for _, buyer := range append(buyers, buyers...) {
				try(buyer, sale, 1)
			}

			sale.WantRemaining(0)
			shop.WantStock(belly.BatchNo, 500, 60)
			if n := shop.Count("SELECT max(n) FROM (SELECT count(*) AS n FROM orders GROUP BY user_id) each"); n > 2 {
				t.Errorf("a customer has %d orders, want at most 2", n)
			}
			for i, orderNo := range orders {
				if orderNo != "" {
					try(buyers[i/2%50], sale, 1, keyOf(i)).Has("order.orderNo", orderNo)
				}
			}
		})
	}
}
