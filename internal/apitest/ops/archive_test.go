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

var tables = []string{"order_items", "order_events", "inventory_locks", "inventory_movements", "payment_notifications", "audit_logs"}

// A past is a shop with one completed order and one cancelled.
type past struct {
	*shoptest.Shop
	ribs      shoptest.Product
	buyer     *shoptest.Customer
	completed *shoptest.Order
}

func newPast(t *testing.T) past {
	t.Helper()
	shop := shoptest.New(t, shoptest.Settings{"LARDER_AFTER_SALE_WINDOW": "4000h"})
	p := past{Shop: shop, ribs: shop.Product(1000, 0), buyer: shop.Customer()}
	p.ribs.BatchNo = shop.Batch(p.ribs, 20, shop.Now().AddDate(1, 0, 0))
	p.buyer.Mutate("orderCancel(orderNo: ?, reason: ?)", p.buyer.Order(p.ribs.Times(1)).Pay().No, private).OK()
	p.completed = p.buyer.Order(p.ribs.Times(3)).Pay().Pack().Deliver(shop.Rider())
	p.buyer.Mutate("orderComplete(orderNo: ?)", p.completed.No).OK()
	shop.AdvanceAndWork(2 * day)
	return p
}

// age lets time pass until all that has happened is in the archive.
func (p past) age(t *testing.T) {
	t.Helper()
	p.AdvanceAndWork(archive.Age + day)
	for _, table := range tables {
		if live, archived := p.Count("SELECT count(*) FROM ONLY "+table), p.Count("SELECT count(*) FROM "+table+"_archive"); live > 0 || archived == 0 {
			t.Errorf("%s has %d rows, and its archive %d", table, live, archived)
		}
	}
}

func (p past) export(t *testing.T, mutation string) string {
	t.Helper()
	url := p.Owner.Mutate(mutation + `(format: CSV, from: "2026-03-10", to: "2026-03-10") { link { url } }`).OK().Text("link.url")
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
	p.Must(err)
	response, err := http.DefaultClient.Do(request)
	p.Must(err)
	defer response.Body.Close()
	sheet, err := io.ReadAll(response.Body)
	p.Must(err)
	return string(sheet)
}

func TestWhatIsArchivedReadsAsItDid(t *testing.T) {
	t.Parallel()
	p := newPast(t)
	read := func() map[string]string {
		answers := map[string]string{"orders": p.export(t, "orderExport"), "movements": p.export(t, "movementExport")}
		product, batch := `"`+p.ribs.ID+`"`, `"`+p.ribs.BatchNo+`"`
		for _, query := range []string{
			"orders { totalCount nodes { orderNo timeline { kind note at } lines { id name quantity batches { batchNo quantity } } } }",
			"orders(filter: { productId: " + product + " }) { totalCount nodes { orderNo } }",
			"orders(status: CANCELLED, filter: { productId: " + product + " }) { totalCount nodes { orderNo } }",
			"orders(filter: { batchNo: " + batch + " }) { totalCount nodes { orderNo } }",
			"batch(batchNo: " + batch + ") { orders { totalCount nodes { orderNo } } movements { totalCount nodes { id type quantity orderNo } } }",
			`auditLog(action: "orderPack") { totalCount nodes { id target } }`,
			"paymentNotifications(refusedOnly: false) { totalCount nodes { id body } }",
			`bestSellers(from: "2026-03-10", to: "2026-03-10") { units goods product { id } }`,
		} {
			answers[query] = p.Owner.Query(query).OK().Raw
		}
		var own struct{ Orders json.RawMessage }
		p.Must(json.Unmarshal([]byte(p.buyer.Query("myData").OK().String()), &own))
		answers["myData"] = string(own.Orders)
		return answers
	}

	before := read()
	p.age(t)
	for name, after := range read() {
		if after != before[name] || len(after) < 50 {
			t.Errorf("%s\n was %s\n  is %s", name, before[name], after)
		}
	}
}

func TestOnlyWhatIsOldAndFinishedMoves(t *testing.T) {
	t.Parallel()
	p := newPast(t)
	waiting := p.buyer.Order(p.ribs.Times(1)).Pay()
	p.AdvanceAndWork(archive.Age - 3*day)
	for _, table := range tables {
		if n := p.Count("SELECT count(*) FROM " + table + "_archive"); n > 0 {
			t.Errorf("%d rows of %s were archived early", n, table)
		}
	}

	p.AdvanceAndWork(5 * day)
	if live, archived := p.Count("SELECT count(*) FROM ONLY inventory_locks"), p.Count("SELECT count(*) FROM inventory_locks_archive"); live != 1 || archived != 2 {
		t.Errorf("%d holds are live and %d archived, want 1 and 2", live, archived)
	}
	// One list, page by page, across the archive and the table.
	waiting.Cancel()
	p.WantStock(p.ribs.BatchNo, 17, 0)
	const page = "batch(batchNo: ?) { movements(first: 3, after: ?) { nodes { type } pageInfo { endCursor } } }"
	first := p.Owner.Query(page, p.ribs.BatchNo, nil).Has("movements.nodes.#.type", []string{"REFUND_ROLLBACK", "CONFIRM", "LOCK"})
	p.Owner.Query(page, p.ribs.BatchNo, first.Text("movements.pageInfo.endCursor")).Has("movements.nodes.#.type", []string{"CONFIRM", "LOCK", "REFUND_ROLLBACK"})
}

func TestAnArchivedOrderIsRefundedReviewedAndRecalled(t *testing.T) {
	t.Parallel()
	p := newPast(t)
	p.age(t)
	o := p.completed

	p.ApproveAfterSale(o.OpenAfterSale(o.Units(0, 1))).OK()
	p.Owner.Query(`bestSellers(from: "2026-03-10", to: "2026-03-10") { units }`).Has("#.units", []int{2})
	p.Work()
	o.TryRefund(p.Owner, 150).OK()
	p.buyer.Mutate("reviewCreate(input: ?)", object{"orderNo": o.No, "lineId": o.LineIDs[0], "rating": 4}).OK()
	p.Owner.Mutate(`batchRecall(batchNo: ?, reason: "检出问题")`, p.ribs.BatchNo).OK()
	p.Work()

	o.WantRefunds("1000 SUCCEEDED", "150 SUCCEEDED")
	const late = "timeline { kind } lines { refundedQuantity review { rating } batches { recalled } }"
	before := o.Get(late).Has("lines.0.refundedQuantity", 1, "lines.0.review.rating", 4, "lines.0.batches.0.recalled", true).Raw
	if !strings.Contains(before, "RECALLED") {
		t.Errorf("the timeline lacks the recall: %s", before)
	}
	p.age(t)
	if after := o.Get(late).OK().Raw; after != before {
		t.Errorf("was %s\n is %s", before, after)
	}
}

func TestClosingAnAccountReachesTheArchive(t *testing.T) {
	t.Parallel()
	p := newPast(t)
	p.age(t)
	const typed = "SELECT count(*) FROM order_events_archive WHERE note = $1"
	before := p.Count(typed, private)
	p.buyer.Mutate("accountClose").OK()
	if after := p.Count(typed, private); before == 0 || after != 0 {
		t.Errorf("the archive had %d of their notes, and has %d", before, after)
	}
}
