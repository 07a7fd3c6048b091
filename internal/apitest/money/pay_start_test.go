package money_test

import (
	"strings"
	"testing"
	"time"

	"larder/internal/demo/wechatsim"
	"larder/internal/dev/shoptest"
)

func TestALostPrepayResponseIsAskedForAgainUnderTheSameNumber(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly, buyer := shop.Product(2580, 10, object{"name": strings.Repeat("肉", 50)}), shop.Customer()
	retried, abandoned := buyer.Order(belly.Times(1)), buyer.Order(belly.Times(1))
	end := shop.WeChat.DropResponses(wechatsim.EndpointPrepay)
	for _, order := range []*shoptest.Order{retried, abandoned} {
		buyer.Mutate("paymentStart(orderNo: ?)", order.No).Refused("UNAVAILABLE")
	}
	end()

	number := retried.PaymentNo()
	shop.Advance(time.Minute)
	retried.Pay().Get("payment { paymentNo status }").Has("payment", object{"paymentNo": number, "status": "PAID"})
	buyer.Mutate("paymentStart(orderNo: ?)", retried.No).Refused("WRONG_STATE")
	shop.AdvanceAndWork(timeToPay)
	if p, _ := shop.WeChat.Payment(abandoned.PaymentNo()); p.State != wechatsim.PaymentClosed {
		t.Errorf("the abandoned payment is %s at WeChat", p.State)
	}
	shop.WantMoney(2580, 0)
}

func TestManyTapsOnPayOpenOnePayment(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	order := shop.Customer().Order(shop.Product(2580, 10).Times(1))
	codes := shoptest.Concurrently(6, func(int) shoptest.Response {
		return order.Customer.Mutate("paymentStart(orderNo: ?)", order.No)
	})
	if open := shop.WeChat.OpenPayments(); codes[""] != 6 || len(open) != 1 {
		t.Errorf("responses %v, open payments %v", codes, open)
	}
}

func TestAnOrderCancelledDuringItsPrepayGetsNoPaymentSheet(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	order := shop.Customer().Order(shop.Product(2580, 10).Times(1))
	end := shop.WeChat.Hang(wechatsim.EndpointPrepay)
	response := make(chan shoptest.Response, 1)
	go func() {
		response <- order.Customer.Mutate("paymentStart(orderNo: ?) { request { package } }", order.No)
	}()
	shop.Must(shop.WeChat.WaitForCalls(t.Context(), wechatsim.EndpointPrepay, 1))
	order.Cancel()
	end()
	if sheet := (<-response).Refused("WRONG_STATE").Text("request.package"); sheet != "" {
		t.Errorf("the customer was given %s", sheet)
	}
}

func TestATotalOfNothingIsPaidAndCancelledWithoutWeChat(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly, buyer := shop.Product(2580, 10), shop.Customer()
	order := buyer.OrderWithCoupon(buyer.Coupon(object{"amountOff": 3000}), belly.Times(1))
	order.Get("status total coupon { status } payment { status transactionId }").
		Has("status", "PAID", "total", 0, "coupon.status", "USED",
			"payment", object{"status": "PAID", "transactionId": nil})
	shop.WantStock(belly.BatchNo, 9, 0)
	buyer.Mutate("paymentStart(orderNo: ?)", order.No).Refused("WRONG_STATE")
	shop.AdvanceAndWork(time.Hour)

	order.Cancel().WantRefunds().Get("coupon { status }").Has("coupon.status", "UNUSED")
	shop.WantStock(belly.BatchNo, 10, 0)
	for _, endpoint := range []wechatsim.Endpoint{
		wechatsim.EndpointPrepay, wechatsim.EndpointQuery, wechatsim.EndpointClose, wechatsim.EndpointRefund,
	} {
		shop.WantCalls(endpoint, 0)
	}
}
