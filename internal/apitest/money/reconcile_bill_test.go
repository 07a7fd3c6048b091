package money_test

import (
	"testing"
	"time"

	"larder/internal/demo/wechatsim"
	"larder/internal/dev/shoptest"
)

const (
	firstDay = "2026-03-10"
	// untilBill runs from a shop's opening to ten the next morning.
	untilBill = 25 * time.Hour

	billMatch       = "billMatch(day: ?) { bill { lineCount payments refunds openDifferences } }"
	billDifferences = "billDifferences { nodes { id kind reference shopAmount wechatAmount } }"
)

func TestAPaymentThatTheShopLacksIsFiledOnceAndResolvedWithANote(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	order := shop.Customer().Order(shop.Product(1990, 10).Times(1)).Pay()
	order.TryRefund(shop.Owner, 523).OK()
	shop.Work()
	shop.Must(shop.WeChat.AddUnmatchedPayment("stray-0001", 12800))

	shop.AdvanceAndWork(untilBill)
	id := shop.Owner.Query(billDifferences).Has(
		"nodes.#.kind", []string{"PAYMENT_MISSING_IN_SHOP"}, "nodes.0.reference", "stray-0001",
		"nodes.0.shopAmount", 0, "nodes.0.wechatAmount", 12800,
	).Text("nodes.0.id")
	shop.Owner.Mutate(billMatch, firstDay).
		Has("bill", object{"lineCount": 3, "payments": 14790, "refunds": 523, "openDifferences": 1})

	const resolve = "billDifferenceResolve(id: ?, note: ?) { difference { note } }"
	shop.Owner.Mutate(resolve, id, "").Refused("INVALID")
	shop.Owner.Mutate(resolve, id, "柜台收款").Has("difference.note", "柜台收款")
	shop.Owner.Mutate(resolve, id, "改口").Refused("WRONG_STATE")
	shop.Owner.Mutate(billMatch, firstDay).Has("bill.openDifferences", 0)
	shop.Owner.Query(billDifferences).Has("nodes.#", 1)
}

func TestEachKindOfDifferenceIsNamed(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	shop.Unbalanced = true
	ribs, buyer := shop.Product(1000, 10), shop.Customer()
	var last *shoptest.Order
	for i := 1; i <= 2; i++ {
		last = buyer.Order(ribs.Times(i)).Pay()
		last.TryRefund(shop.Owner, i*100).OK()
	}
	shop.Work()
	_, err := shop.WeChat.RefundInConsole(last.PaymentNo(), 300)
	shop.Must(err)
	shop.Exec("UPDATE payments SET payment_no = 'another' WHERE amount_fen = 1000")
	shop.Exec("UPDATE payments SET amount_fen = 2001 WHERE amount_fen = 2000")
	shop.Exec("UPDATE refunds SET refund_no = 'another' WHERE amount_fen = 100")
	shop.Exec("UPDATE payments SET owed_fen = amount_fen WHERE amount_fen = 2001") // so no outside refund fits
	shop.Exec("UPDATE refunds SET amount_fen = 199 WHERE amount_fen = 200")

	shop.Advance(untilBill)
	shop.Owner.Mutate(billMatch, firstDay).Has("bill.openDifferences", 6)
	found := shop.Owner.Query(billDifferences)
	for kind, fen := range map[string][]int{
		"PAYMENT_MISSING_IN_SHOP": {0, 1000}, "PAYMENT_MISSING_IN_BILL": {1000, 0}, "PAYMENT_AMOUNT": {2001, 2000},
		"REFUND_MISSING_IN_SHOP": {0, 300}, "REFUND_MISSING_IN_BILL": {100, 0}, "REFUND_AMOUNT": {199, 200},
	} {
		found.Has(`nodes.#(kind=="`+kind+`").[shopAmount,wechatAmount]`, fen)
	}
}

func TestABillThatIsLateOrCorruptIsNotMatchedUntilItIsSound(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	shop.Log.Expect("hash")
	shop.Customer().Order(shop.Product(1990, 10).Times(1)).Pay()
	bill := func() shoptest.Response {
		return shop.Owner.Query("dailyClose(from: ?, to: ?) { bill { payments } }", firstDay, firstDay)
	}
	shop.Owner.Mutate(billMatch, firstDay).Refused("WRONG_STATE", "day")
	shop.Owner.Mutate(billMatch, "2026-03-11").Refused("INVALID", "day")
	shop.Owner.Mutate(billMatch, "2025-03-10").Refused("INVALID", "day")

	shop.WeChat.SetBillNotReady(true)
	shop.AdvanceAndWork(untilBill)
	bill().Has("0.bill", nil)
	shop.WeChat.SetBillNotReady(false)
	shop.WeChat.SetBillHashWrong(true)
	shop.AdvanceAndWork(time.Hour)
	shop.WantCalls(wechatsim.EndpointBillDownload, 1)
	bill().Has("0.bill", nil)
	shop.WeChat.SetBillHashWrong(false)
	shop.AdvanceAndWork(time.Minute)
	bill().Has("0.bill.payments", 1990)
}

