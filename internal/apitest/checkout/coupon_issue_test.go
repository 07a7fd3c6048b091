package checkout_test

import (
	"testing"
	"time"

	"larder/internal/dev/shoptest"
)

func claim(c *shoptest.Customer, templateID string) shoptest.Response {
	return c.Mutate("couponClaim(templateId: ?) { coupon { id startsAt expiresAt } }", templateID)
}

func TestLimitsHoldUnderABurstOnTwoServers(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	servers := []*shoptest.Server{shop.Server, shop.AddServer()}
	var buyers []*shoptest.Customer
	for i := range 50 {
		buyers = append(buyers, shop.Customer().On(servers[i%2]))
	}
	lastTen := shop.CouponTemplate(object{"amountOff": 500, "quantity": 10})
	codes := shoptest.Concurrently(50, func(i int) shoptest.Response { return claim(buyers[i], lastTen) })
	if codes[""] != 10 || codes["OUT_OF_STOCK"] != 40 {
		t.Errorf("50 customers got %v", codes)
	}
	twoEach := shop.CouponTemplate(object{"amountOff": 500, "perCustomer": 2})
	codes = shoptest.Concurrently(12, func(i int) shoptest.Response { return claim(buyers[0].On(servers[i%2]), twoEach) })
	if codes[""] != 2 || codes["LIMIT_REACHED"] != 10 {
		t.Errorf("one customer got %v", codes)
	}
	shop.Anyone.Query("couponOffers { id remaining }").Has("@this", []object{{"id": twoEach, "remaining": 998}})
	shop.Owner.Mutate("couponTemplateUpdate(id: ?, input: {quantity: 9})", lastTen).Refused("INVALID")
}

func TestAnOfferMustEndAfterItStarts(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	const create = `couponTemplateCreate(input: {
		name: "券", type: FIXED, amountOff: 500, quantity: 1, startsAt: "2026-03-10T09:00:00+08:00", endsAt: ?
	})`
	for _, endsAt := range []string{
		"2026-03-09T09:00:00+08:00",
		"2026-03-10T09:00:00+08:00",
		"2026-03-10T09:00:00.0000001+08:00",
	} {
		shop.Owner.Mutate(create, endsAt).Refused("INVALID", "input.endsAt")
	}
}

func TestACouponLastsBetweenFixedDatesOrForDaysFromItsClaim(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	buyer, opens := shop.Customer(), shop.Now().Add(time.Hour)
	terms := object{"amountOff": 500, "perCustomer": 9, "startsAt": opens, "endsAt": opens.Add(2 * time.Hour)}
	fixed, rolling := shop.CouponTemplate(terms), shop.CouponTemplate(terms.With(object{"validDays": 3}))
	claim(buyer, fixed).Refused("COUPON_UNUSABLE")

	shop.Advance(2 * time.Hour)
	claim(buyer, fixed).Has("coupon.startsAt", opens, "coupon.expiresAt", opens.Add(2*time.Hour))
	claim(buyer, rolling).Has("coupon.startsAt", shop.Now(), "coupon.expiresAt", shop.Now().AddDate(0, 0, 3))
	shop.Owner.Mutate("couponTemplateUpdate(id: ?, input: {stopped: true})", fixed).OK()
	claim(buyer, fixed).Refused("COUPON_UNUSABLE")

	shop.AdvanceAndWork(time.Hour)
	claim(buyer, rolling).Refused("COUPON_UNUSABLE")
	buyer.Query("me { coupons { nodes { status } } }").Has("coupons.nodes.#.status", []string{"UNUSED", "EXPIRED"})
	if n := shop.Count("SELECT count(*) FROM user_coupons WHERE status = 'expired'"); n != 1 {
		t.Errorf("the worker expired %d coupons, want 1", n)
	}
}

func TestStaffGrantACouponOnceForEachKeyAndWithinItsLimits(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	buyer, template := shop.Customer(), shop.CouponTemplate(object{"amountOff": 500, "distribution": enum("GRANT")})
	claim(buyer, template).Refused("NOT_FOUND")
	grant := func(key string) shoptest.Response {
		input := object{"templateId": template, "customerId": buyer.ID, "reason": "致歉", "idempotencyKey": key}
		return shop.Owner.Mutate("couponGrant(input: ?) { coupon { id } }", input)
	}
	id := grant("first").OK().Text("coupon.id")
	grant("first").Has("coupon.id", id)
	grant("second").Refused("LIMIT_REACHED")
	buyer.Query("me { coupons { nodes { id } } }").Has("coupons.nodes.#.id", []string{id})
}

func TestASignUpCouponIsGivenOnceAndWhileTheyLast(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	earlier := shop.Customer()
	terms := object{"amountOff": 500, "quantity": 2, "perCustomer": 2, "distribution": enum("SIGN_UP")}
	template := shop.CouponTemplate(terms)
	first := shop.Customer()
	for _, c := range []*shoptest.Customer{earlier, first} {
		shop.Anyone.Mutate("customerLogin(code: ?)", c.Code).OK()
		claim(c, template).Refused("NOT_FOUND")
	}
	second, third := shop.Customer(), shop.Customer()
	for c, want := range map[*shoptest.Customer]int{earlier: 0, first: 1, second: 1, third: 0} {
		c.Query("me { coupons { totalCount } }").Has("coupons.totalCount", want)
	}
}
