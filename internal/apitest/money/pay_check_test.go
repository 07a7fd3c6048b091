package money_test

import (
	"testing"
	"time"

	"larder/internal/demo/wechatsim"
	"larder/internal/dev/shoptest"
)

func TestAnOpenPaymentIsAskedAboutEachMinuteAtFirst(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	order := shop.Customer().Order(shop.Product(2580, 10).Times(1))
	sheet := order.StartPayment()
	for minute := range 11 {
		shop.AdvanceAndWork(59 * time.Second)
		shop.WantCalls(wechatsim.EndpointQuery, minute)
		shop.AdvanceAndWork(time.Second)
	}
	paidAt := shop.Now()
	order.PayWithoutNotification(sheet)
	shop.AdvanceAndWork(4 * time.Minute)
	shop.WantCalls(wechatsim.EndpointQuery, 11)

	shop.AdvanceAndWork(time.Minute)
	order.Get("status paidAt").Has("status", "PAID", "paidAt", paidAt)
	shop.Must(shop.WeChat.DeliverHeld(t.Context()))
	shop.AdvanceAndWork(time.Hour)
	shop.WantCalls(wechatsim.EndpointQuery, 12)
	order.Get("timeline { kind }").Has("timeline.#.kind", []string{"PLACED", "PAID"})
}

func TestTheCustomerCanHaveAPaymentCheckedAtOnce(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	order := shop.Customer().Order(shop.Product(2580, 10).Times(1))
	check := func(by *shoptest.Customer) shoptest.Response {
		return by.Mutate("paymentCheck(orderNo: ?) { order { status } }", order.No)
	}
	check(order.Customer).Has("order.status", "CREATED")
	shop.WantCalls(wechatsim.EndpointQuery, 0)
	sheet := order.StartPayment()
	check(order.Customer).Has("order.status", "CREATED")

	order.PayWithoutNotification(sheet)
	check(shop.Customer()).Refused("NOT_FOUND")
	end := shop.WeChat.Outage()
	check(order.Customer).Has("order.status", "CREATED")
	end()
	check(order.Customer).Has("order.status", "PAID")
	check(order.Customer).Has("order.status", "PAID")
	shop.WantCalls(wechatsim.EndpointQuery, 3)
}
