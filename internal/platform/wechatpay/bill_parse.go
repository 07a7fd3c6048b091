package wechatpay

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"larder/internal/platform/money"
)

// maxRowFen is more than any payment, and so little that no bill's sums overflow.
const maxRowFen = 1e12

// A layout names the columns that hold the amounts, in the rows and in the summary.
type layout struct{ paid, refunded, allPaid, allRefunded string }

var (
	usualLayout = layout{"订单金额", "申请退款金额", "订单总金额", "申请退款总金额"}
	// earlyLayout is what some merchants of long standing still get.
	earlyLayout = layout{"总金额", "退款金额", "总交易额", "总退款金额"}
)

// parseBill reads a bill: a header, the rows, then a second header and a
// summary row, which the rows must add up to.
func parseBill(text string) ([]BillRow, error) {
	text = strings.TrimPrefix(text, "\ufeff")
	lines := strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' })
	if len(lines) < 3 {
		return nil, errors.New("no header and summary")
	}
	header := strings.Split(lines[0], ",")
	details := lines[1 : len(lines)-2]
	summary := lines[len(lines)-2:]

	columns := usualLayout
	if !slices.Contains(header, usualLayout.paid) && slices.Contains(header, earlyLayout.paid) {
		columns = earlyLayout
	}

	rows := make([]BillRow, len(details))
	var paidFen, refundedFen int64
	for i, line := range details {
		row, err := parseBillRow(newRecord(header, line), columns)
		if err != nil {
			return nil, fmt.Errorf("row %d: %w", i+1, err)
		}
		if row.Refund {
			refundedFen += row.AmountFen
		} else {
			paidFen += row.AmountFen
		}
		rows[i] = row
	}

	totals := newRecord(strings.Split(summary[0], ","), summary[1])
	count := strings.TrimSuffix(totals.text("总交易单数"), ".0") // some bills write 45.0
	paid := totals.fen(columns.allPaid)
	refunded := totals.fen(columns.allRefunded)
	if totals.err != nil {
		return nil, fmt.Errorf("summary: %w", totals.err)
	}
	if count != strconv.Itoa(len(rows)) || paid != paidFen || refunded != refundedFen {
		return nil, fmt.Errorf("the summary has %s rows, %d fen paid and %d refunded, but the rows come to %d, %d and %d",
			count, paid, refunded, len(rows), paidFen, refundedFen)
	}
	return rows, nil
}

func parseBillRow(r *record, columns layout) (BillRow, error) {
	row := BillRow{
		At:            r.time("交易时间"),
		AppID:         r.text("公众账号ID"),
		TradeType:     r.text("交易类型"),
		OutTradeNo:    r.text("商户订单号"),
		TransactionID: r.text("微信订单号"),
	}
	switch state := r.text("交易状态"); state {
	case "SUCCESS":
		row.AmountFen = r.fen(columns.paid)
	case "REFUND", "REVOKED": // the latter undoes a barcode payment at the same merchant's till
		row.Refund = true
		row.AmountFen = r.fen(columns.refunded)
		row.OutRefundNo = r.text("商户退款单号")
		row.RefundID = r.text("微信退款单号")
	default:
		r.check("交易状态", fmt.Errorf("unknown state %q", state))
	}
	if r.err == nil && (row.AmountFen < 0 || row.AmountFen > maxRowFen) {
		return row, fmt.Errorf("an amount of %s yuan", money.Yuan(row.AmountFen))
	}
	return row, r.err
}

// A record reads one line's values by column name, since the columns differ
// between merchants. It keeps the first error in err.
type record struct {
	header, values []string
	err            error
}

// newRecord splits on the backtick that starts every value. The format is not
// CSV: nothing is quoted, and a value may hold a comma.
func newRecord(header []string, line string) *record {
	values := strings.Split(","+line, ",`")[1:]
	if len(values) != len(header) {
		return &record{err: fmt.Errorf("%d values under %d columns", len(values), len(header))}
	}
	return &record{header: header, values: values}
}

func (r *record) check(column string, err error) {
	if r.err == nil && err != nil {
		r.err = fmt.Errorf("column %s: %w", column, err)
	}
}

func (r *record) text(column string) string {
	i := slices.Index(r.header, column)
	if i < 0 {
		r.check(column, errors.New("missing"))
		return ""
	}
	return r.values[i]
}

func (r *record) fen(column string) int64 {
	fen, err := money.ParseYuan(r.text(column))
	r.check(column, err)
	return fen
}

func (r *record) time(column string) time.Time {
	t, err := time.ParseInLocation(time.DateTime, r.text(column), beijing)
	r.check(column, err)
	return t
}
