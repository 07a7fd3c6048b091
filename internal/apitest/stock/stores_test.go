package stock_test

import (
	"context"
	"slices"
	"testing"
	"time"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/dev/shoptest"
	"larder/internal/flow/reconcile"
	"larder/internal/flow/stock"
	actors "larder/internal/shop"
	"larder/internal/shop/cutting"
	"larder/internal/shop/inventory"
	"larder/internal/shop/store"
)

// stockSecondStore opens a second store, and gives it 40 more units of a batch by way of the first.
func stockSecondStore(shop *shoptest.Shop, batchNo string) uuid.UUID {
	const units = 40
	second := shop.Store("二店")
	adjust(shop, batchNo, units).OK()
	sent := shop.Owner.Mutate("transferSend(input: ?) { transfer { id } }", object{
		"batchNo": batchNo, "fromStoreId": shoptest.FirstStore, "toStoreId": second, "quantity": units,
		"idempotencyKey": shop.Unique("key"),
	}).OK()
	shop.Owner.Mutate("transferReceive(id: ?, quantity: ?)", sent.Text("transfer.id"), units).OK()
	return uuid.MustParse(second)
}

func wantTotalIn(t *testing.T, shop *shoptest.Shop, storeID uuid.UUID, batchNo string, want int) {
	t.Helper()
	found, err := inventory.FindStock(t.Context(), shop.App.DB, storeID, batchNo)
	if err != nil || found.TotalQty != want || found.ReservedQty != 0 {
		t.Errorf("store %s has %d units, %d reserved, error %v; want %d, none reserved",
			storeID, found.TotalQty, found.ReservedQty, err, want)
	}
}

// wantAvailableIn asks through the cache, as a shopper's request does.
func wantAvailableIn(t *testing.T, shop *shoptest.Shop, storeID uuid.UUID, p shoptest.Product, want int) {
	t.Helper()
	productID := uuid.MustParse(p.ID)
	horizon := func(ctx context.Context) (actors.Horizon, error) { return shop.App.Supply.Horizon(ctx, storeID) }
	units, err := shop.App.Supply.Available(t.Context(), storeID, []uuid.UUID{productID}, false, horizon)
	if err != nil || units[productID] != want {
		t.Errorf("store %s has %d units available, error %v; want %d", storeID, units[productID], err, want)
	}
}

func TestAnOrderTakesOnlyItsOwnStoresStock(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly, buyer := shop.Product(100, 5), shop.Customer()
	secondStore := stockSecondStore(shop, belly.BatchNo)
	wantAvailableIn(t, shop, store.First, belly, 5)
	wantAvailableIn(t, shop, secondStore, belly, 40)

	buyer.TryPlace(buyer.Basket(belly.Times(6))).Refused("OUT_OF_STOCK")
	buyer.Order(belly.Times(4)).Cancel()
	buyer.Order(belly.Times(3)).Pay()
	buyer.Order(belly.Times(2))

	shop.WantStock(belly.BatchNo, 2, 2)
	wantTotalIn(t, shop, secondStore, belly.BatchNo, 40)
	shop.Owner.Query("batch(batchNo: ?) { onShelf movements { nodes { totalAfter } } }", belly.BatchNo).
		Has("onShelf", 5, "movements.nodes.#.totalAfter", []int{2, 2, 5, 5, 5, 5, 45, 5})
	shop.Owner.Query("products(filter: {inStock: true}) { totalCount nodes { id } }").Has("totalCount", 0, "nodes.#", 0)
	shop.Owner.Query("productsLow(below: 1) { totalCount nodes { available } }").
		Has("totalCount", 1, "nodes.#.available", []int{0})
}

