package money_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"larder/internal/demo/wechatsim"
	"larder/internal/dev/shoptest"
)

// paid returns a shop with one order, on which 5000 fen were paid.
func paid(t *testing.T) (*shoptest.Shop, *shoptest.Order) {
	t.Helper()
	shop := shoptest.New(t)
	return shop, shop.Customer().Order(shop.Product(2500, 10).Times(2)).Pay()
}

// start has the owner give money back and the worker send it.
func start(shop *shoptest.Shop, order *shoptest.Order, fen int) (id, number string) {
	started := order.TryRefund(shop.Owner, fen).OK()
	shop.Work()
	return started.Text("refund.id"), started.Text("refund.refundNo")
}

func TestARefundArrivesByNotificationOrByQuery(t *testing.T) {
	t.Parallel()
	shop, order := paid(t)
	shop.WeChat.SetRefundsHeld(true)
	_, notified := start(shop, order, 100)
	_, asked := start(shop, order, 200)
	order.WantRefunds("100 PROCESSING", "200 PROCESSING").Get("refunded refundable").
		Has("refunded", 0, "refundable", 4700)

	shop.Must(shop.WeChat.FinishRefund(t.Context(), notified, wechatsim.RefundSuccess))
	order.WantRefunds("100 SUCCEEDED", "200 PROCESSING")
	shop.WantCalls(wechatsim.EndpointRefundQuery, 0)

	shop.WeChat.SetNotificationsHeld(true)
	arrivedAt := shop.Now()
	shop.Must(shop.WeChat.FinishRefund(t.Context(), asked, wechatsim.RefundSuccess))
	shop.AdvanceAndWork(time.Minute)
	order.WantRefunds("100 SUCCEEDED", "200 SUCCEEDED")
	shop.Must(shop.WeChat.DeliverHeld(t.Context()))
	order.Get("refunded refunds { refundedAt }").Has("refunded", 300, "refunds.1.refundedAt", arrivedAt)
}

func TestARefundWhoseResponseIsLostIsPaidOutOnce(t *testing.T) {
	t.Parallel()
	shop, order := paid(t)
	shop.WeChat.SetNotificationsHeld(true)
	end := shop.WeChat.DropResponses(wechatsim.EndpointRefund, wechatsim.EndpointRefundQuery)
	start(shop, order, 523)
	shop.AdvanceAndWork(time.Minute)
	order.WantRefunds("523 PENDING")
	end()
	shop.AdvanceAndWork(time.Minute)
	order.WantRefunds("523 SUCCEEDED")
	shop.WantMoney(5000, 523)
}

func TestOfTwoRefundsWithinAMinuteTheOneRejectedIsRetried(t *testing.T) {
	t.Parallel()
	shop, order := paid(t)
	shop.WeChat.SetRefundSpacing(true)
	start(shop, order, 100)
	start(shop, order, 200)
	shop.WantCalls(wechatsim.EndpointRefund, 2)
	for range 31 {
		order.WantRefunds("100 SUCCEEDED", "200 PENDING")
		shop.AdvanceAndWork(2 * time.Second)
	}
	order.WantRefunds("100 SUCCEEDED", "200 SUCCEEDED")
	shop.WantMoney(5000, 300)
}

func TestARefundThatLacksBalanceShowsAsFailingAndKeepsItsNumber(t *testing.T) {
	t.Parallel()
	shop, order := paid(t)
	shop.WeChat.SetBalanceShort(true)
	id, number := start(shop, order, 523)
	for range 12 {
		shop.AdvanceAndWork(10 * time.Minute)
	}
	queue := shop.Owner.Query("refunds(statuses: [FAILING, ABNORMAL]) { nodes { refundNo lastError } }").
		Has("nodes.#.refundNo", []string{number})
	if !strings.Contains(queue.Text("nodes.0.lastError"), "NOT_ENOUGH") {
		t.Errorf("staff see %s", queue.Raw)
	}
	shop.Owner.Mutate("refundSettleOffline(id: ?, note: ?)", id, "现金").Refused("WRONG_STATE")

	shop.WeChat.SetBalanceShort(false)
	shop.AdvanceAndWork(10 * time.Minute)
	order.Get("refunds { refundNo status lastError }").
		Has("refunds", []object{{"refundNo": number, "status": "SUCCEEDED", "lastError": nil}})
	shop.WantMoney(5000, 523)
}

