package money_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"larder/internal/demo/wechatsim"
	"larder/internal/dev/shoptest"
)

const (
	recordOutside = "outsideRefundRecord(orderNo: ?, refundNo: ?) { refund { amount cause status } }"
	unbooked      = "unbookedRefunds { totalCount nodes { orderNo paid } }"
)

// refundInConsole has the owner refund behind the shop's back, and returns the refund's number.
func refundInConsole(shop *shoptest.Shop, order *shoptest.Order, fen int64) string {
	number, err := shop.WeChat.RefundInConsole(order.PaymentNo(), fen)
	shop.Must(err)
	return number
}

func wantNoDifferences(shop *shoptest.Shop) {
	shop.Owner.Query("billDifferences(resolved: false) { nodes { kind reference } }").Has("nodes", []string{})
}

func TestAnOutsideRefundIsBookedOnceFromTheBill(t *testing.T) {
	t.Parallel()
	shop, order := paid(t)
	order.Pack().Deliver(shop.Rider())
	order.Customer.Mutate("orderComplete(orderNo: ?)", order.No).OK()
	number := refundInConsole(shop, order, 3000)

	shop.AdvanceAndWork(untilBill)
	shop.Owner.Mutate(`billMatch(day: "2026-03-10")`).OK()
	shop.Owner.Mutate(recordOutside, order.No, number).
		Has("refund", object{"amount": 3000, "cause": "OUTSIDE", "status": "SUCCEEDED"})
	order.WantRefunds("3000 SUCCEEDED").Get("refunded refundable").Has("refunded", 3000, "refundable", 2000)
	shop.Owner.Query(`dailyClose(from: "2026-03-10", to: "2026-03-10") { refunds refundsAccepted net bill { refunds } }`).
		Has("0", object{"refunds": 3000, "refundsAccepted": 3000, "net": 2000, "bill": object{"refunds": 3000}})
	wantNoDifferences(shop)
	shop.WantMoney(5000, 3000)
}

func TestAnAfterSalePaysOnlyWhatAnOutsideRefundHasNot(t *testing.T) {
	t.Parallel()
	unit := func(o *shoptest.Order) object { return object{"lines": []object{o.Units(0, 1)}} }
	amount := func(fen int) func(*shoptest.Order) object {
		return func(*shoptest.Order) object { return object{"amount": fen} }
	}
	everything := func(*shoptest.Order) object { return object{} }

	shop := shoptest.New(t)
	ribs, rider := shop.Product(2500, 100), shop.Rider()
	for name, tt := range map[string]struct {
		afterSale    func(*shoptest.Order) object
		appliesFirst bool
		outside      int64
		grant        object
		wantInAll    int
	}{
		"the same amount":               {amount(3000), true, 3000, nil, 3000},
		"the same, applied for later":   {amount(1500), false, 1500, nil, 1500},
		"the same, typed by staff":      {amount(3000), true, 3000, object{"amount": 3000}, 3000},
		"part of the after-sale":        {amount(3500), true, 1500, nil, 3500},
		"more than the after-sale":      {unit, true, 3000, nil, 3000},
		"a unit, applied for later":     {unit, false, 2500, nil, 2500},
		"half, and half is left":        {amount(2500), false, 2500, nil, 2500},
		"everything":                    {everything, true, 3000, nil, 5000},
		"everything, approved for less": {everything, true, 3000, object{"amount": 3500}, 3500},
		"the rest":                      {everything, false, 3000, nil, 5000},
		"the rest, typed by staff":      {everything, false, 3000, object{"amount": 2000}, 5000},
		"the rest, named as a sum":      {amount(2000), false, 3000, nil, 5000},
		"everything was refunded":       {everything, true, 5000, nil, 5000},
	} {
		order := shop.Customer().Order(ribs.Times(2)).Pay().Pack().Deliver(rider)
		var id string
		if tt.appliesFirst {
			id = order.TryAfterSale(tt.afterSale(order)).OK().Text("afterSale.id")
		}
		shop.Owner.Mutate(recordOutside, order.No, refundInConsole(shop, order, tt.outside)).OK()
		if !tt.appliesFirst {
			id = order.TryAfterSale(tt.afterSale(order)).OK().Text("afterSale.id")
		}
		shop.ApproveAfterSale(id, tt.grant).OK()
		order.SendRefundsNow()
		shop.Work()
		got := order.Get("refunded afterSales { status }").Has("afterSales.0.status", "DONE")
		if got.Get("refunded").Int() != int64(tt.wantInAll) {
			t.Errorf("%s: %s fen went back in all, want %d", name, got.Text("refunded"), tt.wantInAll)
		}
	}
}

