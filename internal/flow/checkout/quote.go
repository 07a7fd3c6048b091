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
func (s *Service) Quote(ctx context.Context, by shop.Actor, basket Basket) (Quote, error) {
	quote := Quote{Key: shop.NewID().String(), Draft: &Draft{}}
	quote.Refusals = basket.checkLines()
	if len(quote.Refusals) > 0 {
		return quote, nil
	}
	err := s.env.Snapshot(ctx, func(tx *shop.Tx) error {
		state, err := s.readState(ctx, tx, by.ID, basket)
		if err != nil {
			return err
		}
		quote.Draft = state.draft(by.ID, basket)
		quote.Coupons = state.couponOptions(quote.Draft)
		return nil
	})
	return quote, err
}

// couponOptions tries each of the customer's coupons on a draft.
func (st *shopState) couponOptions(draft *Draft) []Option {
	fullFeeFen := draft.Order.DeliveryFeeFen + draft.Order.FeeWaivedFen
	options := rows.Map(st.coupons, func(c *coupon.Coupon) Option {
		saving, problem := c.Apply(draft.goods, fullFeeFen, st.now)
		return Option{Coupon: c.UserCoupon, SavingFen: saving.Fen(), Problem: problem}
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
