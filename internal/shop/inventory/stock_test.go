package inventory

import (
	"slices"
	"testing"
	"time"

	"github.com/google/uuid"
	"pgregory.net/rapid"

	"larder/db"
	"larder/internal/dev/proptest"
)

var (
	storeID                = uuid.UUID{'s'}
	belly, brisket         = uuid.UUID{1}, uuid.UUID{2}
	batchX, batchY, batchZ = uuid.UUID{'x'}, uuid.UUID{'y'}, uuid.UUID{'z'}
)

// at returns an hour of the day that is days from today.
func at(days, hour int) time.Time { return time.Date(2026, 1, 5+days, hour, 0, 0, 0, time.UTC) }

func wantPick(t *testing.T, plan *Plan, productID uuid.UUID, quantity, wantFound int, want ...Allocation) []Allocation {
	t.Helper()
	allocations, found := plan.Pick(productID, quantity)
	if !slices.Equal(allocations, want) || found != wantFound {
		t.Errorf("Pick(%d) = %v, %d; want %v, %d", quantity, allocations, found, want, wantFound)
	}
	return allocations
}

func TestPickTakesTheSoonestExpiryThatIsLateEnough(t *testing.T) {
	t.Parallel()
	stock := newStock(storeID, []db.Inventory{
		{BatchID: batchZ, ProductID: belly, TotalQty: 10, ExpiresAt: at(3, 22)},
		{BatchID: batchX, ProductID: belly, TotalQty: 2, ExpiresAt: at(0, 22)},
		{BatchID: batchY, ProductID: belly, TotalQty: 3, ExpiresAt: at(1, 22)},
	})

	wantPick(t, stock.Plan(at(0, 18)), belly, 4, 4, Allocation{batchX, 2}, Allocation{batchY, 2})
	wantPick(t, stock.Plan(at(1, 10)), belly, 4, 4, Allocation{batchY, 3}, Allocation{batchZ, 1})
	wantPick(t, stock.Plan(at(1, 10)), belly, 14, 13, Allocation{batchY, 3}, Allocation{batchZ, 10})
	wantPick(t, stock.Plan(at(0, 22)), belly, 1, 1, Allocation{batchX, 1})
	wantPick(t, stock.Plan(at(4, 0)), belly, 1, 0)
	wantPick(t, stock.Plan(at(0, 18)), brisket, 1, 0)
}

func TestLinesOfOneOrderShareTheStock(t *testing.T) {
	t.Parallel()
	stock := newStock(storeID, []db.Inventory{{BatchID: batchX, ProductID: belly, TotalQty: 5, ExpiresAt: at(1, 0)}})

	refused := stock.Plan(at(0, 0))
	wantPick(t, refused, belly, 3, 3, Allocation{batchX, 3})
	wantPick(t, refused, belly, 3, 2, Allocation{batchX, 2})

	// Only reserving takes anything from the next order.
	picked := wantPick(t, stock.Plan(at(0, 0)), belly, 4, 4, Allocation{batchX, 4})
	stock.Reserve(db.OrderItem{}, picked)
	wantPick(t, stock.Plan(at(0, 0)), belly, 4, 1, Allocation{batchX, 1})
}

func TestGoodUntil(t *testing.T) {
	t.Parallel()
	if got := GoodUntil(at(0, 10), nil); !got.Equal(at(0, 12)) {
		t.Errorf("without a slot: %v, want two hours after the deadline", got)
	}
	if got := GoodUntil(at(0, 10), &db.DeliverySlot{StartsAt: at(1, 8), EndsAt: at(1, 10)}); !got.Equal(at(1, 10)) {
		t.Errorf("with a slot: %v, want its end", got)
	}
}

func TestPicksStayWithinUnreservedStockAndPassOverNothingSooner(t *testing.T) {
	t.Parallel()
	proptest.Check(t, func(t *rapid.T) {
		product, day := rapid.SampledFrom([]uuid.UUID{belly, brisket}), rapid.IntRange(0, 4)
		batches := make([]db.Inventory, rapid.IntRange(0, 8).Draw(t, "batches"))
		unreserved := make([]int, len(batches))
		for i := range batches {
			unreserved[i] = rapid.IntRange(0, 10).Draw(t, "unreserved")
			reserved := rapid.IntRange(0, 10).Draw(t, "reserved")
			batches[i] = db.Inventory{
				BatchID: uuid.UUID{byte(i)}, ProductID: product.Draw(t, "product"), ExpiresAt: at(day.Draw(t, "expiry"), 0),
				TotalQty: unreserved[i] + reserved, ReservedQty: reserved,
			}
		}
		stock := newStock(storeID, slices.Clone(batches))

		for range rapid.IntRange(1, 4).Draw(t, "orders") {
			goodUntil := at(day.Draw(t, "good until"), 0)
			plan := stock.Plan(goodUntil)
			var picked []Allocation
			for range rapid.IntRange(1, 3).Draw(t, "lines") {
				productID, quantity := product.Draw(t, "wanted"), rapid.IntRange(1, 15).Draw(t, "quantity")
				fits := func(b db.Inventory) bool { return b.ProductID == productID && !b.ExpiresAt.Before(goodUntil) }

				allocations, found := plan.Pick(productID, quantity)

				var allocated int
				var latest time.Time
				for _, allocation := range allocations {
					i := allocation.BatchID[0]
					inRange := 1 <= allocation.Quantity && allocation.Quantity <= unreserved[i]
					if !inRange || !fits(batches[i]) || batches[i].ExpiresAt.Before(latest) {
						t.Fatalf("allocated %d from %+v, which has %d unreserved", allocation.Quantity, batches[i], unreserved[i])
					}
					unreserved[i] -= allocation.Quantity
					allocated += allocation.Quantity
					latest = batches[i].ExpiresAt
				}
				if found != allocated || found > quantity {
					t.Fatalf("allocated %d and reported %d, of %d", allocated, found, quantity)
				}
				for i, b := range batches {
					if fits(b) && unreserved[i] > 0 && (found < quantity || b.ExpiresAt.Before(latest)) {
						t.Fatalf("passed over %d units of %+v", unreserved[i], b)
					}
				}
				picked = append(picked, allocations...)
			}
			stock.Reserve(db.OrderItem{}, picked)
		}
	})
}
