package payment

import (
	"context"
	"time"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/platform/rows"
	"larder/internal/shop"
	"larder/internal/shop/audit"
)

// BillZone is the zone by whose days WeChat bills, wherever the shop is.
var BillZone = time.FixedZone("Beijing", 8*60*60)

var (
	errNoDifference = shop.Refuse(shop.NotFound, "对账差异不存在", "There is no such difference.").At("id")
	errResolved     = shop.Refuse(shop.WrongState, "该差异已处理", "This difference has already been resolved.")
)

// A BillLine is one payment or refund on WeChat's bill, under the shop's number for it.
type BillLine struct {
	Refund    bool
	Reference string
	Fen       int64
}

// A Bill is what WeChat lists for one day.
type Bill struct {
	Day time.Time
	// Lines are the shop's own; Others are those of other tills under the same merchant number.
	Lines, Others []BillLine
}

func totals(lines []BillLine) (paymentsFen, refundsFen int64) {
	for _, line := range lines {
		if line.Refund {
			refundsFen += line.Fen
		} else {
			paymentsFen += line.Fen
		}
	}
	return paymentsFen, refundsFen
}

// MatchBill compares a day's bill with the shop's records, line by line, and records each
// difference. Matching a day again records none twice, and resolves those that have gone.
func MatchBill(ctx context.Context, tx *shop.Tx, b Bill) (db.Bill, error) {
	references := rows.Map(b.Lines, func(line BillLine) string { return line.Reference })
	booked, err := bookedLines(ctx, tx, b.Day, references)
	if err != nil {
		return db.Bill{}, err
	}

	row := db.BillSaveParams{Day: b.Day, LineCount: len(b.Lines) + len(b.Others), MatchedAt: tx.Now}
	row.PaymentsFen, row.RefundsFen = totals(b.Lines)
	row.OtherPaymentsFen, row.OtherRefundsFen = totals(b.Others)
	// No bill at all, for a day on which the shop traded, is more likely late than right.
	row.Provisional = row.LineCount == 0 && len(booked) > 0
	bill, err := tx.BillSave(ctx, row)
	if err != nil {
		return bill, err
	}

	found := differences(booked, b.Lines)
	unnoticed, err := tx.RefundsOutsideOverlooked(ctx, references)
	if err != nil {
		return bill, err
	}
	for _, refund := range unnoticed {
		found = append(found, db.BillDifferenceAddParams{
			Kind:      db.BillDifferenceKindRefundUnnoticed,
			Reference: refund.RefundNo,
			WechatFen: refund.AmountFen,
		})
	}
	return bill, saveDifferences(ctx, tx, b.Day, found)
}

// bookedLines returns the lines that the shop's records expect on a day's bill, given the references that the bill
// lists. It first records which refunds belong to that bill.
func bookedLines(ctx context.Context, tx *shop.Tx, day time.Time, references []string) ([]BillLine, error) {
	start := shop.DayStart(day, BillZone)
	end := start.AddDate(0, 0, 1)
	refunds := db.RefundsSetBillDayParams{DayStart: start, DayEnd: end, Named: references}
	if err := tx.RefundsSetBillDay(ctx, refunds); err != nil {
		return nil, err
	}
	unmatched := db.UnmatchedRefundsSetBillDayParams{DayStart: start, DayEnd: end, Named: references}
	if err := tx.UnmatchedRefundsSetBillDay(ctx, unmatched); err != nil {
		return nil, err
	}
	entries, err := tx.BillEntries(ctx, db.BillEntriesParams{DayStart: start, DayEnd: end, Named: references})
	if err != nil {
		return nil, err
	}
	return rows.Map(entries, func(entry db.BillEntriesRow) BillLine {
		return BillLine{entry.Refund, entry.Reference, entry.AmountFen}
	}), nil
}

// saveDifferences records the differences found on a day's bill, and resolves that day's others.
func saveDifferences(ctx context.Context, tx *shop.Tx, day time.Time, found []db.BillDifferenceAddParams) error {
	for _, difference := range found {
		difference.ID = shop.NewID()
		difference.Day = day
		if err := tx.BillDifferenceAdd(ctx, difference); err != nil {
			return err
		}
	}
	return tx.BillDifferencesResolveGone(ctx, db.BillDifferencesResolveGoneParams{
		Day: day, Note: "重新对账后已无差异", Now: tx.Now,
		Remaining: rows.Map(found, func(d db.BillDifferenceAddParams) string { return d.Reference }),
	})
}

// differences compares the shop's lines with WeChat's, and returns those whose amounts differ, the bill's first.
func differences(booked, billed []BillLine) (found []db.BillDifferenceAddParams) {
	type key struct {
		refund    bool
		reference string
	}
	byKey := map[key]*db.BillDifferenceAddParams{}
	var keys []key
	differenceFor := func(l BillLine) *db.BillDifferenceAddParams {
		k := key{l.Refund, l.Reference}
		if byKey[k] == nil {
			byKey[k] = &db.BillDifferenceAddParams{Reference: l.Reference}
			keys = append(keys, k)
		}
		return byKey[k]
	}
	for _, line := range billed {
		differenceFor(line).WechatFen += line.Fen // so a number that is billed twice shows
	}
	for _, line := range booked {
		differenceFor(line).ShopFen += line.Fen
	}

	for _, k := range keys {
		difference := *byKey[k]
		if difference.ShopFen == difference.WechatFen {
			continue
		}
		difference.Kind = differenceKind(k.refund, difference)
		found = append(found, difference)
	}
	return found
}

func differenceKind(isRefund bool, d db.BillDifferenceAddParams) db.BillDifferenceKind {
	switch {
	case isRefund && d.ShopFen == 0:
		return db.BillDifferenceKindRefundMissingInShop
	case isRefund && d.WechatFen == 0:
		return db.BillDifferenceKindRefundMissingInBill
	case isRefund:
		return db.BillDifferenceKindRefundAmount
	case d.ShopFen == 0:
		return db.BillDifferenceKindPaymentMissingInShop
	case d.WechatFen == 0:
		return db.BillDifferenceKindPaymentMissingInBill
	default:
		return db.BillDifferenceKindPaymentAmount
	}
}

// ResolveDifference closes a difference with the note that explains it.
func ResolveDifference(
	ctx context.Context, env *shop.Env, by shop.Actor, id uuid.UUID, note string,
) (db.BillDifference, error) {
	var c shop.Check
	if !c.Text(note, shop.MaxNote, "note") {
		return db.BillDifference{}, c.Err()
	}
	return shop.Transact(ctx, env, by, func(tx *shop.Tx) (db.BillDifference, error) {
		before, err := tx.BillDifferenceLock(ctx, id)
		if err != nil {
			return before, shop.IfMissing(err, errNoDifference)
		}
		if before.ResolvedAt != nil {
			return before, errResolved
		}
		after, err := tx.BillDifferenceResolve(ctx, db.BillDifferenceResolveParams{
			ID:         id,
			Note:       &note,
			ResolvedBy: by.Operator(),
			ResolvedAt: &tx.Now,
		})
		if err != nil {
			return after, err
		}
		return after, audit.Record(ctx, tx, audit.Entry{
			Action: "billDifferenceResolve",
			Target: audit.Target("billDifference", id),
			Before: before,
			After:  after,
			Reason: note,
		})
	})
}
