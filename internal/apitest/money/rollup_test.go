package money_test

import (
	"testing"
	"time"

	"larder/internal/dev/shoptest"
	"larder/internal/shop/rollup"
)

const (
	day            = 24 * time.Hour
	firstRollUpDay = `dailyClose(from: "2026-03-10", to: "2026-03-10") { orders receipts latePayments }`
	sellers        = `bestSellers(from: "2026-03-10", to: "2026-03-31") { units goods }`
)

// wantRolledUp requires how many days would be read from their roll-ups.
func wantRolledUp(t *testing.T, shop *shoptest.Shop, want int) {
	t.Helper()
	if rolledUp := shop.Count("SELECT count(*) FROM daily_sales_current"); rolledUp != want {
		t.Errorf("%d days are rolled up, want %d", rolledUp, want)
	}
}

func TestAPastDayIsRightAtOnceWhenItChanges(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	ribs, buyer := shop.Product(1000, 20), shop.Customer()
	partlyRefunded := buyer.Order(ribs.Times(4)).Pay()
	cancelled := buyer.Order(ribs.Times(2)).Pay()
	late := buyer.Order(ribs.Times(1))
	sheet := late.StartPayment()
	late.Cancel().PayWithoutNotification(sheet)
	shop.AdvanceAndWork(16 * time.Hour) // before WeChat's bill could tell of that payment

	for _, step := range []struct {
		change func()
		units  int
	}{
		{func() { shop.Must(shop.WeChat.DeliverHeld(t.Context())) }, 6},
		{func() { shop.ApproveAfterSale(partlyRefunded.OpenAfterSale(partlyRefunded.Units(0, 1))).OK() }, 5},
		{func() { buyer.Mutate("orderCancel(orderNo: ?)", cancelled.No).OK() }, 3},
	} {
		wantRolledUp(t, shop, 1)
		step.change()
		for _, rolledUp := range []int{0, 1} {
			wantRolledUp(t, shop, rolledUp)
			shop.Owner.Query(firstRollUpDay).Has("0", object{"orders": 2, "receipts": 7000, "latePayments": 1000})
			shop.Owner.Query(sellers).Has("#.units", []int{step.units})
			shop.AdvanceAndWork(time.Hour)
		}
	}
}

func TestARefundThatIsNotifiedLateCountsOnItsOwnDay(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	o := shop.Customer().Order(shop.Product(1000, 20).Times(1)).Pay()
	o.TryRefund(shop.Owner, 300).OK()
	shop.AdvanceAndWork(2 * day)

	const refunds = `dailyClose(from: "2026-03-10", to: "2026-03-12") { refunds }`
	shop.Owner.Query(refunds).Has("#.refunds", []int{0, 0, 300})
	shop.Exec("UPDATE refunds SET refunded_at = refunded_at - interval '1 day'") // as WeChat's notification may
	shop.Owner.Query(refunds).Has("#.refunds", []int{0, 300, 0})
}

func TestDaysAreSummedAgainInAnotherZone(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	shop.Customer().Order(shop.Product(1000, 20).Times(1)).Pay()
	shop.AdvanceAndWork(40 * day)
	wantRolledUp(t, shop, 40)

	shop.Env["LARDER_TIME_ZONE"] = "America/New_York"
	moved := shop.AddServer()
	for range 2 {
		shop.Owner.On(moved).Query(`dailyClose(from: "2026-03-09", to: "2026-03-10") { receipts }`).
			Has("#.receipts", []int{1000, 0})
		shop.Must(rollup.Refresh(t.Context(), moved.App.Env))
	}
	if n := shop.Count("SELECT count(*) FROM daily_sales WHERE zone = 'America/New_York'"); n != 40 {
		t.Errorf("%d days are rolled up in the new zone, want 40", n)
	}
}

func TestDashboardsReadRollUpsWhichTheBooksCheckAndTheNightRepairs(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	shop.Log.Expect("the books do not balance")
	ribs := shop.Product(1000, 20)
	shop.Customer().Order(ribs.Times(2)).Pay()
	shop.AdvanceAndWork(day)
	shop.Exec(`UPDATE daily_sales SET receipts = 1;
		UPDATE daily_product_sales SET units = 7;
		UPDATE list_tallies SET n = 5 WHERE list = 'users'`)

	shop.Owner.Query(firstRollUpDay).Has("0.receipts", 1)
	shop.Owner.Query(sellers).Has("0.units", 7)
	shop.Owner.Query("customers { totalCount }").Has("totalCount", 5)
	shop.Owner.Query(bookCheck).Has("discrepancies", []object{
		{"subject": "list users", "what": "tally against rows", "found": "5", "expected": "1"},
		{"subject": "roll-up of 2026-03-10", "what": "receipts against the ledgers", "found": "1", "expected": "2000"},
		{
			"subject": "roll-up of 2026-03-10", "what": "units of product " + ribs.ID + " against the ledgers",
			"found": "7", "expected": "2",
		},
	})

	shop.AdvanceAndWork(day)
	shop.Owner.Query("nightlyBookCheck { discrepancies { subject } }").Has("discrepancies.#", 3)
	shop.Owner.Query(bookCheck).Has("discrepancies.#", 0)
	shop.Owner.Query(firstRollUpDay).Has("0.receipts", 2000)
}

func TestEachListIsAsLongAsItsRowCount(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	ribs, buyer, rider := shop.Product(1000, 20), shop.Customer(), shop.Rider()
	buyer.Order(ribs.Times(1))
	buyer.Order(ribs.Times(1)).Pay()
	buyer.Order(ribs.Times(1)).Pay().Cancel()
	done := buyer.Order(ribs.Times(2)).Pay().Pack().Deliver(rider)
	shop.ApproveAfterSale(done.OpenAfterSale(done.Units(0, 1))).OK()
	buyer.Mutate("reviewCreate(input: ?)", object{"orderNo": done.No, "lineId": done.LineIDs[0], "rating": 4}).OK()
	buyer.Mutate("orderComplete(orderNo: ?)", done.No).OK()
	shop.Work()

	for range 2 {
		for _, list := range []string{
			"orders", "orders(status: COMPLETED)", "orders(status: CANCELLED)", "orders(status: CREATED)",
			"customers", "batches", "afterSales",
			"deliveryTasks", "deliveryTasks(status: PENDING)", `deliveryTasks(riderId: "` + rider.ID + `")`,
			"refunds(statuses: [SUCCEEDED, FAILING])",
			"reviews", `reviews(status: SHOWN, productId: "` + ribs.ID + `")`,
			"shippingReports", "paymentNotifications(refusedOnly: false)",
			`auditLog(action: "orderPack")`, `auditLog(operatorId: "` + shop.Owner.ID + `")`,
		} {
			page := shop.Owner.Query(list + " { totalCount nodes { __typename } }").OK()
			if total, listed := page.Get("totalCount").Int(), page.Get("nodes.#").Int(); total != listed || total == 0 {
				t.Errorf("%s counts %d and lists %d", list, total, listed)
			}
		}
		shop.AdvanceAndWork(time.Minute)
	}
	if n := shop.Count("SELECT count(*) FROM list_tallies WHERE list = 'delivery_tasks'"); n != 3 {
		t.Errorf("three tasks have %d row counts", n)
	}
}
