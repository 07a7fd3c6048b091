//go:build full

package ops_test

import (
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"

	"larder/internal/dev/shoptest"
	"larder/internal/ops/archive"
)

const (
	// private is in what the customer types.
	private = "私人内容"
)

var tables = []string{
	"order_items", "order_events", "inventory_locks", "inventory_movements", "payment_notifications", "audit_logs",
}

// An oldShop is a shop with one completed order and one cancelled.
type oldShop struct {
	*shoptest.Shop
	ribs      shoptest.Product
	buyer     *shoptest.Customer
	completed *shoptest.Order
}

func newOldShop(t *testing.T) oldShop {
	t.Helper()
	shop := shoptest.New(t, shoptest.Settings{"LARDER_AFTER_SALE_WINDOW": "4000h"})
	s := oldShop{Shop: shop, ribs: shop.Product(1000, 0), buyer: shop.Customer()}
	s.ribs.BatchNo = shop.Batch(s.ribs, 20, shop.Now().AddDate(1, 0, 0))
	cancelled := s.buyer.Order(s.ribs.Times(1)).Pay()
	s.buyer.Mutate("orderCancel(orderNo: ?, reason: ?)", cancelled.No, private).OK()
	s.completed = s.buyer.Order(s.ribs.Times(3)).Pay().Pack().Deliver(shop.Rider())
	s.buyer.Mutate("orderComplete(orderNo: ?)", s.completed.No).OK()
	shop.AdvanceAndWork(2 * day)
	return s
}

// age lets time pass until all that has happened is in the archive.
func (s oldShop) age(t *testing.T) {
	t.Helper()
	s.AdvanceAndWork(archive.Age + day)
	for _, table := range tables {
		live := s.Count("SELECT count(*) FROM ONLY " + table)
		archived := s.Count("SELECT count(*) FROM " + table + "_archive")
		if live > 0 || archived == 0 {
			t.Errorf("%s has %d rows, and its archive %d", table, live, archived)
		}
	}
}

func (s oldShop) export(t *testing.T, mutation string) string {
	t.Helper()
	url := s.Owner.Mutate(mutation + `(format: CSV, from: "2026-03-10", to: "2026-03-10") { link { url } }`).
		OK().Text("link.url")
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
	s.Must(err)
	response, err := http.DefaultClient.Do(request)
	s.Must(err)
	defer response.Body.Close()
	sheet, err := io.ReadAll(response.Body)
	s.Must(err)
	return string(sheet)
}

func TestWhatIsArchivedReadsAsItDid(t *testing.T) {
	t.Parallel()
	s := newOldShop(t)
	read := func() map[string]string {
		responses := map[string]string{"orders": s.export(t, "orderExport"), "movements": s.export(t, "movementExport")}
		product, batch := `"`+s.ribs.ID+`"`, `"`+s.ribs.BatchNo+`"`
		for _, query := range []string{
			`orders { totalCount nodes {
				orderNo timeline { kind note at } lines { id name quantity batches { batchNo quantity } }
			} }`,
			"orders(filter: { productId: " + product + " }) { totalCount nodes { orderNo } }",
			"orders(status: CANCELLED, filter: { productId: " + product + " }) { totalCount nodes { orderNo } }",
			"orders(filter: { batchNo: " + batch + " }) { totalCount nodes { orderNo } }",
			"batch(batchNo: " + batch + `) {
				orders { totalCount nodes { orderNo } }
				movements { totalCount nodes { id type quantity orderNo } }
			}`,
			`auditLog(action: "orderPack") { totalCount nodes { id target } }`,
			"paymentNotifications(refusedOnly: false) { totalCount nodes { id body } }",
			`bestSellers(from: "2026-03-10", to: "2026-03-10") { units goods product { id } }`,
		} {
			responses[query] = s.Owner.Query(query).OK().Raw
		}
		var own struct{ Orders json.RawMessage }
		s.Must(json.Unmarshal([]byte(s.buyer.Query("myData").OK().String()), &own))
		responses["myData"] = string(own.Orders)
		return responses
	}

	before := read()
	s.age(t)
	for name, after := range read() {
		if after != before[name] || len(after) < 50 {
			t.Errorf("%s\n was %s\n  is %s", name, before[name], after)
		}
	}
}

func TestOnlyWhatIsOldAndFinishedMoves(t *testing.T) {
	t.Parallel()
	s := newOldShop(t)
	waiting := s.buyer.Order(s.ribs.Times(1)).Pay()
	s.AdvanceAndWork(archive.Age - 3*day)
	for _, table := range tables {
		if n := s.Count("SELECT count(*) FROM " + table + "_archive"); n > 0 {
			t.Errorf("%d rows of %s were archived early", n, table)
		}
	}

	s.AdvanceAndWork(5 * day)
	live := s.Count("SELECT count(*) FROM ONLY inventory_locks")
	archived := s.Count("SELECT count(*) FROM inventory_locks_archive")
	if live != 1 || archived != 2 {
		t.Errorf("%d reservations are live and %d archived, want 1 and 2", live, archived)
	}
	// One list, page by page, across the archive and the table.
	waiting.Cancel()
	s.WantStock(s.ribs.BatchNo, 17, 0)
	const page = "batch(batchNo: ?) { movements(first: 3, after: ?) { nodes { type } pageInfo { endCursor } } }"
	first := s.Owner.Query(page, s.ribs.BatchNo, nil).
		Has("movements.nodes.#.type", []string{"REFUND_ROLLBACK", "CONFIRM", "LOCK"})
	s.Owner.Query(page, s.ribs.BatchNo, first.Text("movements.pageInfo.endCursor")).
		Has("movements.nodes.#.type", []string{"CONFIRM", "LOCK", "REFUND_ROLLBACK"})
}

func TestAnArchivedOrderIsRefundedReviewedAndRecalled(t *testing.T) {
	t.Parallel()
	s := newOldShop(t)
	s.age(t)
	o := s.completed

	s.ApproveAfterSale(o.OpenAfterSale(o.Units(0, 1))).OK()
	s.Owner.Query(`bestSellers(from: "2026-03-10", to: "2026-03-10") { units }`).Has("#.units", []int{2})
	s.Work()
	o.TryRefund(s.Owner, 150).OK()
	s.buyer.Mutate("reviewCreate(input: ?)", object{"orderNo": o.No, "lineId": o.LineIDs[0], "rating": 4}).OK()
	s.Owner.Mutate(`batchRecall(batchNo: ?, reason: "检出问题")`, s.ribs.BatchNo).OK()
	s.Work()

	o.WantRefunds("1000 SUCCEEDED", "150 SUCCEEDED")
	const late = "timeline { kind } lines { refundedQuantity review { rating } batches { recalled } }"
	before := o.Get(late).
		Has("lines.0.refundedQuantity", 1, "lines.0.review.rating", 4, "lines.0.batches.0.recalled", true).Raw
	if !strings.Contains(before, "RECALLED") {
		t.Errorf("the timeline lacks the recall: %s", before)
	}
	s.age(t)
	if after := o.Get(late).OK().Raw; after != before {
		t.Errorf("was %s\n is %s", before, after)
	}
}

func TestClosingAnAccountReachesTheArchive(t *testing.T) {
	t.Parallel()
	s := newOldShop(t)
	s.age(t)
	const typed = "SELECT count(*) FROM order_events_archive WHERE note = $1"
	before := s.Count(typed, private)
	s.buyer.Mutate("accountClose").OK()
	if after := s.Count(typed, private); before == 0 || after != 0 {
		t.Errorf("the archive had %d of their notes, and has %d", before, after)
	}
}