func TestAnOutsideRefundCountsTowardsOneAfterSaleOrShortfallOnly(t *testing.T) {
	t.Parallel()
	shop, order := paid(t)
	shop.Owner.Mutate(recordOutside, order.No, refundInConsole(shop, order, 2600)).OK()
	shop.Owner.Mutate("orderPack(orderNo: ?, missing: ?)", order.No, []object{order.Units(0, 1)}).OK()
	order.WantRefunds("2600 SUCCEEDED").Get("payment { unassignedRefunds }").Has("payment.unassignedRefunds", 100)
	for range 2 {
		shop.ApproveAfterSale(order.TryAfterSale(object{"amount": 500}).OK().Text("afterSale.id")).OK()
	}
	order.SendRefundsNow()
	shop.Work()
	order.WantRefunds("2600 SUCCEEDED", "400 SUCCEEDED", "500 SUCCEEDED")
}

func TestAnOrderWithARefundOfUnknownSizeIsOnHoldUntilThatIsRecorded(t *testing.T) {
	t.Parallel()
	shop, order := paid(t)
	another := shop.Customer().Order(shop.Product(100, 10).Times(1)).Pay()
	afterSale := order.TryAfterSale(object{"amount": 3000}).OK().Text("afterSale.id")
	number := refundInConsole(shop, order, 3000)

	shop.ApproveAfterSale(afterSale).Refused("WRONG_STATE")
	order.TryRefund(shop.Owner, 100).Refused("WRONG_STATE")
	shop.Owner.Mutate("orderPack(orderNo: ?)", order.No).Refused("WRONG_STATE")
	shop.Owner.Query(unbooked).Has("totalCount", 1, "nodes", []object{{"orderNo": order.No, "paid": 5000}})
	shop.Owner.Query("bookCheck { openItems { unbookedRefunds } }").Has("openItems.unbookedRefunds", 1)

	for _, wrong := range []string{"12345", "../../certificates", refundInConsole(shop, another, 50)} {
		shop.Owner.Mutate(recordOutside, order.No, wrong).Refused("NOT_FOUND", "refundNo")
	}
	shop.Owner.Mutate(recordOutside, order.No, " `"+number+"\n").Has("refund.amount", 3000)
	shop.Owner.Query(unbooked).Has("totalCount", 0)
	shop.ApproveAfterSale(afterSale).Has("afterSale.status", "DONE")
	order.Pack()
	shop.Work()
	shop.WantMoney(5100, 3050)
}

func TestACancellationRefundsWhatAnOutsideRefundHasLeft(t *testing.T) {
	t.Parallel()
	shop, before := paid(t)
	after := shop.Customer().Order(shop.Product(2500, 10).Times(2)).Pay()
	refundInConsole(shop, before, 3000)
	refundInConsole(shop, after, 3000)

	before.Cancel().WantStatus("CANCELLED").WantRefunds("5000 FAILING")
	shop.AdvanceAndWork(untilBill)
	before.WantRefunds("5000 CLOSED", "3000 SUCCEEDED", "2000 SUCCEEDED")
	after.Cancel().WantRefunds("3000 SUCCEEDED", "2000 SUCCEEDED")
	shop.WantMoney(10000, 10000)
	wantNoDifferences(shop)
}

func TestAStuckRefundThatTheOwnerPaysByHandIsNotSentAgain(t *testing.T) {
	t.Parallel()
	shop, order := paid(t)
	shop.WeChat.SetBalanceShort(true)
	shop.ApproveAfterSale(order.OpenAfterSale(order.Units(0, 1))).OK()
	shop.Work()
	refundInConsole(shop, order, 2500)
	shop.WeChat.SetBalanceShort(false)

	shop.AdvanceAndWork(time.Minute)
	shop.AdvanceAndWork(untilBill)
	order.WantRefunds("2500 CLOSED", "2500 SUCCEEDED").Get("afterSales { status }").Has("afterSales.0.status", "DONE")
	shop.WantMoney(5000, 2500)
}

