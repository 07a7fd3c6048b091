package money_test

import (
	"context"
	"testing"
	"time"

	"larder/internal/demo/wechatsim"
	"larder/internal/dev/shoptest"
	"larder/internal/shop"
	"larder/internal/shop/payment"
)

const (
	openItems = "bookCheck { openItems { restoredPayments awaitedBills unmatchedPayments } }"
	unmatched = "unmatchedPayments { nodes { id amount refunded status lastError } }"
)

// backUp copies every table, and returns a function that puts the copies back as a restore does. WeChat forgets
// nothing.
func backUp(t *testing.T, s *shoptest.Shop) (restore func()) {
	t.Helper()
	const eachTable = `FOR t IN SELECT table_name AS name,
			string_agg(quote_ident(column_name), ',' ORDER BY ordinal_position) AS columns
		FROM information_schema.columns JOIN pg_tables ON schemaname = table_schema AND tablename = table_name
		WHERE table_schema = 'public' AND is_generated = 'NEVER' GROUP BY table_name LOOP `
	s.Exec(`CREATE SCHEMA copy; DO $$ DECLARE t record; BEGIN ` + eachTable + `
		EXECUTE format('CREATE TABLE copy.%I AS SELECT %s FROM ONLY %1$I', t.name, t.columns); END LOOP; END $$`)
	t.Cleanup(func() {
		_, err := s.App.Pool.Exec(context.WithoutCancel(t.Context()), "DROP SCHEMA copy CASCADE")
		s.Must(err)
	})
	return func() {
		t.Helper()
		s.Exec(`DO $$ DECLARE t record; BEGIN SET LOCAL session_replication_role = replica; ` + eachTable + `
			EXECUTE format('DELETE FROM ONLY %I; INSERT INTO %1$I (%s) OVERRIDING SYSTEM VALUE SELECT * FROM copy.%1$I',
				t.name, t.columns);
			END LOOP; END $$`)
		markRestored := func(tx *shop.Tx) error { return payment.MarkRestored(t.Context(), tx) }
		s.Must(s.App.InTx(t.Context(), shop.System, markRestored))
		s.RestartWorker()
	}
}

func TestAnAfterSaleThatWasPaidOutIsNotPaidAgainAfterARestore(t *testing.T) {
	t.Parallel()
	s, order := paid(t)
	order.Pack().Deliver(s.Rider())
	start(s, order, 100) // with a refund already made, WeChat's report that there is one says nothing
	afterSale := order.OpenAfterSale(order.Units(0, 1))
	restore := backUp(t, s)
	s.ApproveAfterSale(afterSale).OK()
	order.SendRefundsNow()
	s.Work()
	restore()

	s.ApproveAfterSale(afterSale).Has("afterSale.status", "DONE")
	s.AdvanceAndWork(untilBill)
	order.WantRefunds("100 SUCCEEDED", "2500 SUCCEEDED")
	s.WantMoney(5000, 2600)
	wantNoDifferences(s)
}

func TestARestoredOrderThatWasRefundedCannotBePacked(t *testing.T) {
	t.Parallel()
	s, order := paid(t)
	restore := backUp(t, s)
	order.Cancel()
	restore()

	order.WantStatus("PAID")
	s.Owner.Mutate("orderPack(orderNo: ?)", order.No).Refused("WRONG_STATE")
	s.Work()
	order.WantStatus("CANCELLED").WantRefunds("5000 SUCCEEDED")
	s.WantMoney(5000, 5000)
}

func TestGoodwillThatARestoreLostIsShownBeforeItIsGivenAgain(t *testing.T) {
	t.Parallel()
	s, order := paid(t)
	restore := backUp(t, s)
	start(s, order, 523)
	restore()

	order.TryRefund(s.Owner, 523).Refused("STALE_VERSION")
	order.WantRefunds("523 SUCCEEDED").Cancel().WantRefunds("523 SUCCEEDED", "4477 SUCCEEDED")
}

