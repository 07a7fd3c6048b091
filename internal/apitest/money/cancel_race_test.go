package money_test

import (
	"sync"
	"testing"

	"larder/internal/dev/shoptest"
)

func TestACancellationThatRacesThePaymentRefundsItOnce(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly, other := shop.Product(2580, 20), shop.AddServer()
	var orders []*shoptest.Order
	var racing sync.WaitGroup
	for range 12 {
		buyer := shop.Customer()
		order := buyer.OrderWithCoupon(buyer.Coupon(object{"amountOff": 80}), belly.Times(1))
		orders = append(orders, order.PayWithoutNotification(order.StartPayment()))
	}
	for i, notification := range shop.WeChat.TakeHeld() {
		buyer := orders[i].Customer
		racing.Go(func() {
			if err := shop.WeChat.Deliver(t.Context(), notification); err != nil {
				t.Error(err)
			}
		})
		racing.Go(func() { buyer.On(other).Mutate("orderCancel(orderNo: ?)", orders[i].No).Refused("") })
		racing.Go(func() { buyer.Mutate("paymentCheck(orderNo: ?)", orders[i].No).Refused("") })
	}
	racing.Wait()
	shop.WeChat.SetNotificationsHeld(false)
	shop.Work()

	for _, order := range orders {
		order.WantStatus("CANCELLED").WantRefunds("2500 SUCCEEDED")
	}
	shop.WantStock(belly.BatchNo, 20, 0)
	shop.WantMoney(30000, 30000)
}

func TestOfPackingAndCancellingAtOnceOnlyOneTakesEffect(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly, buyer := shop.Product(2580, 20), shop.Customer()
	for range 5 {
		order := buyer.Order(belly.Times(1)).Pay()
		codes := shoptest.Concurrently(2, func(i int) shoptest.Response {
			if i == 0 {
				return shop.Owner.Mutate("orderPack(orderNo: ?)", order.No)
			}
			return buyer.Mutate("orderCancel(orderNo: ?)", order.No)
		})
		if codes[""] != 1 || codes["WRONG_STATE"] != 1 {
			t.Errorf("responses = %v", codes)
		}
	}
}
