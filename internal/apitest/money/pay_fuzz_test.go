package money_test

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"
	"time"

	"larder/internal/dev/shoptest"
)

const (
	paidNotification = `{"mchid":"$MCH","appid":"$APP","out_trade_no":"$UNPAID",` +
		`"transaction_id":"42$UNPAID","trade_state":"SUCCESS",` +
		`"success_time":"2026-03-10T09:00:00+08:00","amount":{"total":2580,"payer_total":2580,"currency":"CNY"}}`
	refundedNotification = `{"mchid":"$MCH","out_trade_no":"$PAID","out_refund_no":"$REFUND",` +
		`"refund_id":"50$REFUND","refund_status":"SUCCESS",` +
		`"success_time":"2026-03-10T09:00:00+08:00","amount":{"refund":523,"total":2580}}`
)

// Whatever WeChat Pay signs is taken in or refused. It never fails in the
// database, and moves money only if it names the number and the amount.
func FuzzNews(f *testing.F) {
	shop := shoptest.NewFuzzed(f)
	shop.Log.Expect("refused a notification that WeChat Pay signed")
	shop.WeChat.SetRefundsHeld(true)
	belly := shop.Product(2580, 100_000)
	var unpaid, paid *shoptest.Order
	var numbers *strings.Replacer
	prepare := func() {
		customer := shop.Customer()
		shop.Advance(time.Second) // the owner makes at most 60 refunds a minute
		unpaid, paid = customer.Order(belly.Times(1)), customer.Order(belly.Times(1)).Pay()
		unpaid.StartPayment()
		refundNo := paid.TryRefund(shop.Owner, 523).OK().Text("refund.refundNo")
		numbers = strings.NewReplacer("$MCH", shop.Env["LARDER_PAY_MCH_ID"], "$APP", shop.Env["LARDER_WECHAT_APP_ID"],
			"$UNPAID", unpaid.PaymentNo(), "$PAID", paid.PaymentNo(), "$REFUND", refundNo)
	}
	prepare()
	model := shop.WeChat.Notifications(paid.PaymentNo())[0]

	f.Add(false, paidNotification)
	f.Add(true, refundedNotification)
	for _, change := range [][2]string{
		{`"total":2580`, `"total":1`},
		{`"payer_total":2580`, `"payer_total":-1`},
		{"SUCCESS", "CLOSED"},
		{"2026-03-10T09", "0000-01-01T00"},
		{"2026-03-10T09:00:00+08", "9999-12-31T23:00:00-12"},
		{`_no":"$`, `_no":"\u0000$`},
		{`_id":"`, `_id":"\u0000`},
	} {
		f.Add(false, strings.ReplaceAll(paidNotification, change[0], change[1]))
		f.Add(true, strings.ReplaceAll(refundedNotification, change[0], change[1]))
	}
	f.Fuzz(func(t *testing.T, ofRefund bool, text string) {
		if !json.Valid([]byte(text)) {
			return
		}
		shop.Use(t)
		notification := model
		notification.ID = shop.Unique("EV")
		if ofRefund {
			notification.EventType = "REFUND.SUCCESS"
		}
		status, err := shop.WeChat.ForgeText(t.Context(), notification, numbers.Replace(text))
		if err != nil || status != http.StatusNoContent && status != http.StatusBadRequest {
			t.Fatalf("responded %d, %v", status, err)
		}

		names := func(number, amount string) bool {
			return status == http.StatusNoContent && strings.Contains(text, number) && strings.Contains(text, amount)
		}
		isPaid := unpaid.Get("status paidAt").OK().Text("status") == "PAID"
		isRefunded := paid.Get("refunded refunds { status }").OK().Get("refunded").Int() > 0
		if isPaid && !names("$UNPAID", "2580") || isRefunded && !names("$REFUND", "523") {
			t.Errorf("responded %d; paid: %t, refunded: %t", status, isPaid, isRefunded)
		}
		if isPaid || isRefunded {
			// WeChat Pay never uses a transaction's id twice, but the next input may.
			shop.Exec("UPDATE payments SET transaction_id = payment_no WHERE payment_no = $1 AND paid_at IS NOT NULL",
				unpaid.PaymentNo())
			prepare()
		}
	})
}
