package delivery_test

import (
	"reflect"
	"strings"
	"testing"
	"time"

	"larder/internal/demo/wechatsim"
	"larder/internal/dev/shoptest"
)

const messageEndpoint = wechatsim.EndpointMessage

// withTemplates opens a shop that has all three message templates.
func withTemplates(t *testing.T) *shoptest.Shop {
	t.Helper()
	shop := shoptest.New(t, shoptest.Settings{
		"LARDER_WECHAT_DISPATCH_TEMPLATE": "T-dispatch;character_string1={orderNo};thing2={goods};" +
			"phrase3={status};thing4=示例路 1 号",
		"LARDER_WECHAT_REFUND_TEMPLATE": "T-refund; amount1={amount}; time2={time}",
		"LARDER_WECHAT_RECALL_TEMPLATE": "T-recall;thing1={goods};character_string2={batchNo};thing3={note}",
		"LARDER_WECHAT_ORDER_PAGE":      "/pages/order/detail",
	})
	shop.WeChat.AddTemplate("T-dispatch", "character_string1", "thing2", "phrase3", "thing4")
	shop.WeChat.AddTemplate("T-refund", "amount1", "time2")
	shop.WeChat.AddTemplate("T-recall", "thing1", "character_string2", "thing3")
	return shop
}

// subscriber has accepted each template more often than any test needs, so that a duplicate would reach them.
func subscriber(shop *shoptest.Shop) *shoptest.Customer {
	c := shop.Customer()
	for range 20 {
		for _, id := range shop.Anyone.Query("messageTemplates { templateId }").OK().Get("#.templateId").Array() {
			shop.WeChat.Subscribe(wechatsim.OpenID(c.Code), id.String())
		}
	}
	return c
}

type data = map[string]string

func wantMessages(t *testing.T, shop *shoptest.Shop, to *shoptest.Customer, want ...data) {
	t.Helper()
	var got []data
	for _, m := range shop.WeChat.Messages(wechatsim.OpenID(to.Code)) {
		got = append(got, m.Data)
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("the customer got %v, want %v", got, want)
	}
}

func wantNotices(o *shoptest.Order, statuses ...string) {
	o.Get("notices { status }").Has("notices.#.status", append([]string{}, statuses...))
}

func TestDispatchAndRefundMessages(t *testing.T) {
	t.Parallel()
	shop := withTemplates(t)
	shop.Anyone.Query("messageTemplates { kind templateId }").
		Has("#.kind", []string{"DISPATCH", "REFUND", "RECALL"}, "1.templateId", "T-refund")
	buyer := subscriber(shop)
	belly := shop.Product(2580, 5, object{"name": "黑猪\n" + strings.Repeat("五花肉", 10)})
	order := buyer.Order(belly.Times(2)).Pay().Pack()
	shop.Work()
	wantMessages(t, shop, buyer)

	order.Deliver(shop.Rider())
	shop.Work()
	shop.WeChat.SetRefundsHeld(true)
	order.TryRefund(shop.Owner, 523).OK()
	shop.Work()
	wantNotices(order, "SENT")
	shop.WeChat.SetRefundsHeld(false)
	order.TryRefund(shop.Owner, 100).OK()
	shop.Work()
	// Every event comes a second time.
	shop.Exec("UPDATE outbox_events SET status = 'pending' WHERE type ~ '^(order|notice)'")
	shop.Work()

	wantMessages(t, shop, buyer,
		data{"character_string1": order.No, "thing2": "黑猪 五花肉五花肉五花肉五花肉五花肉五…", "phrase3": "配送中", "thing4": "示例路 1 号"},
		data{"amount1": "¥1.00", "time2": "2026-03-10 09:00"})
	first := shop.WeChat.Messages(wechatsim.OpenID(buyer.Code))[0]
	if first.Page != "pages/order/detail?orderNo="+order.No || first.State != "formal" {
		t.Errorf("the message opens %s in %s", first.Page, first.State)
	}
	buyer.Query("order(orderNo: ?) { notices { kind } }", order.No).Has("notices.#", 0)
}