func TestAStocktakeAndALossStayInTheirStore(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly := shop.Product(100, 5)
	secondStore := stockSecondStore(shop, belly.BatchNo)
	paid := shop.Customer().Order(belly.Times(2)).Pay()
	here, err := shop.App.Inventory.RecordStocktake(t.Context(), actors.System, store.First, belly.BatchNo, 6, nil)
	shop.Must(err)

	there, err := shop.App.Inventory.RecordStocktake(t.Context(), actors.System, secondStore, belly.BatchNo, 0, nil)
	shop.Must(err)
	_, err = stock.PostStocktake(t.Context(), shop.App.Env, actors.System, there.ID, new(db.AdjustmentCauseLost), nil)
	shop.Must(err)

	wantTotalIn(t, shop, secondStore, belly.BatchNo, 0)
	paid.WantStatus("PAID")
	shop.Owner.Query("stocktakes { totalCount nodes { status expected } }").
		Has("totalCount", 1, "nodes", []object{{"status": "OPEN", "expected": 5}})
	// The other store's loss has not made this stocktake stale.
	_, err = stock.PostStocktake(t.Context(), shop.App.Env, actors.System, here.ID, nil, nil)
	shop.Must(err)
	shop.WantStock(belly.BatchNo, 4, 0)
}

func TestARecallStopsABatchAndItsCutsInEveryStore(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly, mince := shop.Product(100, 5), shop.Product(100, 0)
	secondStore := stockSecondStore(shop, belly.BatchNo)
	_, err := stock.Cut(t.Context(), shop.App.Env, actors.System, secondStore, cutting.Input{
		Sources: []cutting.Source{{BatchNo: belly.BatchNo, Quantity: new(10)}},
		Pieces:  []cutting.Piece{{ProductID: uuid.MustParse(mince.ID), BatchNo: new("MINCE"), Quantity: 8}},
	})
	shop.Must(err)
	wantAvailableIn(t, shop, store.First, mince, 0)
	wantAvailableIn(t, shop, secondStore, mince, 8)
	wantAvailableIn(t, shop, secondStore, belly, 30)
	shop.Owner.Query("batches { totalCount nodes { batchNo total cuts { batchNo } } }").
		Has("totalCount", 1, "nodes.#.total", []int{5}, "nodes.0.cuts.#.batchNo", []string{"MINCE"})

	recall(shop, belly.BatchNo).OK()

	wantAvailableIn(t, shop, store.First, belly, 0)
	wantAvailableIn(t, shop, secondStore, belly, 0)
	wantAvailableIn(t, shop, secondStore, mince, 0)
}

func TestACorrectedExpiryAppliesInEveryStore(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly := shop.Product(100, 5)
	secondStore := stockSecondStore(shop, belly.BatchNo)
	wantAvailableIn(t, shop, secondStore, belly, 40)

	correction := stock.Correction{ExpiresAt: new(shop.Now().Add(time.Hour)), Reason: "录错了"}
	batch, err := stock.Correct(t.Context(), shop.App.Env, actors.System, belly.BatchNo, nil, correction)
	shop.Must(err)

	if batch.Version != 2 {
		t.Errorf("version = %d after one correction, want 2", batch.Version)
	}
	wantAvailableIn(t, shop, secondStore, belly, 0)
	shop.AdvanceAndWork(time.Hour)
	wantTotalIn(t, shop, store.First, belly.BatchNo, 0)
	wantTotalIn(t, shop, secondStore, belly.BatchNo, 0)
}

func TestTheBookCheckKeepsStoresApart(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	shop.Unbalanced = true
	belly := shop.Product(100, 5)
	secondStore := stockSecondStore(shop, belly.BatchNo)
	o := shop.Customer().Order(belly.Times(1))
	// Neither change alters any sum over both stores.
	shop.Exec("UPDATE inventory SET total_qty = total_qty + CASE store_id WHEN $1 THEN 1 ELSE -1 END", secondStore)
	shop.Exec("UPDATE orders SET store_id = $1", secondStore)

	report, err := reconcile.CheckBooks(t.Context(), shop.App.Env)
	shop.Must(err)

	var found []string
	for _, d := range report.Discrepancies {
		found = append(found, d.Subject+": "+d.What)
	}
	for _, want := range []string{
		"batch " + belly.BatchNo + " in store " + store.First.String() + ": total against movements",
		"batch " + belly.BatchNo + " in store " + secondStore.String() + ": total against movements",
		"order " + o.No + ": units locked for a line",
	} {
		if !slices.Contains(found, want) {
			t.Errorf("the check found %q, but not %q", found, want)
		}
	}
}
