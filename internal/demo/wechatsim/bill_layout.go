package wechatsim

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	billHeader = "交易时间,公众账号ID,商户号,特约商户号,设备号,微信订单号,商户订单号,用户标识,交易类型," +
		"交易状态,付款银行,货币种类,应结订单金额,代金券金额,微信退款单号,商户退款单号,退款金额,充值券退款金额," +
		"退款类型,退款状态,商品名称,商户数据包,手续费,费率,订单金额,申请退款金额,费率备注"
	billSummaryHeader = "总交易单数,应结订单总金额,退款总金额,充值券退款总金额,手续费总金额,订单总金额,申请退款总金额"

	// The early layout lacks the last three columns, and the summary's last two, and names some others differently.
	earlyBillHeader = "交易时间,公众账号ID,商户号,子商户号,设备号,微信订单号,商户订单号,用户标识,交易类型," +
		"交易状态,付款银行,货币种类,总金额,企业红包金额,微信退款单号,商户退款单号,退款金额,企业红包退款金额," +
		"退款类型,退款状态,商品名称,商户数据包,手续费,费率"
	earlyBillSummaryHeader = "总交易单数,总交易额,总退款金额,总企业红包退款金额,手续费总金额"
)

// billEscaper keeps the merchant's own text from breaking a row.
var billEscaper = strings.NewReplacer(`\`, `\\`, ",", `\ `, "`", "\\`", "\n", `\n`, "\r", `\r`)

// An entry is one row of a bill: an order's payment, or one of its refunds.
type entry struct {
	at     time.Time
	order  *order
	refund *refund
}

// entriesOn returns a day's rows in time order. A refund belongs to the day on
// which it was accepted, however it ended.
func (b *books) entriesOn(day time.Time) []entry {
	var entries []entry
	add := func(e entry) {
		if !e.at.Before(day) && e.at.Before(day.AddDate(0, 0, 1)) {
			entries = append(entries, e)
		}
	}
	for o := range b.orders {
		if o.paid() {
			add(entry{at: o.PaidAt, order: o})
		}
		for _, r := range o.Refunds {
			add(entry{r.CreatedAt, o, r})
		}
	}
	slices.SortStableFunc(entries, func(x, y entry) int { return x.at.Compare(y.at) })
	return entries
}

func writeBill(entries []entry, early bool) []byte {
	header, summaryHeader := billHeader, billSummaryHeader
	count := strconv.Itoa(len(entries))
	if early {
		header, summaryHeader = earlyBillHeader, earlyBillSummaryHeader
		count += ".0"
	}
	var out bytes.Buffer
	row := func(header string, values ...string) {
		columns := strings.Count(header, ",") + 1
		out.WriteString("`" + strings.Join(values[:columns], ",`") + "\r\n")
	}

	out.WriteString("\ufeff" + header + "\r\n")
	var allPaid, allRefunded, allFees int64
	for _, e := range entries {
		req := e.order.Request
		paid, refunded := req.Amount.Total, int64(0)
		state := "SUCCESS"
		refundID, refundNo := "0", "0"
		var channel, refundStatus string
		if r := e.refund; r != nil {
			paid, refunded = 0, r.RefundFen
			state = "REFUND"
			refundID, refundNo = r.RefundID, r.OutRefundNo
			channel = "ORIGINAL"
			refundStatus = string(r.Status)
		}
		fee := feeOn(paid) - feeOn(refunded)
		allPaid += paid
		allRefunded += refunded
		allFees += fee
		row(header,
			e.at.In(beijing).Format(time.DateTime), req.AppID, req.MchID, "0", "",
			e.order.TransactionID, req.OutTradeNo, req.Payer.OpenID, e.order.tradeType(), state, "OTHERS", "CNY",
			yuan(paid), "0.00", refundID, refundNo, yuan(refunded), "0.00", channel, refundStatus,
			billEscaper.Replace(req.Description), billEscaper.Replace(req.Attach),
			yuan(fee)+"000", "0.60%", yuan(paid), yuan(refunded), "",
		)
	}
	out.WriteString(summaryHeader + "\r\n")
	row(summaryHeader,
		count, yuan(allPaid), yuan(allRefunded), "0.00", yuan(allFees)+"000", yuan(allPaid), yuan(allRefunded),
	)
	return out.Bytes()
}

// feeOn is WeChat Pay's 0.6%, to the nearest fen.
func feeOn(fen int64) int64 { return (fen*6 + 500) / 1000 }

func yuan(fen int64) string {
	if fen < 0 {
		return "-" + yuan(-fen)
	}
	return fmt.Sprintf("%d.%02d", fen/100, fen%100)
}