func TestMissedDaysAreCaughtUpAndADayWithoutTradeIsNoError(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	ribs, buyer := shop.Product(1000, 10), shop.Customer()
	buyer.Order(ribs.Times(1)).Pay()
	shop.Advance(48 * time.Hour)
	buyer.Order(ribs.Times(2)).Pay()
	shop.AdvanceAndWork(48*time.Hour + untilBill)

	shop.Owner.Query(`dailyClose(from: ?, to: "2026-03-14") { bill { payments } }`, firstDay).
		Has("#.bill.payments", []int{1000, 0, 2000, 0, 0})
	shop.Owner.Query(billDifferences).Has("nodes.#", 0)
	fetched := shop.WeChat.Calls(wechatsim.EndpointBill)
	shop.AdvanceAndWork(time.Hour)
	shop.WantCalls(wechatsim.EndpointBill, fetched)
}

func TestALatePaymentFoundOnlyOnTheBillIsRefundedEvenIfAskingFailsAtFirst(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	shop.Log.Expect("bill of " + firstDay)
	order := shop.Customer().Order(shop.Product(1990, 10).Times(1))
	sheet := order.StartPayment()
	order.Cancel().PayWithoutNotification(sheet)

	end := shop.WeChat.Outage(wechatsim.EndpointQuery)
	shop.AdvanceAndWork(untilBill)
	end()
	shop.AdvanceAndWork(time.Hour)
	shop.WantMoney(1990, 1990)
	const figures = "dailyClose(from: ?, to: ?) { orders latePayments receipts bill { openDifferences } }"
	shop.Owner.Query(figures, firstDay, firstDay).
		Has("0", object{"orders": 0, "latePayments": 1990, "receipts": 1990, "bill": object{"openDifferences": 0}})
}

func TestABilledPaymentThatDoesNotFitTheShopsIsFiledAndNotRefunded(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	order := shop.Customer().Order(shop.Product(1990, 10).Times(1))
	end := shop.WeChat.Outage(wechatsim.EndpointPrepay)
	order.Customer.Mutate("paymentStart(orderNo: ?)", order.No).Refused("UNAVAILABLE")
	end()
	shop.Must(shop.WeChat.AddUnmatchedPayment(order.Cancel().PaymentNo(), 1991))

	shop.AdvanceAndWork(untilBill)
	shop.Owner.Query(billDifferences).
		Has("nodes.#.kind", []string{"PAYMENT_MISSING_IN_SHOP"}, "nodes.0.wechatAmount", 1991)
	order.WantRefunds()
}

func TestARefundAcceptedWithoutANotificationBeforeMidnightStandsOnThatDay(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	order := shop.Customer().Order(shop.Product(1990, 10).Times(1)).Pay()
	shop.Advance(15*time.Hour - time.Second)
	shop.WeChat.SetRefundsHeld(true)
	end := shop.WeChat.DropResponses(wechatsim.EndpointRefund)
	number := order.TryRefund(shop.Owner, 523).OK().Text("refund.refundNo")
	shop.Work()
	end()
	shop.Advance(time.Minute)
	shop.Must(shop.WeChat.FinishRefund(t.Context(), number, wechatsim.RefundSuccess))

	shop.AdvanceAndWork(48 * time.Hour)
	shop.Owner.Query(`dailyClose(from: ?, to: "2026-03-11") { refunds refundsAccepted bill { refunds } }`, firstDay).
		Has("#.refunds", []int{0, 523}, "#.refundsAccepted", []int{523, 0}, "#.bill.refunds", []int{523, 0})
	shop.Owner.Query(billDifferences).Has("nodes.#", 0)
}

func TestOtherTillsAreTotalledApartInEitherLayout(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	shop.Customer().Order(shop.Product(1990, 10).Times(1)).Pay().TryRefund(shop.Owner, 523).OK()
	shop.Work()
	shop.Must(shop.WeChat.AddTillPayment(wechatsim.Scanner, "counter-1", 4000))
	shop.Must(shop.WeChat.AddTillPayment(wechatsim.OtherApp, "another-1", 600))
	_, err := shop.WeChat.RefundInConsole("counter-1", 250)
	shop.Must(err)

	shop.Advance(untilBill)
	for _, early := range []bool{true, false} {
		shop.WeChat.SetBillEarlyLayout(early)
		const match = "billMatch(day: ?) { bill { lineCount payments refunds otherPayments otherRefunds openDifferences } }"
		shop.Owner.Mutate(match, firstDay).Has("bill", object{
			"lineCount": 5, "payments": 1990, "refunds": 523, "otherPayments": 4600,
			"otherRefunds": 250, "openDifferences": 0,
		})
	}
	shop.Owner.Query("unmatchedPayments { totalCount }").Has("totalCount", 0)
}

func TestNoSuchBillIsNotFinalBeforeTenNorWhileTheShopHasTraded(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	shop.Customer().Order(shop.Product(1990, 10).Times(1)).Pay()
	shop.WeChat.SetBillMissing(true)

	shop.Advance(untilBill - time.Second)
	shop.Owner.Mutate(billMatch, firstDay).Refused("WRONG_STATE", "day")
	shop.Owner.Query(billDifferences).Has("nodes.#", 0)
	shop.AdvanceAndWork(time.Second)
	shop.Owner.Query(billDifferences).Has("nodes.#.kind", []string{"PAYMENT_MISSING_IN_BILL"})

	shop.WeChat.SetBillMissing(false)
	shop.AdvanceAndWork(time.Hour)
	shop.Owner.Query("dailyClose(from: ?, to: ?) { bill { payments openDifferences } }", firstDay, firstDay).
		Has("0.bill", object{"payments": 1990, "openDifferences": 0})
}
