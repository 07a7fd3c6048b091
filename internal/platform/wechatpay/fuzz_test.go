package wechatpay_test

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"larder/internal/platform/money"
	"larder/internal/platform/wechatpay"
)

// writeBill sums without bounds, so its summary is true even where an int64's is not.
func writeBill(rows []wechatpay.BillRow, goods string) string {
	var text strings.Builder
	text.WriteString("\ufeff交易时间,微信订单号,商户订单号,商品名称,交易状态,商户退款单号,订单金额,申请退款金额,公众账号ID,交易类型,微信退款单号\r\n")
	var paid, refunded big.Rat
	for _, r := range rows {
		state, sum := "SUCCESS", &paid
		if r.Refund {
			state, sum = "REFUND", &refunded
		}
		sum.Add(sum, big.NewRat(r.AmountFen, 100))
		fmt.Fprintf(&text, "`%s,`%s,`%s,`%s,`%s,`%s,`%s,`%[7]s,`wx1,`JSAPI,`0\r\n",
			r.At.Format(time.DateTime), r.TransactionID, r.OutTradeNo, goods, state, r.OutRefundNo, money.Yuan(r.AmountFen))
	}
	fmt.Fprintf(&text, "总交易单数,订单总金额,申请退款总金额\r\n`%d,`%s,`%s\r\n", len(rows), paid.FloatString(2), refunded.FloatString(2))
	return text.String()
}

func FuzzBill(f *testing.F) {
	f.Add(oddBill)
	f.Add(writeBill([]wechatpay.BillRow{
		{At: start, AmountFen: 1990},
		{At: start, Refund: true, OutRefundNo: "r1", AmountFen: 523},
	}, "五花肉"))
	f.Add(writeBill([]wechatpay.BillRow{{At: start, AmountFen: -1}}, ""))
	huge := wechatpay.BillRow{At: start, AmountFen: math.MaxInt64}
	overflowing := writeBill([]wechatpay.BillRow{huge, huge, {At: start, AmountFen: 2}}, "")
	f.Add(strings.Replace(overflowing, "184467440737095516.16", "0.00", 1))
	f.Fuzz(func(t *testing.T, text string) {
		rows, err := wechatpay.ParseBill(text)
		if err != nil {
			return
		}
		if slices.ContainsFunc(rows, func(r wechatpay.BillRow) bool { return r.AmountFen < 0 }) {
			t.Errorf("a negative amount was taken: %q", describe(rows))
		}
		again, err := wechatpay.ParseBill(writeBill(rows, ""))
		if err != nil || !slices.Equal(describe(again), describe(rows)) {
			t.Errorf("%q, written with its true sums, came back as %q, %v", describe(rows), describe(again), err)
		}
	})
}

// The name of the goods is the one part of the bill that the shop's staff write.
func FuzzGoodsInTheBill(f *testing.F) {
	f.Add("黑猪五花肉, `500 g`")
	f.Add("Ribs,`sliced`")
	f.Fuzz(func(t *testing.T, name string) {
		rows := []wechatpay.BillRow{{At: start.In(time.FixedZone("", 8*60*60)), OutTradeNo: "order1", AmountFen: 1990}}
		got, err := wechatpay.ParseBill(writeBill(rows, wechatpay.Clip(name, 127)))
		if err != nil || !slices.Equal(describe(got), describe(rows)) {
			t.Errorf("got %q, %v", describe(got), err)
		}
	})
}

// Whoever lacks WeChat Pay's key gets no further than the signature, even with a real one to copy from.
func FuzzForgedNotification(f *testing.F) {
	client := wechatpay.New(config(""))
	genuine := envelope("TRANSACTION.SUCCESS", `{"out_trade_no":"order1","trade_state":"SUCCESS"}`)
	signedAt := time.Now()
	copied := sign(http.Header{}, genuine, signedAt)
	f.Add(`{"id":"EV1"}`, "Wechatpay-Nonce", "nonce")
	f.Add("", "Wechatpay-Timestamp", "-9223372036854775808")
	f.Add("", "Wechatpay-Signature", "WECHATPAY/SIGNTEST/AAAA")
	f.Add("", "Wechatpay-Serial", "PUB_KEY_ID_")
	f.Fuzz(func(t *testing.T, body, name, value string) {
		if time.Since(signedAt) > time.Minute {
			signedAt = time.Now()
			sign(copied, genuine, signedAt)
		}
		header := copied.Clone()
		if header.Get(name) == "" || header.Get(name) == value {
			body += " "
		}
		header.Set(name, value)
		if body == "" {
			body = genuine
		}
		n, err := client.ParseNotification(t.Context(), header, []byte(body))
		if !errors.Is(err, wechatpay.ErrBadSignature) {
			t.Errorf("got %+v, %v", n, err)
		}
	})
}

// Behind a good signature: the envelope as it is, and then what it holds.
func FuzzSignedNotification(f *testing.F) {
	client := wechatpay.New(config(""))
	f.Add("", envelope("COMPLAINT.CREATE", "{}"))
	f.Add("TRANSACTION.SUCCESS",
		`{"out_trade_no":"o1","trade_state":"SUCCESS","success_time":"2026-03-24T12:00:00+08:00","amount":{"total":1990}}`)
	f.Add("REFUND.CLOSED",
		`{"out_refund_no":"r1","refund_status":"CLOSED","success_time":"","amount":{"refund":5,"total":1990}}`)
	f.Fuzz(func(t *testing.T, event, text string) {
		body := text
		if event != "" {
			body = envelope(event, text)
		}
		n, err := client.ParseNotification(t.Context(), sign(http.Header{}, body, time.Now()), []byte(body))
		payment, refund := n.Transaction, n.Refund
		switch {
		case err != nil && (!errors.Is(err, wechatpay.ErrUnreadable) || n != wechatpay.Notification{}):
			t.Errorf("got %+v, %v", n, err)
		case payment != nil && (refund != nil || payment.OutTradeNo == "" || payment.State == ""):
			t.Errorf("got the payment %+v", payment)
		case refund != nil && (refund.OutRefundNo == "" || refund.Status == ""):
			t.Errorf("got the refund %+v", refund)
		case payment != nil && payment.TotalFen != 0 && event != "" &&
			!strings.Contains(text, strconv.FormatInt(payment.TotalFen, 10)):
			t.Errorf("the amount %d is not in the text", payment.TotalFen)
		}
	})
}
