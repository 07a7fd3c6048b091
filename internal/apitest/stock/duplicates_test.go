package stock_test

import (
	"strings"
	"testing"

	"larder/internal/dev/shoptest"
	"larder/internal/flow/reconcile"
)

// respell gives a batch a number that differs from another's only by spelling, as 0.1.0 allowed.
func respell(shop *shoptest.Shop, batchNo, to string, twinNo int) {
	shop.Exec("UPDATE product_batches SET batch_no = $2, twin_no = $3 WHERE batch_no = $1", batchNo, to, twinNo)
}

func TestARecallStopsTheDuplicatesOfEveryBatchThatItStops(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	first := shop.Product(100, 5)
	second := shop.Product(100, 5)
	third := shop.Product(100, 5)
	other := shop.Product(100, 5)
	mince := shop.Product(100, 0)
	respell(shop, first.BatchNo, "QP-7", 0)
	respell(shop, second.BatchNo, "qp-7", 1)
	cutFrom(shop, "qp-7", mince, "MINCE").OK()
	respell(shop, third.BatchNo, "mince", 1)
	buyer := shop.Customer()
	ofDuplicate, ofCut := buyer.Order(second.Times(1)).Pay(), buyer.Order(mince.Times(1)).Pay()

	shop.WantStock("QP-7", 5, 0)
	shop.WantStock("qp-7", 3, 0)
	shop.Owner.Query(`batch(batchNo: "QP-7") { orders { totalCount } }`).Has("orders.totalCount", 0)
	cutFrom(shop, "Qp-7", mince, "WHICH").Refused("INVALID", "input.batchNo")

	recall(shop, "Qp-7").
		Has("batch.orders.totalCount", 2, "batch.orders.nodes.#.orderNo", []string{ofCut.No, ofDuplicate.No})
	shop.Work()

	for _, p := range []shoptest.Product{first, second, third, mince} {
		buyer.TryPlace(buyer.Basket(p.Times(1))).Refused("OUT_OF_STOCK")
	}
	buyer.Order(other.Times(1))
	for _, o := range []*shoptest.Order{ofDuplicate, ofCut} {
		o.Get("timeline { kind }").Has(`timeline.#(kind=="RECALLED")#|#`, 1)
	}
	shop.Owner.Query(`auditLog(action: "batchRecall") { nodes { target } }`).
		Has("nodes.#.target", []string{"batch:mince", "batch:qp-7", "batch:QP-7"})
}

func TestASwapAndTheOrderFilterTakeAnySpelling(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly := shop.Product(100, 5)
	respell(shop, belly.BatchNo, "QP-7", 0)
	o := shop.Customer().Order(belly.Times(2)).Pay()
	for twinNo, number := range []string{"010203", "10203"} {
		respell(shop, shop.Batch(belly, 5, shop.Now().AddDate(0, 2, 0)), number, twinNo)
	}
	shop.Owner.Query(`orders(filter: {batchNo: "ｑｐ–7"}) { totalCount }`).Has("totalCount", 1)

	swap(shop, o, "qp-7", object{"toBatchNo": "0010203"}).Refused("INVALID", "input.toBatchNo")
	swap(shop, o, "qp-7", object{"toBatchNo": "10203"}).
		Has("order.lines.0.batches", []object{{"batchNo": "10203", "quantity": 2}})

	o.Get("timeline { kind note }").Has(`timeline.#(kind=="BATCH_SWAPPED").note`, "QP-7")
}

func TestDuplicatesCanBeRecalledAndCutAtOnce(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	first, second, mince := shop.Product(100, 50), shop.Product(100, 50), shop.Product(100, 0)
	respell(shop, first.BatchNo, "QP-7", 0)
	respell(shop, second.BatchNo, "qp-7", 1)

	codes := shoptest.Concurrently(16, func(i int) shoptest.Response {
		number := []string{"QP-7", "qp-7"}[i%2]
		if i%8 >= 6 {
			return recall(shop, number)
		}
		return cutFrom(shop, number, mince, shop.Unique("CUT"))
	})

	if codes[""]+codes["NOT_ON_SALE"] != 16 {
		t.Errorf("responses = %v", codes)
	}
	if n := shop.Count("SELECT count(*) FROM batch_stock WHERE on_sale OR status = 'active'"); n != 0 {
		t.Errorf("%d batches escaped the recall", n)
	}
}

func TestTheBookCheckFindsADuplicateThatEscapedARecall(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	shop.Unbalanced = true
	first, second := shop.Product(100, 5), shop.Product(100, 5)
	recall(shop, first.BatchNo).OK()
	respell(shop, second.BatchNo, strings.ToLower(first.BatchNo), 1)

	report, err := reconcile.CheckBooks(t.Context(), shop.App.Env)

	if err != nil || len(report.Discrepancies) != 1 || report.Discrepancies[0].What != "recalled against its twins" {
		t.Errorf("got %v, error %v", report.Discrepancies, err)
	}
}
