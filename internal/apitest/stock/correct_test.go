package stock_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"larder/internal/dev/shoptest"
	"larder/internal/flow/reconcile"
)

func correct(shop *shoptest.Shop, batchNo string, fields object) shoptest.Response {
	return shop.Owner.Mutate(
		"batchUpdate(batchNo: ?, input: ?) { batch { cost onSale } }", batchNo, object{"reason": "录错了"}.With(fields),
	)
}

func cutInto(shop *shoptest.Shop, from string, into shoptest.Product, batchNo string, fields ...object) {
	piece := object{"productId": into.ID, "batchNo": batchNo, "quantity": 20}.With(fields...)
	shop.Owner.Mutate("batchCut(input: ?)", object{"batchNo": from, "quantity": 1, "pieces": []object{piece}}).OK()
}

func expiryOf(shop *shoptest.Shop, batchNo string) time.Time {
	return shop.Owner.Query("batch(batchNo: ?) { expiresAt }", batchNo).OK().Get("expiresAt").Time()
}

func TestACorrectedExpiryKeepsCutsWithinTheirSource(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	side, belly := shop.Product(90000, 5), shop.Product(2580, 0)
	day := func(n int) time.Time { return shop.Now().AddDate(0, 0, n) }
	wantDays := func(want map[string]int) {
		t.Helper()
		for batchNo, n := range want {
			if got := expiryOf(shop, batchNo); !got.Equal(day(n)) {
				t.Errorf("%s expires at %v, want day %d", batchNo, got, n)
			}
		}
	}
	cutInto(shop, side.BatchNo, belly, "BELLY", object{"cost": 900})
	cutInto(shop, "BELLY", belly, "SLICES")
	cutInto(shop, "BELLY", belly, "MINCE", object{"expiresAt": day(1)})

	correct(shop, side.BatchNo, object{"expiresAt": day(3), "cost": 50000}).Has("batch.cost", 50000)
	wantDays(map[string]int{side.BatchNo: 3, "BELLY": 3, "SLICES": 3, "MINCE": 1})
	shop.Owner.Query(`auditLog(action: "batchUpdate") { totalCount nodes { reason } }`).
		Has("totalCount", 3, "nodes.0.reason", "录错了")

	correct(shop, "BELLY", object{"expiresAt": day(4)}).Refused("INVALID", "input.expiresAt")
	correct(shop, side.BatchNo, object{"expiresAt": day(9)}).Has("batch.cost", 50000)
	correct(shop, "belly", object{"expiresAt": day(4)}).Has("batch.cost", 900)
	correct(shop, "BELLY", object{"cost": nil}).Has("batch.cost", nil)
	wantDays(map[string]int{side.BatchNo: 9, "BELLY": 4, "SLICES": 3, "MINCE": 1})
}

func TestAnEarlierExpiryAsksBeforeItHarmsOrdersOrStock(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	side, belly, buyer := shop.Product(90000, 5), shop.Product(2580, 0), shop.Customer()
	cutInto(shop, side.BatchNo, belly, "BELLY")
	soon := buyer.Order(belly.Times(1)).Pay()
	slot := shop.Slot(shop.Now().Add(30*time.Hour), 5)
	late := buyer.Place(buyer.Basket(belly.Times(1)).With(object{"slotId": slot})).Pay()

	tonight := object{"expiresAt": shop.Now().Add(8 * time.Hour)}
	asked := correct(shop, side.BatchNo, tonight).
		Refused("NEEDS_CONFIRMATION", "input.expiresAt").Text("userErrors.0.message")
	if !strings.Contains(asked, late.No) || strings.Contains(asked, soon.No) {
		t.Errorf("asked %q, want it to name only %s", asked, late.No)
	}
	correct(shop, side.BatchNo, tonight.With(object{"confirmed": true})).Has("batch.onSale", true)
	buyer.TryPlace(buyer.Basket(belly.Times(1)).With(object{"slotId": slot})).Refused("OUT_OF_STOCK")
	soon.Pack()

	past := object{"expiresAt": shop.Now().Add(-time.Hour)}
	correct(shop, side.BatchNo, past).Refused("NEEDS_CONFIRMATION")
	correct(shop, side.BatchNo, past.With(object{"confirmed": true})).Has("batch.onSale", false)
	shop.Anyone.Query("product(id: ?) { available }", belly.ID).Has("available", 0)
	shop.Owner.Mutate("orderPack(orderNo: ?)", late.No).Refused("NOT_ON_SALE")
	shop.AdvanceAndWork(time.Minute)
	shop.WantStock("BELLY", 0, 0)
}

