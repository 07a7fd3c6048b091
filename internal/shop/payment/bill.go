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

// MatchBill sets a day's bill against the shop's records, line by line, and
// files each difference. Matching a day again files none twice, and closes those that have gone.
func MatchBill(ctx context.Context, tx *shop.Tx, b Bill) (db.Bill, error) {
	day, lines := b.Day, b.Lines
	start := shop.DayStart(day, BillZone)
	end, named := start.AddDate(0, 0, 1), rows.Map(lines, func(l BillLine) string { return l.Reference })
	if err := tx.RefundsSetBillDay(ctx, db.RefundsSetBillDayParams{DayStart: start, DayEnd: end, Named: named}); err != nil {
		return db.Bill{}, err
	}
	if err := tx.UnmatchedRefundsSetBillDay(ctx, db.UnmatchedRefundsSetBillDayParams{DayStart: start, DayEnd: end, Named: named}); err != nil {
		return db.Bill{}, err
	}
	entries, err := tx.BillEntries(ctx, db.BillEntriesParams{DayStart: start, DayEnd: end, Named: named})
	if err != nil {
		return db.Bill{}, err
	}
	row := db.BillSaveParams{Day: day, LineCount: len(lines) + len(b.Others), MatchedAt: tx.Now}
	row.PaymentsFen, row.RefundsFen = totals(lines)
	row.OtherPaymentsFen, row.OtherRefundsFen = totals(b.Others)
	// No bill at all, for a day on which the shop traded, is more likely late than right.
	row.Provisional = row.LineCount == 0 && len(entries) > 0
	bill, err := tx.BillSave(ctx, row)
	if err != nil {
		return bill, err
	}
	booked := rows.Map(entries, func(e db.BillEntriesRow) BillLine { return BillLine{e.Refund, e.Reference, e.AmountFen} })
	found := differences(booked, lines)
	unnoticed, err := tx.RefundsOutsideOverlooked(ctx, named)
	if err != nil {
		return bill, err
	}
	for _, r := range unnoticed {
		found = append(found, db.BillDifferenceAddParams{Kind: db.BillDifferenceKindRefundUnnoticed, Reference: r.RefundNo, WechatFen: r.AmountFen})
	}
	for _, d := range found {
		d.ID, d.Day = shop.NewID(), day
		if err := tx.BillDifferenceAdd(ctx, d); err != nil {
			return bill, err
		}
	}
	return bill, tx.BillDifferencesResolveGone(ctx, db.BillDifferencesResolveGoneParams{
		Day: day, Note: "重新对账后已无差异", Now: tx.Now,
		Remaining: rows.Map(found, func(d db.BillDifferenceAddParams) string { return d.Reference }),
	})
}

func differences(booked, billed []BillLine) (found []db.BillDifferenceAddParams) {
	type key struct {
		refund    bool
		reference string
	}
	sides := map[key]*db.BillDifferenceAddParams{}
	var order []key
	side := func(l BillLine) *db.BillDifferenceAddParams {
		k := key{l.Refund, l.Reference}
		if sides[k] == nil {
			sides[k], order = &db.BillDifferenceAddParams{Reference: l.Reference}, append(order, k)
		}
		return sides[k]
	}
	for _, line := range billed {
		side(line).WechatFen += line.Fen // so a number that is billed twice shows
	}
	for _, line := range booked {
		side(line).ShopFen += line.Fen
	}

	for _, k := range order {
		d := *sides[k]
		notInShop, notInBill, amount := db.BillDifferenceKindPaymentMissingInShop, db.BillDifferenceKindPaymentMissingInBill, db.BillDifferenceKindPaymentAmount
		if k.refund {
			notInShop, notInBill, amount = db.BillDifferenceKindRefundMissingInShop, db.BillDifferenceKindRefundMissingInBill, db.BillDifferenceKindRefundAmount
		}
		switch {
		case d.ShopFen == d.WechatFen:
			continue
		case d.ShopFen == 0:
			d.Kind = notInShop
		case d.WechatFen == 0:
			d.Kind = notInBill
		default:
			d.Kind = amount
		}
		found = append(found, d)
	}
	return found
}

// ResolveDifference closes a difference with the note that explains it.
func ResolveDifference(ctx context.Context, env *shop.Env, by shop.Actor, id uuid.UUID, note string) (db.BillDifference, error) {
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
		after, err := tx.BillDifferenceResolve(ctx, db.BillDifferenceResolveParams{ID: id, Note: &note, ResolvedBy: by.Operator(), ResolvedAt: &tx.Now})
		if err != nil {
			return after, err
		}
		return after, audit.Record(ctx, tx, audit.Entry{
			Action: "billDifferenceResolve", Target: audit.Target("billDifference", id), Before: before, After: after, Reason: note,
		})
	})
}
