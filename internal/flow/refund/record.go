package refund

import (
	"cmp"
	"context"
	"fmt"

	"larder/db"
	"larder/internal/platform/wechatpay"
	"larder/internal/shop"
	"larder/internal/shop/payment"
)

var verdicts = map[wechatpay.RefundStatus]db.RefundStatus{
	wechatpay.RefundProcessing: db.RefundStatusProcessing,
	wechatpay.RefundSuccess:    db.RefundStatusSucceeded,
	wechatpay.RefundClosed:     db.RefundStatusClosed,
	wechatpay.RefundAbnormal:   db.RefundStatusAbnormal,
}

// What staff read about a refund that has not reached the customer.
var (
	errAbnormal = shop.ObstacleError{
		Kind: db.ObstacleCardUnusable,
		Text: "WeChat could not reach the customer's account: resolve it in the merchant console",
	}
	errReturned = shop.ObstacleError{
		Kind: db.ObstacleReturnedToShop,
		Text: "WeChat has put the money back into the merchant's account: pay the customer another way",
	}
	errClosed = shop.ObstacleError{
		Kind: db.ObstacleClosedByWechat,
		Text: "WeChat closed it; what is still owed is sent again under a new number",
	}
)

// verdict returns the status that some news stands for, and what holds the refund up, if anything does.
func verdict(news wechatpay.Refund) (to db.RefundStatus, holdUp error) {
	switch to = verdicts[news.Status]; {
	case news.WentToMerchant():
		return db.RefundStatusAbnormal, errReturned
	case to == db.RefundStatusAbnormal:
		return to, errAbnormal
	case to == db.RefundStatusClosed:
		return to, errClosed
	default:
		return to, nil
	}
}

// Record takes in WeChat's word on a refund, whoever made it. It may come any number of times.
// It returns [payment.ErrMismatch], having moved no money, if the news does not fit the shop's own record.
func Record(ctx context.Context, tx *shop.Tx, news wechatpay.Refund) error {
	if _, known := verdicts[news.Status]; !known {
		return fmt.Errorf("%w: unknown status %q", payment.ErrMismatch, news.Status)
	}
	if news.RefundFen <= 0 {
		return fmt.Errorf("%w: an amount of %d fen", payment.ErrMismatch, news.RefundFen)
	}
	p, err := tx.PaymentByNo(ctx, news.OutTradeNo)
	if shop.IfMissing(err, nil) != nil {
		return err
	}
	if err != nil {
		return recordUnmatched(ctx, tx, news)
	}
	r, err := lockPayment(ctx, tx, p.OrderID, p.ID)
	if err != nil {
		return err
	}

	r.Refund, err = tx.RefundByNo(ctx, news.OutRefundNo) // its order's lock keeps it still
	switch {
	case shop.IfMissing(err, nil) != nil:
		return err
	case err != nil:
		return r.bookOutside(ctx, tx, news)
	case r.PaymentID != p.ID:
		return fmt.Errorf("%w: it is no refund of payment %s", payment.ErrMismatch, news.OutTradeNo)
	case isAnother(r.Refund, news):
		if err := payment.RenumberRefund(ctx, tx, r.payment, r.Refund); err != nil {
			return err
		}
		return r.bookOutside(ctx, tx, news)
	default:
		return r.record(ctx, tx, news)
	}
}

// isAnother reports whether the refund that WeChat has under r's number is not
// r as the shop holds it. A restored shop may use the number of a refund that it
// has lost, and a refund may reach WeChat just as an outside one overtakes it.
func isAnother(r db.Refund, news wechatpay.Refund) bool {
	overtaken := r.Status == db.RefundStatusClosed && r.AcceptedAt == nil
	return overtaken || payment.IsUnsent(r) && r.AmountFen != news.RefundFen
}

func (r *locked) record(ctx context.Context, tx *shop.Tx, news wechatpay.Refund) error {
	to, holdUp := verdict(news)
	switch {
	case news.RefundFen != r.AmountFen:
		return fmt.Errorf("%w: an amount of %d fen, not %d", payment.ErrMismatch, news.RefundFen, r.AmountFen)
	case to == db.RefundStatusSucceeded && payment.IsFinished(r.Refund) && r.Status != to:
		return fmt.Errorf("%w: it has succeeded, but the shop holds it as %s", payment.ErrMismatch, r.Status)
	}

	// A notification does not say when the refund was accepted, so its guess gives way to any answer that does.
	r.WechatRefundID = &news.RefundID
	if r.AcceptedAt == nil || !news.CreatedAt.IsZero() {
		r.AcceptedAt = new(cmp.Or(news.CreatedAt, news.SucceededAt, tx.Now))
	}
	switch {
	case payment.IsFinished(r.Refund):
		return payment.SaveRefund(ctx, tx, r.Refund)
	case r.ReturnedAt != nil:
		// That was WeChat's last word: any other news is older.
		return r.move(ctx, tx, db.RefundStatusAbnormal, errReturned)
	case news.WentToMerchant():
		r.ReturnedAt = new(cmp.Or(news.SucceededAt, tx.Now))
	case to == db.RefundStatusSucceeded:
		r.RefundedAt = new(cmp.Or(news.SucceededAt, tx.Now))
	}
	return r.move(ctx, tx, to, holdUp)
}