func TestNothingMovesOnARestoredOrderUntilWeChatResponds(t *testing.T) {
	t.Parallel()
	s, order := paid(t)
	afterSale := order.OpenAfterSale(order.Units(0, 1))
	order.TryRefund(s.Owner, 100).OK()
	unpaid := s.Customer().Order(s.Product(700, 10).Times(1))
	backUp(t, s)()

	end := s.WeChat.Outage(wechatsim.EndpointQuery)
	s.Owner.Mutate("orderPack(orderNo: ?)", order.No).Refused("UNAVAILABLE")
	s.Owner.Mutate("orderCancel(orderNo: ?)", order.No).Refused("UNAVAILABLE")
	s.ApproveAfterSale(afterSale).Refused("UNAVAILABLE")
	order.TryRefund(s.Owner, 100).Refused("UNAVAILABLE")
	s.AdvanceAndWork(time.Hour)
	unpaid.WantStatus("CREATED")
	s.WantCalls(wechatsim.EndpointRefund, 0)
	s.Owner.Query(openItems).Has("openItems.restoredPayments", 2, "openItems.awaitedBills", []string{"2026-03-10"})

	end()
	s.AdvanceAndWork(10 * time.Minute)
	unpaid.WantStatus("CANCELLED")
	order.WantRefunds("100 SUCCEEDED").Pack()
	s.Owner.Query(openItems).Has("openItems.restoredPayments", 0, "openItems.awaitedBills.#", 1)
	s.AdvanceAndWork(untilBill)
	s.Owner.Query(openItems).Has("openItems.awaitedBills.#", 0)
}

func TestARestoredOrderThatWasPaidSinceDoesNotExpire(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	order := s.Customer().Order(s.Product(2500, 10).Times(2))
	restore := backUp(t, s)
	order.Pay()
	s.Advance(2 * time.Hour)
	restore()

	s.Work()
	order.WantStatus("PAID").Pack()
	s.WantMoney(5000, 0)
}

func TestARestoredRefundUnderALostOnesNumberIsNotTakenForIt(t *testing.T) {
	t.Parallel()
	s, order := paid(t)
	restore := backUp(t, s)
	start(s, order, 300)
	start(s, order, 700)
	restore()
	// As after a failover, which loses rows and tells nobody.
	s.Exec("UPDATE payments SET restored = false")
	end := s.WeChat.Outage(wechatsim.EndpointQuery)
	order.Cancel()
	end()

	for range 3 {
		s.AdvanceAndWork(time.Minute)
	}
	s.AdvanceAndWork(untilBill)
	s.AdvanceAndWork(time.Minute)
	order.Get("refunded").Has("refunded", 5000)
	s.WantMoney(5000, 5000)
	wantNoDifferences(s)
}

func TestMoneyForALostOrderIsUnmatchedAndCanBeRefundedOnce(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	ribs, buyer := s.Product(2500, 10), s.Customer()
	restore := backUp(t, s)
	buyer.Order(ribs.Times(1)).Pay().Cancel()
	start(s, buyer.Order(ribs.Times(2)).Pay(), 523)
	restore()

	s.AdvanceAndWork(untilBill)
	id := s.Owner.Query(unmatched).
		Has("nodes.#.amount", []int{5000}, "nodes.0.refunded", 523, "nodes.0.status", "OPEN").Text("nodes.0.id")
	s.Owner.Query(openItems).Has("openItems.unmatchedPayments", 1)
	const figures = `dailyClose(from: "2026-03-10", to: "2026-03-10") {
		receipts unmatchedPayments unmatchedRefunds bill { payments refunds openDifferences } }`
	s.Owner.Query(figures).
		Has("0.receipts", 0, "0.unmatchedPayments", 7500, "0.unmatchedRefunds", 3023,
			"0.bill", object{"payments": 7500, "refunds": 3023, "openDifferences": 1})

	s.WeChat.SetBalanceShort(true)
	s.Owner.Mutate("unmatchedPaymentRefund(id: ?)", id).OK()
	if stuck := s.Owner.Query(unmatched).Has("nodes.0.status", "REFUNDING"); stuck.Text("nodes.0.lastError") == "" {
		t.Errorf("staff see %s", stuck.Raw)
	}
	s.WeChat.SetBalanceShort(false)
	s.WeChat.SetNotificationsHeld(true)
	end := s.WeChat.DropResponses(wechatsim.EndpointRefund)
	shoptest.Concurrently(4, func(int) shoptest.Response { return s.Owner.Mutate("unmatchedPaymentRefund(id: ?)", id) })
	end()
	s.Work()
	s.AdvanceAndWork(time.Minute)
	s.Owner.Query(unmatched).Has("nodes.#", 0)
	s.Owner.Mutate("unmatchedPaymentRefund(id: ?)", id).OK()
	s.AdvanceAndWork(24 * time.Hour)
	s.WantMoney(7500, 7500)
	wantNoDifferences(s)
}