func TestAWhollyRefundedOrderDoesNotLeaveTheShopOrReachTheDoor(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	ribs, rider := shop.Product(2500, 20), shop.Rider()
	task := func(step string) func(*shoptest.Order) shoptest.Response {
		return func(o *shoptest.Order) shoptest.Response { return rider.Mutate(step+"(id: ?)", o.TaskID()) }
	}
	pack := func(o *shoptest.Order) shoptest.Response { return shop.Owner.Mutate("orderPack(orderNo: ?)", o.No) }
	handOver := func(o *shoptest.Order) shoptest.Response {
		return shop.Owner.Mutate("orderHandOver(orderNo: ?)", o.No)
	}
	redeem := func(o *shoptest.Order) shoptest.Response {
		code := o.Customer.Query("order(orderNo: ?) { handoverCode }", o.No).OK().Text("handoverCode")
		return shop.Owner.Mutate("pickupRedeem(code: ?)", code)
	}
	type steps = []func(*shoptest.Order) shoptest.Response

	var orders []*shoptest.Order
	for _, tt := range []struct {
		fulfilment string
		steps      steps
	}{
		{"DELIVERY", steps{pack}},
		{"DELIVERY", steps{pack, task("deliveryTaskClaim"), task("deliveryTaskPickUp")}},
		{"DELIVERY", steps{pack, task("deliveryTaskClaim"), task("deliveryTaskPickUp"), task("deliveryTaskDeliver")}},
		{"PICKUP", steps{pack, handOver}},
		{"PICKUP", steps{pack, redeem}},
	} {
		buyer := shop.Customer()
		order := buyer.Place(buyer.Basket(ribs.Times(1)).With(object{"fulfilment": enum(tt.fulfilment)})).Pay()
		last := len(tt.steps) - 1
		for _, step := range tt.steps[:last] {
			step(order).OK()
		}
		number := refundInConsole(shop, order, 2500)
		tt.steps[last](order).Refused("WRONG_STATE")
		shop.Owner.Mutate(recordOutside, order.No, number).OK()
		tt.steps[last](order).Refused("WRONG_STATE")
		orders = append(orders, order)
	}
	shop.Work()
	for _, order := range orders {
		order.WantStatus("CANCELLED").WantRefunds("2500 SUCCEEDED")
	}
}

func TestGoodsStillMoveWhileWeChatCannotBeAsked(t *testing.T) {
	t.Parallel()
	shop, order := paid(t)
	defer shop.WeChat.Outage(wechatsim.EndpointQuery)()
	order.Pack().Deliver(shop.Rider()).WantStatus("DELIVERED")
}

func TestAnOutsideRefundThatFailsIsOwedOnlyAsFarAsAnAfterSaleCountedOnIt(t *testing.T) {
	t.Parallel()
	shop, order := paid(t)
	shop.WeChat.SetRefundsHeld(true)
	number := refundInConsole(shop, order, 3000)
	shop.WeChat.SetRefundsHeld(false)
	shop.Owner.Mutate(recordOutside, order.No, number).Has("refund.status", "PROCESSING")
	shop.ApproveAfterSale(order.OpenAfterSale(order.Units(0, 1))).OK()

	shop.Must(shop.WeChat.FinishRefund(t.Context(), number, wechatsim.RefundClosed))
	shop.AdvanceAndWork(time.Minute)
	shop.AdvanceAndWork(time.Minute)
	order.WantRefunds("3000 CLOSED", "2500 SUCCEEDED")
	shop.AdvanceAndWork(untilBill)
	wantNoDifferences(shop)
}

func TestAnOutsideRefundThatHasFailedAlreadyMovesNoMoneyAndLiftsTheHold(t *testing.T) {
	t.Parallel()
	shop, order := paid(t)
	shop.WeChat.SetRefundsHeld(true)
	shop.Must(shop.WeChat.FinishRefund(t.Context(), refundInConsole(shop, order, 5000), wechatsim.RefundClosed))
	shop.Owner.Mutate("paymentCheck(orderNo: ?) { order { payment { hasUnbookedRefund } } }", order.No).
		Has("order.payment.hasUnbookedRefund", true)

	shop.AdvanceAndWork(untilBill)
	order.WantRefunds("5000 CLOSED").Pack().Get("refundable").Has("refundable", 5000)
	wantNoDifferences(shop)
}

func TestARefundThatWentBackToTheMerchantIsStillOwed(t *testing.T) {
	t.Parallel()
	for _, notified := range []bool{true, false} {
		shop, order := paid(t)
		shop.WeChat.SetRefundsHeld(true)
		shop.WeChat.SetNotificationsHeld(!notified)
		shop.ApproveAfterSale(order.OpenAfterSale(order.Units(0, 1))).OK()
		shop.Work()
		refund := order.Get("refunds { id refundNo }")
		shop.Must(shop.WeChat.FinishRefund(t.Context(), refund.Text("refunds.0.refundNo"), wechatsim.RefundAbnormal))
		shop.Must(shop.WeChat.ReturnRefundToMerchant(t.Context(), refund.Text("refunds.0.refundNo")))
		shop.AdvanceAndWork(time.Minute)
		older := shop.WeChat.Notifications(order.PaymentNo())[1]
		shop.Must(shop.WeChat.Deliver(t.Context(), older)) // it arrives late

		got := order.WantRefunds("2500 ABNORMAL").Get("refunded afterSales { status } refunds { lastError }").
			Has("refunded", 0, "afterSales.0.status", "APPROVED")
		if !strings.Contains(got.Text("refunds.0.lastError"), "merchant's account") {
			t.Errorf("staff see %s", got.Raw)
		}
		shop.Owner.Mutate("refundSettleOffline(id: ?, note: ?)", refund.Text("refunds.0.id"), "现金").OK()
		shop.Must(shop.WeChat.DeliverHeld(t.Context()))
		shop.AdvanceAndWork(untilBill)
		order.WantRefunds("2500 SETTLED_OFFLINE").Get("refunded afterSales { status }").
			Has("refunded", 2500, "afterSales.0.status", "DONE")
		shop.WantMoney(5000, 0)
		wantNoDifferences(shop)
	}
}

