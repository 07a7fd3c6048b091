package checkout_test

import (
	"testing"

	"larder/internal/dev/shoptest"
)

func TestDatesChangeUntilACouponIsIssued(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	now, buyer := shop.Now(), shop.Customer()
	id := shop.CouponTemplate(object{"amountOff": 500, "startsAt": now.AddDate(0, 0, 1)})
	update := func(input object) shoptest.Response {
		return shop.Owner.Mutate("couponTemplateUpdate(id: ?, input: ?)", id, input)
	}
	dates := object{"startsAt": now, "endsAt": now.AddDate(0, 0, 2)}

	update(object{"endsAt": now}).Refused("INVALID")
	update(dates).OK()
	claim(buyer, id).Has("coupon.expiresAt", dates["endsAt"])

	update(object{"endsAt": now.AddDate(0, 0, 3)}).Refused("WRONG_STATE")
	update(object{"startsAt": now.AddDate(0, 0, 1)}).Refused("WRONG_STATE")
	update(dates.With(object{"name": "The same dates"})).OK()
}

func TestAnEndedCouponMakesNoReward(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	id := shop.CouponTemplate(object{"amountOff": 500, "startsAt": shop.Now().AddDate(0, 0, -1), "endsAt": shop.Now()})

	shop.Owner.Mutate("rewardCreate(input: {couponTemplateId: ?, points: 100, quantity: 5})", id).
		Refused("COUPON_UNUSABLE")
}
