package people_test

import (
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"larder/internal/dev/shoptest"
)

// signUpAgain closes an account, and signs up again with the same WeChat identity.
func signUpAgain(shop *shoptest.Shop, c *shoptest.Customer) *shoptest.Customer {
	shop.Work()
	c.Mutate("accountClose").OK()
	return shop.CustomerWithCode(c.Code)
}

func TestSigningUpAgainResetsNoLimit(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	rider := shop.Rider()
	sale := shop.FlashSale(shop.Product(2580, 20), 990, 20, object{"perCustomer": 3})
	claimable := shop.CouponTemplate(object{"amountOff": 500, "perCustomer": 2, "distribution": enum("CLAIM")})
	reward := shop.Reward(object{"couponTemplateId": shop.CouponTemplate(object{"amountOff": 100}), "perCustomer": 2})
	useOneOfEach := func(c *shoptest.Customer) {
		c.Order(sale.Times(1)).Pay().Pack().Deliver(rider).Complete()
		c.Mutate("couponClaim(templateId: ?)", claimable).OK()
		c.GivePoints(100).Redeem(reward, 1)
	}

	first := shop.Customer()
	first.Order(sale.Times(2)).Cancel() // what was given back does not count
	useOneOfEach(first)
	second := signUpAgain(shop, first)
	useOneOfEach(second)
	third := signUpAgain(shop, second)

	third.Mutate("couponClaim(templateId: ?)", claimable).Refused("LIMIT_REACHED")
	third.GivePoints(100).TryRedeem(reward, 1).Refused("LIMIT_REACHED")
	third.TryPlace(third.Basket(sale.Times(2))).Refused("LIMIT_REACHED")
	third.Order(sale.Times(1))
	data := third.Query("myData").OK().String()
	if used := gjson.Get(data, `usedByClosedAccounts.#(offerId=="`+sale.ID+`").units`).Int(); used != 2 {
		t.Errorf("their data says that they had %d units of the sale, want 2", used)
	}
	if n := shop.Count("SELECT count(*) FROM used_limits WHERE user_id IN ($1, $2)", first.ID, second.ID); n != 0 {
		t.Errorf("%d rows lead to a closed account", n)
	}
	useOneOfEach(shop.Customer())
}

func TestSigningUpAgainBringsNoMoreSignUpCoupons(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	shop.CouponTemplate(object{"amountOff": 500, "perCustomer": 5, "distribution": enum("SIGN_UP")})
	const coupons = "me { coupons { totalCount } }"

	c := shop.Customer()
	c.Query(coupons).Has("coupons.totalCount", 1)
	signUpAgain(shop, c).Query(coupons).Has("coupons.totalCount", 0)
	shop.Customer().Query(coupons).Has("coupons.totalCount", 1)
}

func TestSigningUpAgainResetsNoPurchaseLimitThatDay(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly, rider := shop.Product(2580, 20, object{"purchaseLimit": 3}), shop.Rider()
	c := shop.Customer()
	for range 2 {
		c.Order(belly.Times(1)).Pay().Pack().Deliver(rider).Complete()
		c = signUpAgain(shop, c)
	}
	c.TryPlace(c.Basket(belly.Times(2))).Refused("LIMIT_REACHED")

	shop.AdvanceAndWork(24 * time.Hour)
	c.Order(belly.Times(3))
	if n := shop.Count("SELECT count(*) FROM used_limits"); n != 0 {
		t.Errorf("%d of yesterday's purchases are still kept", n)
	}
}