// The check of the books, which ends each test, finds any cut that outlives its source.
func TestCutsAndCorrectionsAtOnceLeaveNoCutOutlivingItsSource(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	side := shop.Product(90000, 50)
	cutInto(shop, side.BatchNo, side, "CUT")
	codes := shoptest.Concurrently(30, func(i int) shoptest.Response {
		random := rand.New(rand.NewPCG(uint64(i), 0))
		batchNo := []string{side.BatchNo, "CUT"}[random.IntN(2)]
		if i%2 == 0 {
			return correct(shop, batchNo, object{"expiresAt": shop.Now().AddDate(0, 0, 1+random.IntN(20))})
		}
		piece := object{"productId": side.ID, "batchNo": fmt.Sprint("PIECE", i), "quantity": 1}
		return shop.Owner.Mutate("batchCut(input: ?)", object{"batchNo": batchNo, "quantity": 1, "pieces": []object{piece}})
	})
	if codes[""] <= 15 || codes[""]+codes["INVALID"] != 30 {
		t.Errorf("responses: %v", codes)
	}
}

func TestTheBookCheckFindsAnExpiryThatWasOnlyPartlyChanged(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	shop.Unbalanced = true
	side := shop.Product(90000, 5)
	cutInto(shop, side.BatchNo, side, "CUT")
	shop.Exec("UPDATE product_batches SET expires_at = expires_at + interval '1 day' WHERE batch_no = 'CUT'")

	report, err := reconcile.CheckBooks(t.Context(), shop.App.Env)

	if err != nil || len(report.Discrepancies) != 2 {
		t.Errorf("got %v, error %v; want its stock and its source to disagree", report.Discrepancies, err)
	}
}

func TestGoodsInAndACutRecogniseARetry(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	side := shop.Product(90000, 0)
	receipt := object{"productId": side.ID, "batchNo": "SIDE", "quantity": 1, "expiresAt": shop.Now().AddDate(0, 1, 0)}
	cutting := object{
		"batchNo": "SIDE", "quantity": 1, "pieces": []object{{"productId": side.ID, "batchNo": "HALF", "quantity": 2}},
	}

	for range 2 {
		shop.Owner.Mutate(`batchReceive(input: ?, idempotencyKey: "k") { batch { total } }`, receipt).Has("batch.total", 1)
	}
	shop.Owner.Mutate(`batchReceive(input: ?, idempotencyKey: "another")`, receipt).Refused("TAKEN", "input.batchNo")
	for range 2 {
		shop.Owner.Mutate(`batchCut(input: ?, idempotencyKey: "k") { batch { total } }`, cutting).Has("batch.total", 0)
	}
	shop.WantStock("HALF", 2, 0)
}

func TestBatchesOnSaleWithoutCertificatesAreListed(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	side, recalled := shop.Product(90000, 5), shop.Product(100, 5)
	cutInto(shop, side.BatchNo, side, "CUT")
	shop.Owner.Mutate(`batchRecall(batchNo: ?, reason: "抽检")`, recalled.BatchNo).OK()
	shop.Batch(side, 1, shop.Now().Add(time.Second))
	shop.Advance(time.Second)
	bare := object{"productId": side.ID, "batchNo": "BARE", "quantity": 1, "expiresAt": shop.Now().AddDate(0, 1, 0)}
	shop.Owner.Mutate("batchReceive(input: ?)", bare).OK()
	want := func(numbers ...string) {
		t.Helper()
		shop.Owner.Query("batches(onSaleWithoutCertificates: true) { totalCount nodes { batchNo } }").
			Has("totalCount", len(numbers), "nodes.#.batchNo", append([]string{}, numbers...))
	}
	certify := func(numbers object) {
		trace := object{"farmName": "牧场", "slaughteredOn": shop.Now().Format(time.DateOnly)}.With(numbers)
		shop.Owner.Mutate(`batchTraceSet(batchNo: "CUT", trace: ?)`, trace).OK()
	}

	certify(object{"quarantineCertificate": "Q-1"})
	want("BARE", "CUT", side.BatchNo)
	certify(object{"quarantineCertificate": "Q-1", "qualityCertificate": "M-1"})
	want("BARE")
	shop.Owner.Mutate("stockRulesUpdate(requireCertificates: true)").OK()
	want()
}
