package delivery_test

import (
	"maps"
	"testing"
	"time"

	"golang.org/x/text/width"

	"larder/internal/dev/shoptest"
)

func newPickup(shop *shoptest.Shop) *shoptest.Order {
	lines := []object{shop.Product(2580, 10).Times(1)}
	return shop.Customer().Place(object{"lines": lines, "fulfilment": enum("PICKUP")})
}

func redeem(staff *shoptest.Client, code string) shoptest.Response {
	return staff.Mutate("pickupRedeem(code: ?) { order { orderNo status } }", code)
}

func lookUp(staff *shoptest.Client, code string) shoptest.Response {
	return staff.Query("pickup(code: ?) { orderNo status handoverCode }", code)
}

func TestAPickupCodeWorksOnce(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	order, counter := newPickup(shop), shop.Staff("ORDERS")
	if early := codeOf(order); early != "" {
		t.Errorf("an unpaid order has the code %s", early)
	}
	code := codeOf(order.Pay())

	order.Get("handoverCode").Has("handoverCode", nil)
	lookUp(counter, " "+code[:4]+" "+width.Widen.String(code[4:])).
		Has("orderNo", order.No, "status", "PAID", "handoverCode", nil)
	redeem(counter, code).Refused("WRONG_STATE")
	order.Pack()

	tills := []*shoptest.Client{counter, shop.Owner}
	got := shoptest.Concurrently(6, func(i int) shoptest.Response { return redeem(tills[i%2], code) })
	if want := map[string]int{"": 1, "WRONG_STATE": 5}; !maps.Equal(got, want) {
		t.Errorf("six at once: %v, want %v", got, want)
	}
	lookUp(counter, code).Has("status", "DELIVERED")
	if late := codeOf(order); late != "" {
		t.Errorf("the spent code %s is still shown", late)
	}
	const withoutCode = `SELECT count(*) FROM audit_logs
		WHERE action = 'pickupRedeem' AND strpos(concat(before, after, reason), $1) = 0`
	if n := shop.Count(withoutCode, code); n != 1 {
		t.Errorf("%d audit rows without the code, want 1", n)
	}
}

func TestACodeEndsWithItsOrder(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	cancelled, collected := newPickup(shop).Pay(), newPickup(shop).Pay().Pack()
	codes := []string{codeOf(cancelled), codeOf(collected)}

	cancelled.Cancel()
	shop.Owner.Mutate("orderHandOver(orderNo: ?)", collected.No).OK()

	for _, code := range codes {
		redeem(shop.Owner, code).Refused("WRONG_STATE", "code")
	}
}

func TestGuessingIsBounded(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	order, counter := newPickup(shop).Pay().Pack(), shop.Staff("ORDERS")
	code := codeOf(order)

	for _, typo := range []string{"", "1234567", "123456789", "1234a678"} {
		redeem(counter, typo).Refused("NOT_FOUND", "code")
	}
	for range 3 {
		lookUp(counter, wrong(code)).Has("@this", nil)
		lookUp(counter, code).Has("orderNo", order.No)
	}
	tills := []*shoptest.Client{counter, counter.On(shop.AddServer())}
	got := shoptest.Concurrently(20, func(i int) shoptest.Response { return redeem(tills[i%2], wrong(code)) })
	if want := map[string]int{"NOT_FOUND": 7, "LIMIT_REACHED": 13}; !maps.Equal(got, want) {
		t.Errorf("twenty more guesses on two servers: %v, want %v", got, want)
	}

	shop.Advance(15*time.Minute - time.Second)
	lookUp(counter, code).Refused("LIMIT_REACHED")
	lookUp(shop.Owner, code).Has("orderNo", order.No)
	shop.Advance(time.Second)
	redeem(counter, code).Has("order.status", "DELIVERED")
}