func TestAPickupIsAnnouncedWhenItIsReady(t *testing.T) {
	t.Parallel()
	shop := withTemplates(t)
	buyer, belly := subscriber(shop), shop.Product(2580, 5, object{"name": "五花肉"})
	ready := pickup(buyer, belly.Times(1)).Pay()
	cancelled := pickup(buyer, belly.Times(1)).Pay().Pack()
	shop.WeChat.SetRefundsHeld(true)
	shop.Owner.Mutate("orderCancel(orderNo: ?)", cancelled.No).OK()

	ready.Pack()
	shop.Work()
	handOver(shop, ready)
	shop.Work()

	wantMessages(t, shop, buyer, data{
		"character_string1": ready.No,
		"thing2":            "五花肉×1",
		"phrase3":           "待取货",
		"thing4":            "示例路 1 号",
	})
	wantNotices(cancelled, "SKIPPED")
}

func TestARecallReachesTheBuyersWhoCanBeReached(t *testing.T) {
	t.Parallel()
	shop := withTemplates(t)
	belly, ribs := shop.Product(2580, 5, object{"name": "五花肉"}), shop.Product(3980, 5)
	reached := subscriber(shop).Order(ribs.Times(1), belly.Times(2)).Pay()
	unsubscribed := shop.Customer().Order(belly.Times(1)).Pay()
	gone := pickup(subscriber(shop), belly.Times(1)).Pay()
	spared := subscriber(shop).Order(ribs.Times(1)).Pay()
	closeAccount(handOver(shop, gone.Pack()))

	shop.Owner.Mutate(`batchRecall(batchNo: ?, reason: "抽检不合格")`, belly.BatchNo).OK()
	shop.Work()
	shop.AdvanceAndWork(time.Hour)

	wantMessages(t, shop, reached.Customer, data{
		"thing1":            "五花肉×2",
		"character_string2": belly.BatchNo,
		"thing3":            "该批次已召回，请勿食用，联系商家退换",
	})
	reached.Get("notices { kind subject status }").
		Has("notices", []object{{"kind": "RECALL", "subject": belly.BatchNo, "status": "SENT"}})
	wantNotices(unsubscribed, "DECLINED")
	wantNotices(gone, "SKIPPED", "SKIPPED") // that it was ready, and the recall
	wantNotices(spared)
	shop.WantCalls(messageEndpoint, 2)
}

func TestWithoutTemplatesNothingIsSent(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	order := collected(shop)
	order.TryRefund(shop.Owner, 100).OK()
	shop.Work()

	shop.Anyone.Query("messageTemplates { kind }").Has("#", 0)
	wantNotices(order)
	shop.WantCalls(messageEndpoint, 0)
}

func TestOnlyATransientFailureIsTriedAgain(t *testing.T) {
	t.Parallel()
	shop := withTemplates(t)
	shop.Log.Expect("WeChat refuses a subscribe message")
	shop.Log.Expect("type=notice.due")
	buyer, belly := subscriber(shop), shop.Product(2580, 100)
	for code, want := range map[int]string{
		-1: "SENT", 43108: "SENT",
		43101: "DECLINED",
		47003: "FAILED", 40037: "FAILED", 40003: "FAILED", 43107: "FAILED", 45168: "FAILED",
	} {
		order := pickup(buyer, belly.Times(1)).Pay().Pack()
		end := shop.WeChat.Refuse(messageEndpoint, code)
		shop.Work()
		end()
		shop.AdvanceAndWork(time.Minute)

		got := order.Get("notices { status lastError }").OK()
		if got.Text("notices.0.status") != want || (got.Text("notices.0.lastError") != "") != (want == "FAILED") {
			t.Errorf("after errcode %d: %s, want %s", code, got, want)
		}
	}
	shop.WantCalls(messageEndpoint, 8+2)
}
