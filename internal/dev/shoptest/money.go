package shoptest

import (
	"slices"

	"larder/internal/demo/wechatsim"
)

// WantMoney requires what WeChat has taken from customers in all, and what it has given back.
func (s *Shop) WantMoney(receivedFen, refundedFen int64) {
	s.t.Helper()
	received, refunded := s.WeChat.ReceivedFen(), s.WeChat.RefundedFen()
	if received != receivedFen || refunded != refundedFen {
		s.t.Errorf("WeChat received %d and refunded %d, want %d and %d", received, refunded, receivedFen, refundedFen)
	}
}

// WantCalls requires how many requests have reached one of WeChat's endpoints.
func (s *Shop) WantCalls(endpoint wechatsim.Endpoint, want int) {
	s.t.Helper()
	if got := s.WeChat.Calls(endpoint); got != want {
		s.t.Errorf("%d calls of %s, want %d", got, endpoint, want)
	}
}

// OrderWithCoupon is [Customer.Order] with one of the customer's coupons.
func (c *Customer) OrderWithCoupon(couponID string, lines ...Object) *Order {
	c.shop.t.Helper()
	return c.Place(c.Basket(lines...).With(Object{"couponId": couponID}))
}

// PayWithoutNotification has the customer pay, even too late, while WeChat holds back this and all later notifications.
func (o *Order) PayWithoutNotification(sheet string) *Order {
	o.shop.t.Helper()
	o.shop.WeChat.SetNotificationsHeld(true)
	_, err := o.shop.WeChat.PayAnyway(o.shop.t.Context(), sheet)
	o.shop.Must(err)
	return o
}

// TryRefund has a clerk call orderRefund with a new key. Fields override those of its input.
func (o *Order) TryRefund(clerk *Client, fen int, fields ...Object) Response {
	o.shop.t.Helper()
	input := Object{"orderNo": o.No, "amount": fen, "reason": "补偿", "idempotencyKey": o.shop.Unique("key")}
	return clerk.Mutate("orderRefund(input: ?) { refund { id refundNo } }", input.With(fields...))
}

// WantRefunds requires the order's refunds, oldest first, each written like "523 SUCCEEDED".
func (o *Order) WantRefunds(want ...string) *Order {
	o.shop.t.Helper()
	var got []string
	for _, r := range o.Get("refunds { amount status }").OK().Get("refunds").Array() {
		got = append(got, r.Get("amount").String()+" "+r.Get("status").String())
	}
	if !slices.Equal(got, want) {
		o.shop.t.Errorf("refunds = %q, want %q", got, want)
	}
	return o
}