func TestANotificationForALostOrderIsUnmatchedAtOnceAndMayBeKept(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	ribs, buyer := s.Product(2500, 10), s.Customer()
	restore := backUp(t, s)
	order := buyer.Order(ribs.Times(2))
	number := order.PayWithoutNotification(order.StartPayment()).PaymentNo()
	restore()

	for range 2 {
		s.Must(s.WeChat.Deliver(t.Context(), s.WeChat.Notifications(number)[0]))
	}
	s.WeChat.SetNotificationsHeld(false)
	id := s.Owner.Query(unmatched).Has("nodes.#.amount", []int{5000}).Text("nodes.0.id")
	s.Owner.Mutate("unmatchedPaymentResolve(id: ?, note: ?)", id, "").Refused("INVALID")
	s.Owner.Mutate("unmatchedPaymentResolve(id: ?, note: ?)", id, "顾客已取货").OK()
	s.AdvanceAndWork(untilBill)
	wantNoDifferences(s)
	s.Owner.Query("unmatchedPayments(settled: true) { nodes { status note } }").
		Has("nodes", []object{{"status": "RESOLVED", "note": "顾客已取货"}})
	s.WantMoney(5000, 0)

	s.Owner.Mutate("unmatchedPaymentRefund(id: ?)", id).OK()
	s.Work()
	s.WantMoney(5000, 5000)
}

func TestAPaymentWhoseRowIsLostStillFindsItsOrder(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	order := s.Customer().Order(s.Product(2500, 10).Times(2))
	order.PayWithoutNotification(order.StartPayment())
	s.Exec("DELETE FROM payments")

	s.Must(s.WeChat.DeliverHeld(t.Context()))
	order.WantStatus("PAID")
	s.Owner.Query(unmatched).Has("nodes.#", 0)
}

func TestARefundThatWasClosedAndSentAgainSinceTheBackupIsPaidOnce(t *testing.T) {
	t.Parallel()
	for _, foundBy := range []string{"asking", "the bill", "the worker"} {
		s, order := paid(t)
		s.WeChat.SetRefundsHeld(true)
		s.ApproveAfterSale(order.OpenAfterSale(order.Units(0, 1))).OK()
		s.Work()
		restore := backUp(t, s)
		s.WeChat.SetRefundsHeld(false)
		number := order.Get("refunds { refundNo }").Text("refunds.0.refundNo")
		s.Must(s.WeChat.FinishRefund(t.Context(), number, wechatsim.RefundClosed))
		s.AdvanceAndWork(time.Minute)
		s.Advance(untilBill)
		restore()

		switch foundBy {
		case "asking":
			s.Owner.Mutate("paymentCheck(orderNo: ?)", order.No).OK()
		case "the bill":
			s.Owner.Mutate(`billMatch(day: "2026-03-10")`).OK()
		}
		s.Work()
		s.AdvanceAndWork(time.Minute)
		order.Get("status refunded refundable afterSales { status }").
			Has("status", "PAID", "refunded", 2500, "refundable", 2500, "afterSales.0.status", "DONE")
		s.WantMoney(5000, 2500)
	}
}

func TestAnOrderThatWasDeliveredSinceTheBackupIsNeitherCancelledNorSentAgain(t *testing.T) {
	t.Parallel()
	s, order := paid(t)
	unpaid := s.Customer().Order(s.Product(700, 10).Times(1))
	rider := s.Rider()
	restore := backUp(t, s)
	order.Pack().Deliver(rider)
	unpaid.Pay().Pack().Deliver(rider)
	s.Work()
	restore()

	end := s.WeChat.Outage(wechatsim.EndpointShippingQuery)
	order.Customer.Mutate("orderCancel(orderNo: ?)", order.No).Refused("UNAVAILABLE")
	end()
	order.Customer.Mutate("orderCancel(orderNo: ?)", order.No).Refused("WRONG_STATE")
	unpaid.Customer.Mutate("orderCancel(orderNo: ?)", unpaid.No).Refused("WRONG_STATE")
	s.Owner.Mutate("orderPack(orderNo: ?)", order.No).Refused("WRONG_STATE")

	s.Work()
	s.AdvanceAndWork(time.Minute)
	order.WantStatus("DELIVERED")
	unpaid.WantStatus("DELIVERED")
	rider.Query("deliveryTasks(status: PENDING) { totalCount }").Has("totalCount", 0)
	s.WantMoney(5700, 0)
}
