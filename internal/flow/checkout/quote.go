package checkout

import (
	"cmp"
	"context"
	"slices"

	"larder/db"
	"larder/internal/platform/rows"
	"larder/internal/shop"
	"larder/internal/shop/coupon"
)

// A Quote is what the customer sees before confirming an order: its price, its problems and their coupons.
type Quote struct {
	*Draft
	// Key is a fresh idempotency key for placing the order.
	Key string
	// Coupons are the customer's: the usable ones first, and the best of them first.
	Coupons []Option
}

// An Option is what one of the customer's coupons would do for the basket.
type Option struct {
	Coupon    db.UserCoupon
	SavingFen int64
	// Problem is why it cannot be used; nil if it can.
	Problem *shop.Refusal
}

// Quote prices a basket exactly as [Service.Place] would at this moment.
func (s *Service) Quote(ctx context.Context, by shop.Actor, b Basket) (Quote, error) {
	q := Quote{Key: shop.NewID().String(), Draft: &Draft{}}
	q.Refusals = b.checkLines()
	if len(q.Refusals) > 0 {
		return q, nil
	}
	err := s.env.Snapshot(ctx, func(tx *shop.Tx) error {
		st, err := s.readState(ctx, tx, by.ID, b)
		if err != nil {
			return err
		}
		q.Draft = st.draft(by.ID, b)
		q.Coupons = st.couponOptions(q.Draft)
		return nil
	})
	return q, err
}

// couponOptions tries each of the customer's coupons on a draft.
func (st *shopState) couponOptions(d *Draft) []Option {
	options := rows.Map(st.coupons, func(k *coupon.Coupon) Option {
		saving, problem := k.Apply(d.goods, d.Order.DeliveryFeeFen+d.Order.FeeWaivedFen, st.now)
		return Option{k.UserCoupon, saving.Fen(), problem}
	})
	worth := func(o Option) int64 {
		if o.Problem != nil {
			return -1
		}
		return o.SavingFen
	}
	slices.SortStableFunc(options, func(a, b Option) int {
		return cmp.Or(cmp.Compare(worth(b), worth(a)), a.Coupon.ExpiresAt.Compare(b.Coupon.ExpiresAt))
	})
	return options
}
