package money_test

import (
	"testing"
	"time"

	"larder/internal/demo/wechatsim"
	"larder/internal/dev/shoptest"
)

func TestRefundsMayBePartialAndRepeatedButNeverPassWhatWasPaid(t *testing.T) {
	t.Parallel()
	shop, order := paid(t)
	key := object{"idempotencyKey": "once"}
	first := order.TryRefund(shop.Owner, 3000, key).OK().Text("refund.id")
	order.TryRefund(shop.Owner, 3000, key).Has("refund.id", first)
	order.TryRefund(shop.Owner, 100, key).Refused("KEY_REUSED")
	order.TryRefund(shop.Owner, 2001).Refused("REFUND_TOO_LARGE", "input.amount")
	order.TryRefund(shop.Owner, 0).Refused("INVALID")
	order.TryRefund(shop.Owner, -1).Refused("INVALID")
	start(shop, order, 2000)
	order.TryRefund(shop.Owner, 1).Refused("REFUND_TOO_LARGE")
	order.Cancel().WantRefunds("3000 SUCCEEDED", "2000 SUCCEEDED")

	order.Customer.Order(shop.Product(100, 1).Times(1)).TryRefund(shop.Owner, 1).Refused("REFUND_TOO_LARGE")
	shop.WantMoney(5000, 5000)
}

func TestTwoClerksAtOnceCannotRefundMoreThanWasPaid(t *testing.T) {
	t.Parallel()
	shop, order := paid(t)
	clerks := []*shoptest.Client{shop.Owner, shop.Staff("REFUNDS").On(shop.AddServer())}
	afterSale := order.TryAfterSale(object{"amount": 500}).OK().Text("afterSale.id")
	codes := shoptest.Concurrently(6, func(i int) shoptest.Response {
		return clerks[i%2].Mutate("afterSaleApprove(input: ?)", object{"id": afterSale, "reason": "同意"})
	})
	if codes[""] != 1 || codes["WRONG_STATE"] != 5 {
		t.Errorf("approvals = %v", codes)
	}
	codes = shoptest.Concurrently(10, func(i int) shoptest.Response { return order.TryRefund(clerks[i%2], 2000) })
	if codes[""] != 2 || codes["REFUND_TOO_LARGE"] != 8 {
		t.Errorf("refunds = %v", codes)
	}
	shop.Work()
	shop.WantMoney(5000, 4500)
}

func TestARefundThatTheAccountCannotTakeWaitsForStaffToRetryOrSettleIt(t *testing.T) {
	t.Parallel()
	shop, order := paid(t)
	shop.WeChat.SetUserAccountAbnormal(true)
	retried, _ := start(shop, order, 100)
	settled, _ := start(shop, order, 200)
	shop.WeChat.SetUserAccountAbnormal(false)
	shop.AdvanceAndWork(time.Hour)
	order.WantRefunds("100 ABNORMAL", "200 ABNORMAL")

	shop.Owner.Mutate("refundRetry(id: ?)", retried).OK()
	shop.Owner.Mutate("refundSettleOffline(id: ?, note: ?)", retried, "现金").Refused("WRONG_STATE")
	shop.Owner.Mutate("refundSettleOffline(id: ?, note: ?)", settled, " ").Refused("INVALID")
	shop.Owner.Mutate("refundSettleOffline(id: ?, note: ?)", settled, "现金").OK()
	shop.Work()
	for _, id := range []string{retried, settled} {
		shop.Owner.Mutate("refundRetry(id: ?)", id).Refused("WRONG_STATE")
		shop.Owner.Mutate("refundSettleOffline(id: ?, note: ?)", id, "现金").Refused("WRONG_STATE")
	}
	order.WantRefunds("100 SUCCEEDED", "200 SETTLED_OFFLINE")
	shop.WantMoney(5000, 100)
	shop.Owner.Query(`dailyClose(from: "2026-03-10", to: "2026-03-10") { refunds refundsOffline refundsAccepted net }`).
		Has("0", object{"refunds": 300, "refundsOffline": 200, "refundsAccepted": 100, "net": 4700})
}

func TestAnAbnormalRefundThatWeChatHoldsCannotBeSettledOffline(t *testing.T) {
	t.Parallel()
	shop, order := paid(t)
	shop.WeChat.SetRefundsHeld(true)
	id, number := start(shop, order, 523)
	shop.Must(shop.WeChat.FinishRefund(t.Context(), number, wechatsim.RefundAbnormal))
	order.WantRefunds("523 ABNORMAL")
	shop.Owner.Mutate("refundSettleOffline(id: ?, note: ?)", id, "现金").Refused("WRONG_STATE")

	shop.WeChat.SetNotificationsHeld(true)
	shop.Must(shop.WeChat.FinishRefund(t.Context(), number, wechatsim.RefundSuccess))
	shop.Owner.Mutate("refundRetry(id: ?)", id).OK()
	shop.Work()
	order.WantRefunds("523 SUCCEEDED")
	shop.WantCalls(wechatsim.EndpointRefund, 1)
}
