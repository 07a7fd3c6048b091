package view

import (
	"context"
	"strconv"
	"strings"
	"time"

	"larder/db"
	"larder/graph/model"
	"larder/internal/flow/reconcile"
	"larder/internal/platform/rows"
)

func (v *View) DailyClose(c reconcile.DayTotals) *model.DailyClose {
	day := &model.DailyClose{
		Day: c.Day, Orders: int(c.Orders), Goods: c.Goods, Discounts: c.Discounts, DeliveryFees: c.DeliveryFees,
		LatePayments: c.LatePayments(), Receipts: c.Receipts,
		Refunds: c.Refunds, RefundsOffline: c.RefundsOffline, RefundsAccepted: c.RefundsAccepted, Net: c.Net(),
		UnmatchedPayments: c.UnmatchedPayments, UnmatchedRefunds: c.UnmatchedRefunds,
	}
	if c.Bill != nil {
		day.Bill = v.Bill(*c.Bill)
	}
	return day
}

func (v *View) Bill(b db.Bill) *model.Bill {
	v.days.note(b.Day)
	return &model.Bill{
		Day: b.Day, LineCount: b.LineCount, Payments: b.PaymentsFen, Refunds: b.RefundsFen,
		OtherPayments: b.OtherPaymentsFen, OtherRefunds: b.OtherRefundsFen, MatchedAt: b.MatchedAt,
	}
}

func (v *View) LoadOpenDifferences(ctx context.Context, day time.Time) (int, error) {
	return load(v, "open differences", &v.days, day, func(days []time.Time) (map[time.Time]int, error) {
		found, err := v.app.DB.BillDifferencesOpenByDay(ctx, days)
		return index(found, func(row db.BillDifferencesOpenByDayRow) (time.Time, int) { return row.Day, int(row.Count) }), err
	})
}

func BillDifference(d db.BillDifference) *model.BillDifference {
	return &model.BillDifference{
		ID: d.ID, Day: d.Day, Kind: upper[model.BillDifferenceKind](d.Kind), Reference: d.Reference,
		ShopAmount: d.ShopFen, WechatAmount: d.WechatFen, Note: d.Note, ResolvedAt: d.ResolvedAt,
	}
}

func UnmatchedPayment(u db.UnmatchedPayment) *model.UnmatchedPayment {
	return &model.UnmatchedPayment{
		ID: u.ID, PaymentNo: u.PaymentNo, TransactionID: u.TransactionID, Amount: u.AmountFen, Refunded: u.RefundedFen,
		Status: upper[model.UnmatchedPaymentStatus](u.Status), Note: u.Note, LastError: u.LastError, Obstacle: obstacle(u.Obstacle), PaidAt: u.PaidAt,
	}
}

func BookCheck(r reconcile.Report) *model.BookCheck {
	open := &model.OpenItems{
		RestoredPayments: int(r.Open.RestoredPayments), UnbookedRefunds: int(r.Open.UnbookedRefunds),
		UnmatchedPayments: int(r.Open.UnmatchedPayments),
		AwaitedBills:      rows.Map(r.Open.AwaitedBills, func(day time.Time) *time.Time { return &day }),
	}
	return &model.BookCheck{RanAt: r.RanAt, OpenItems: open, Discrepancies: rows.Map(r.Discrepancies, func(d reconcile.Discrepancy) *model.Discrepancy {
		return &model.Discrepancy{Subject: d.Subject, What: d.What, Found: strconv.FormatInt(d.Found, 10), Expected: strconv.FormatInt(d.Expected, 10)}
	})}
}

func Notification(n db.PaymentNotification) *model.PaymentNotification {
	return &model.PaymentNotification{
		ID: n.ID, Verified: n.Verified, Processed: n.Processed, Reference: n.Reference, Error: n.Error,
		Body: strings.ToValidUTF8(string(n.Body), "\uFFFD"), ReceivedAt: n.ReceivedAt,
	}
}

func ParkedEvent(e db.OutboxEvent) *model.ParkedEvent {
	return &model.ParkedEvent{Number: strconv.FormatInt(e.ID, 10), Type: e.Type, Aggregate: e.Aggregate, LastError: *e.LastError, CreatedAt: e.CreatedAt}
}
