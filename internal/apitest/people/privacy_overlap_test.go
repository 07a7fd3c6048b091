package people_test

import (
	"sync"
	"testing"

	"larder/internal/dev/shoptest"
)

// overlap holds up the closing of an account just before it ends, starts the
// request while the customer's session still lives, and lets the closing go on once both wait.
func overlap(
	t *testing.T, shop *shoptest.Shop, c *shoptest.Customer, request func() shoptest.Response,
) (response shoptest.Response) {
	t.Helper()
	blocker, err := shop.App.Pool.Begin(t.Context())
	shop.Must(err)
	defer func() { _ = blocker.Rollback(t.Context()) }() // it is over already, unless the test has failed
	_, err = blocker.Exec(t.Context(), "SELECT FROM user_addresses WHERE id = $1 FOR KEY SHARE", c.AddressID)
	shop.Must(err)
	waiting := func(n int) func() bool {
		return func() bool {
			return shop.Count(`SELECT count(*) FROM pg_stat_activity
				WHERE datname = current_database() AND wait_event_type = 'Lock'`) >= n
		}
	}

	var running sync.WaitGroup
	running.Go(func() { c.Mutate("accountClose").Refused("") })
	shop.WaitUntil("the closing waits", waiting(1))
	running.Go(func() { response = request() })
	shop.WaitUntil("the request waits", waiting(2))
	shop.Must(blocker.Rollback(t.Context()))
	running.Wait()
	return response
}

func TestARequestThatOverlapsTheClosingLeavesNothing(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly, rider := shop.Product(2580, 100), shop.Rider()
	template, reward := shop.CouponTemplate(object{"amountOff": 100}), shop.Reward(object{"productId": belly.ID})
	finished := func(c *shoptest.Customer) *shoptest.Order {
		return c.Order(belly.Times(1)).Pay().Pack().Deliver(rider).Complete()
	}
	type request = func() shoptest.Response
	later := func(by *shoptest.Client, field string, args ...any) request {
		return func() shoptest.Response { return by.Mutate(field, args...) }
	}

	for name, prepare := range map[string]func(c *shoptest.Customer) request{
		"address": func(c *shoptest.Customer) request {
			input := object{"contact": privateText, "phone": shoptest.Phone, "detail": privateText}
			return later(c.Client, "addressCreate(input: ?)", input)
		},
		"nickname": func(c *shoptest.Customer) request {
			return later(c.Client, "profileUpdate(nickname: ?)", privateText)
		},
		"phone":  func(c *shoptest.Customer) request { return later(c.Client, `phoneBind(code: "13900139000")`) },
		"cart":   func(c *shoptest.Customer) request { return later(c.Client, "cartAdd(productId: ?)", belly.ID) },
		"coupon": func(c *shoptest.Customer) request { return later(c.Client, "couponClaim(templateId: ?)", template) },
		"form":   func(c *shoptest.Customer) request { return later(c.Client, "uploadStart(purpose: REVIEW)") },
		"avatar": func(c *shoptest.Customer) request {
			return later(c.Client, "avatarSet(imageId: ?)", c.Upload("AVATAR"))
		},
		"upload": func(c *shoptest.Customer) request {
			form := c.Form("REVIEW")
			form.Post(shop.Picture())
			return form.Confirm
		},
		"order": func(c *shoptest.Customer) request {
			basket := object{"lines": []object{belly.Times(1)}, "fulfilment": enum("PICKUP")}
			return func() shoptest.Response { return c.TryPlace(basket, object{"remark": privateText}) }
		},
		"redemption": func(c *shoptest.Customer) request {
			c.GivePoints(100)
			return func() shoptest.Response { return c.TryRedeem(reward, 1) }
		},
		"review": func(c *shoptest.Customer) request {
			o := finished(c)
			input := object{"orderNo": o.No, "lineId": o.LineIDs[0], "rating": 4, "text": privateText}
			return later(c.Client, "reviewCreate(input: ?)", input)
		},
		"after-sale": func(c *shoptest.Customer) request {
			o := finished(c)
			return func() shoptest.Response { return o.TryAfterSale(object{"reason": privateText}) }
		},
		"coupon from staff": func(c *shoptest.Customer) request {
			input := object{"templateId": template, "customerId": c.ID, "reason": privateText, "idempotencyKey": "key"}
			return later(shop.Owner, "couponGrant(input: ?)", input)
		},
		"points from staff": func(c *shoptest.Customer) request {
			return func() shoptest.Response { return c.TryAdjustPoints(5, object{"reason": privateText}) }
		},
	} {
		c := shop.Customer()
		request := prepare(c)
		if response := overlap(t, shop, c, request); response.Code() != "WRONG_STATE" {
			t.Errorf("%s: got %s, want it refused", name, response.Body)
		}
	}

	left := shop.Count(`
		SELECT (SELECT count(*) FROM user_addresses)
		     + (SELECT count(*) FROM cart_items)
		     + (SELECT count(*) FROM user_coupons)
		     + (SELECT count(*) FROM assets)
		     + (SELECT count(*) FROM asset_uploads)
		     + (SELECT count(*) FROM redemptions)
		     + (SELECT count(*) FROM orders WHERE status <> 'completed')
		     + (SELECT count(*) FROM users WHERE phone_sealed IS NOT NULL)`)
	left += rowsWith(shop, privateText)
	if left != 0 {
		t.Errorf("%d things are left on closed accounts", left)
	}
}

func TestASignInThatOverlapsTheClosingMakesANewAccount(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	c := shop.Customer()
	response := overlap(t, shop, c, func() shoptest.Response {
		return shop.Anyone.Mutate("customerLogin(code: ?) { session { accessToken } }", c.Code)
	})
	if id := shop.WithToken(response.OK().Text("session.accessToken")).Query("me { id }").OK().Text("id"); id == c.ID {
		t.Error("the closed account was entered")
	}
}

func TestTwoClosingsAtOnceBothSucceed(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	c := shop.Customer()
	overlap(t, shop, c, func() shoptest.Response { return c.Mutate("accountClose") }).OK()
}
