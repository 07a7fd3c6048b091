package checkout_test

import (
	"testing"
	"time"

	"larder/internal/dev/shoptest"
)

func TestACouponIsLockedThenUsedAndComesBackUnlessItHasExpired(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	ribs, buyer := shop.Product(2000, 10), shop.Customer()
	id := buyer.Coupon(object{"amountOff": 500, "endsAt": shop.Now().Add(40 * time.Minute)})
	want := func(status string) {
		t.Helper()
		buyer.Query("me { coupons { nodes { status } } }").Has("coupons.nodes.0.status", status)
	}
	buyer.OrderWithCoupon(id, ribs.Times(1))
	want("LOCKED")
	shop.AdvanceAndWork(30 * time.Minute)
	want("UNUSED")
	buyer.OrderWithCoupon(id, ribs.Times(1)).Cancel()
	paid := buyer.OrderWithCoupon(id, ribs.Times(1)).Pay()
	want("USED")
	paid.Cancel()

	last := buyer.OrderWithCoupon(id, ribs.Times(1))
	shop.AdvanceAndWork(10 * time.Minute)
	want("LOCKED")
	last.Pay().Get("status total").Has("status", "PAID", "total", 1500)
	last.Cancel()
	want("EXPIRED")
	buyer.TryPlace(buyer.Basket(ribs.Times(1)).With(object{"couponId": id})).Refused("COUPON_UNUSABLE")
}

func TestOneCouponOnManyOrdersAtOnceMakesOneOrder(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	servers := []*shoptest.Server{shop.Server, shop.AddServer()}
	ribs, buyer, stranger := shop.Product(2000, 10), shop.Customer(), shop.Customer()
	named := object{"couponId": buyer.Coupon(object{"amountOff": 500})}
	stranger.TryPlace(stranger.Basket(ribs.Times(1)).With(named)).Refused("NOT_FOUND")

	codes := shoptest.Concurrently(8, func(i int) shoptest.Response {
		return buyer.On(servers[i%2]).TryPlace(buyer.Basket(ribs.Times(1)).With(named))
	})
	if codes[""] != 1 || codes["COUPON_UNUSABLE"] != 7 {
		t.Errorf("responses = %v", codes)
	}
	buyer.Query("orders { nodes { total } }").Has("nodes.#.total", []int{1500})
}