func TestALongOutageShowsARefundAsFailingUntilItEnds(t *testing.T) {
	t.Parallel()
	shop, order := paid(t)
	end := shop.WeChat.Outage()
	start(shop, order, 523)
	order.WantRefunds("523 PENDING")
	for range 10 {
		shop.AdvanceAndWork(time.Minute)
	}
	order.WantRefunds("523 FAILING")
	end()
	shop.AdvanceAndWork(time.Minute)
	order.WantRefunds("523 SUCCEEDED")
}

func TestOnlyARefundThatWeChatClosedGetsANewNumber(t *testing.T) {
	t.Parallel()
	shop, order := paid(t)
	shop.WeChat.SetRefundsHeld(true)
	shop.ApproveAfterSale(order.OpenAfterSale(order.Units(0, 1))).OK()
	shop.Work()
	first := order.Get("refunds { refundNo }").Text("refunds.0.refundNo")
	shop.Must(shop.WeChat.FinishRefund(t.Context(), first, wechatsim.RefundClosed))
	for _, notification := range shop.WeChat.Notifications(order.PaymentNo()) {
		shop.Must(shop.WeChat.Deliver(t.Context(), notification))
	}
	order.WantRefunds("2500 CLOSED", "2500 PENDING").Get("refundable afterSales { status }").
		Has("refundable", 2500, "afterSales.0.status", "APPROVED")

	shop.WeChat.SetRefundsHeld(false)
	shop.AdvanceAndWork(time.Minute)
	order.WantRefunds("2500 CLOSED", "2500 SUCCEEDED").Get("refunded afterSales { status }").
		Has("refunded", 2500, "afterSales.0.status", "DONE")
	shop.WantMoney(5000, 2500)
}

func TestNotificationsOfARefundInTheWrongOrderDoNotUndoIt(t *testing.T) {
	t.Parallel()
	shop, order := paid(t)
	shop.WeChat.SetRefundsHeld(true)
	_, number := start(shop, order, 523)
	shop.WeChat.SetNotificationsHeld(true)
	shop.Must(shop.WeChat.FinishRefund(t.Context(), number, wechatsim.RefundAbnormal))
	shop.Must(shop.WeChat.FinishRefund(t.Context(), number, wechatsim.RefundSuccess))
	for _, notification := range slices.Backward(shop.WeChat.Notifications(order.PaymentNo())) {
		shop.Must(shop.WeChat.Deliver(t.Context(), notification))
		order.WantRefunds("523 SUCCEEDED")
	}
}

func TestAForgedNotificationOfARefundChangesNothing(t *testing.T) {
	t.Parallel()
	shop, order := paid(t)
	shop.Log.Expect("refused a notification that WeChat Pay signed")
	shop.WeChat.SetRefundsHeld(true)
	_, number := start(shop, order, 523)
	for i, forgery := range []wechatsim.Forgery{
		{BadSignature: true},
		{Probe: true},
		{UnknownSerial: true},
		{Stale: true},
		{WrongAPIv3Key: true},
		{AmountFen: 524},
		{MchID: "1900000000"},
	} {
		if status, err := shop.WeChat.ForgeRefund(t.Context(), number, forgery); err != nil || status/100 != 4 {
			t.Errorf("%+v: answered %d, %v", forgery, status, err)
		}
		order.WantRefunds("523 PROCESSING")
		shop.Owner.Query("paymentNotifications(refusedOnly: true) { totalCount }").Has("totalCount", i+1)
	}
}
