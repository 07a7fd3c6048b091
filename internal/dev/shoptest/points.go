package shoptest

import "larder/internal/platform/rows"

// GivePoints has the owner adjust the customer's points.
func (c *Customer) GivePoints(points int) *Customer {
	c.shop.t.Helper()
	c.TryAdjustPoints(points).OK()
	return c
}

// TryAdjustPoints has the owner call pointsAdjust with a new key. Fields override those of its input.
func (c *Customer) TryAdjustPoints(delta int, fields ...Object) Response {
	c.shop.t.Helper()
	input := Object{"customerId": c.ID, "delta": delta, "reason": "活动", "idempotencyKey": c.shop.Unique("key")}
	return c.shop.Owner.Mutate("pointsAdjust(input: ?)", input.With(fields...))
}

// WantPoints requires the customer's balances.
func (c *Customer) WantPoints(available, frozen, consumed int) {
	c.shop.t.Helper()
	want := Object{"available": available, "frozen": frozen, "consumed": consumed}
	c.Query("me { points { available frozen consumed } }").Has("points", want)
}

// Complete has the customer confirm receipt.
func (o *Order) Complete() *Order {
	o.shop.t.Helper()
	o.Customer.Mutate("orderComplete(orderNo: ?)", o.No).OK()
	return o
}

// Level adds a member level, and returns its id.
func (s *Shop) Level(name string, minSpendFen, pointsPercent int) string {
	s.t.Helper()
	input := Object{"name": name, "minSpend": minSpendFen, "pointsPercent": pointsPercent}
	return s.Owner.Mutate("memberLevelCreate(input: ?) { level { id } }", input).OK().Text("level.id")
}

// Reward offers ten units at 100 points, and returns its id. Terms override those of rewardCreate.
func (s *Shop) Reward(terms Object) string {
	s.t.Helper()
	input := Object{"points": 100, "quantity": 10}.With(terms)
	return s.Owner.Mutate("rewardCreate(input: ?) { reward { id } }", input).OK().Text("reward.id")
}

// A Redemption has been made. Its order is nil for coupons.
type Redemption struct {
	ID    string
	Order *Order

	shop *Shop
}

// TryRedeem calls rewardRedeem with a new key, for delivery to the customer's address.
// Fields override those of its input.
func (c *Customer) TryRedeem(rewardID string, quantity int, fields ...Object) Response {
	c.shop.t.Helper()
	input := Object{
		"rewardId":       rewardID,
		"quantity":       quantity,
		"addressId":      c.AddressID,
		"idempotencyKey": c.shop.Unique("key"),
	}
	return c.Mutate("rewardRedeem(input: ?) { redemption { id status orderNo } }", input.With(fields...))
}

// Redeem makes a redemption.
func (c *Customer) Redeem(rewardID string, quantity int, fields ...Object) *Redemption {
	c.shop.t.Helper()
	made := c.TryRedeem(rewardID, quantity, fields...).OK()
	r := &Redemption{ID: made.Text("redemption.id"), shop: c.shop}
	if no := made.Text("redemption.orderNo"); no != "" {
		r.Order = &Order{No: no, Customer: c, shop: c.shop}
		r.Order.LineIDs = rows.Map(r.Order.Get("lines { id }").OK().Get("lines.#.id").Array(), resultText)
	}
	return r
}

// Want requires the redemption's own status, and those of its points and its stock.
func (r *Redemption) Want(status, points, stock string) *Redemption {
	r.shop.t.Helper()
	r.shop.Owner.Query("redemption(id: ?) { status pointsStatus stockStatus }", r.ID).
		Has("status", status, "pointsStatus", points, "stockStatus", stock)
	return r
}