// Whatever mix of refunds from inside and outside an order meets, the shop ends up agreeing with WeChat,
// with nothing stuck.
func TestRandomOutsideRefundsEndInAgreementWithWeChat(t *testing.T) {
	t.Parallel()
	for seed := range uint64(3) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			random, shop := rand.New(rand.NewPCG(seed, 0)), shoptest.New(t)
			ribs := shop.Product(1000, 100)
			var orders []*shoptest.Order
			for range 6 {
				orders = append(orders, shop.Customer().Order(ribs.Times(5)).Pay())
			}
			for range 70 {
				order, fen := orders[random.IntN(len(orders))], 100*(1+random.IntN(15))
				// Any of these may be refused.
				switch random.IntN(9) {
				case 0, 1:
					number, err := shop.WeChat.RefundInConsole(order.PaymentNo(), int64(fen))
					if err == nil && random.IntN(2) == 0 {
						shop.Owner.Mutate(recordOutside, order.No, number).OK()
					}
				case 2:
					order.TryRefund(shop.Owner, fen)
				case 3, 4:
					afterSale := order.TryAfterSale(object{"lines": []object{order.Units(0, 1)}})
					if afterSale.Code() == "" {
						shop.ApproveAfterSale(afterSale.Text("afterSale.id"))
					}
				case 5:
					shop.WeChat.SetBalanceShort(random.IntN(2) == 0)
				case 6:
					end := shop.WeChat.DropResponses(wechatsim.EndpointRefund)
					shop.AdvanceAndWork(time.Minute)
					end()
				default:
					shop.AdvanceAndWork(time.Duration(random.IntN(8*60)) * time.Minute)
				}
			}
			shop.WeChat.SetBalanceShort(false)
			for _, order := range orders[:3] {
				order.Cancel()
			}
			shop.AdvanceAndWork(48 * time.Hour)
			shop.AdvanceAndWork(10 * time.Minute)

			for i, order := range orders {
				var atWeChat int64
				for _, r := range shop.WeChat.Refunds(order.PaymentNo()) {
					atWeChat += r.RefundFen
				}
				order.Get("refunded").Has("refunded", atWeChat)
				if i < 3 && atWeChat != 5000 {
					t.Errorf("%d fen of a cancelled order went back", atWeChat)
				}
			}
			shop.Owner.Query("refunds(statuses: [PENDING, FAILING, PROCESSING, ABNORMAL]) { totalCount }").
				Has("totalCount", 0)
			shop.Owner.Query("afterSales(status: APPROVED) { totalCount }").Has("totalCount", 0)
			shop.Owner.Query(unbooked).Has("totalCount", 0)
			// An outside refund that an earlier one hid from an after-sale is reported. The amounts must agree all the same.
			shop.Owner.Query("billDifferences(resolved: false) { nodes { kind } }").
				Has(`nodes.#(kind!="REFUND_UNNOTICED")#`, []string{})
		})
	}
}

// Staff who send a refund at once may not know what a colleague has done in the merchant console.
func TestAnAfterSaleThatWasPaidAfterAnUnseenOutsideRefundIsADifference(t *testing.T) {
	t.Parallel()
	shop, order := paid(t)
	order.Pack().Deliver(shop.Rider())
	start(shop, order, 100)
	afterSale := order.TryAfterSale(object{"amount": 2000}).OK().Text("afterSale.id")
	number := refundInConsole(shop, order, 2000)
	shop.Advance(time.Minute)
	shop.ApproveAfterSale(afterSale).OK()
	order.SendRefundsNow()
	shop.Work()

	shop.AdvanceAndWork(untilBill)
	shop.Owner.Query("billDifferences(resolved: false) { nodes { kind reference } }").
		Has("nodes", []object{{"kind": "REFUND_UNNOTICED", "reference": number}})
}
