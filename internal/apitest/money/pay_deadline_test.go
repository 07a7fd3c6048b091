package money_test

import (
	"strings"
	"sync"
	"testing"
	"time"

	"larder/internal/demo/wechatsim"
	"larder/internal/dev/shoptest"
)

const timeToPay = 30 * time.Minute

// workUpTo has the worker catch up until its first call of endpoint, which hangs while meanwhile runs.
func workUpTo(t *testing.T, shop *shoptest.Shop, endpoint wechatsim.Endpoint, meanwhile func()) {
	t.Helper()
	var working sync.WaitGroup
	defer working.Wait()
	defer shop.WeChat.Hang(endpoint)()
	working.Go(shop.Work)
	shop.Must(shop.WeChat.WaitForCalls(t.Context(), endpoint, 1))
	meanwhile()
}

func TestAtTheDeadlineTheShopAsksThenClosesThenReleases(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly := shop.Product(2580, 10)
	order := shop.Customer().Order(belly.Times(2))
	order.StartPayment()

	shop.Advance(timeToPay)
	order.Customer.Mutate("paymentStart(orderNo: ?)", order.No).Refused("WRONG_STATE")
	workUpTo(t, shop, wechatsim.EndpointClose, func() {
		shop.WantCalls(wechatsim.EndpointQuery, 1)
		shop.WantStock(belly.BatchNo, 10, 2)
	})
	order.Get("status payment { status }").Has("status", "CANCELLED", "payment.status", "CLOSED")
	shop.WantStock(belly.BatchNo, 10, 0)
	if p, _ := shop.WeChat.Payment(order.PaymentNo()); p.State != wechatsim.PaymentClosed {
		t.Errorf("at WeChat it is %s", p.State)
	}
}

func TestAnOrderWithoutAPaymentEndsAtItsDeadlineWithoutACall(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	order := shop.Customer().Order(shop.Product(2580, 10).Times(2))
	shop.AdvanceAndWork(timeToPay - time.Second)
	order.WantStatus("CREATED")
	shop.AdvanceAndWork(time.Second)
	order.WantStatus("CANCELLED")
	shop.WantCalls(wechatsim.EndpointQuery, 0)
	shop.WantCalls(wechatsim.EndpointClose, 0)
}

func TestAnOrderPaidJustInTimeIsPaidHoweverLateTheWorkerIs(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly, buyer := shop.Product(2580, 10), shop.Customer()
	for _, late := range []time.Duration{0, 10 * time.Minute} {
		order := buyer.Order(belly.Times(1))
		sheet := order.StartPayment()
		shop.AdvanceAndWork(timeToPay - 2*time.Second)
		paidAt := shop.Now()
		order.PayWithoutNotification(sheet)

		shop.RestartWorker()
		shop.AdvanceAndWork(2*time.Second + late)
		order.WantRefunds().Get("status paidAt").Has("status", "PAID", "paidAt", paidAt)
	}
	shop.WantStock(belly.BatchNo, 8, 0)
}

func TestAnOrderPaidBetweenAskingAndClosingIsPaid(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	order := shop.Customer().Order(shop.Product(2580, 10).Times(1))
	sheet := order.StartPayment()
	shop.Advance(timeToPay)
	workUpTo(t, shop, wechatsim.EndpointClose, func() { order.PayWithoutNotification(sheet) })
	order.WantStatus("PAID").WantRefunds()
}

func TestInAnOutageStockIsReleasedAfterAGraceAndClosingIsRetried(t *testing.T) {
	t.Parallel()
	for _, broken := range []wechatsim.Endpoint{wechatsim.EndpointQuery, wechatsim.EndpointClose} {
		shop := shoptest.New(t)
		belly := shop.Product(2580, 10)
		order := shop.Customer().Order(belly.Times(2))
		order.StartPayment()

		end := shop.WeChat.Outage(broken)
		shop.AdvanceAndWork(timeToPay)
		shop.AdvanceAndWork(3*time.Minute - time.Second)
		shop.WantStock(belly.BatchNo, 10, 2)
		shop.AdvanceAndWork(time.Minute)
		shop.WantStock(belly.BatchNo, 10, 0)
		stuck := order.Get("status payment { status lastError }").Has("status", "CANCELLED", "payment.status", "PENDING")
		if !strings.Contains(stuck.Text("payment.lastError"), "500") {
			t.Errorf("staff see %s", stuck.Raw)
		}

		end()
		shop.AdvanceAndWork(2 * time.Minute)
		order.Get("payment { status lastError }").Has("payment", object{"status": "CLOSED", "lastError": nil})
	}
}

func TestAPaymentThatAnOutageHidPastTheGraceIsRefunded(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	order := shop.Customer().Order(shop.Product(2580, 10).Times(1))
	order.PayWithoutNotification(order.StartPayment())
	end := shop.WeChat.Outage()
	shop.AdvanceAndWork(timeToPay + 3*time.Minute)
	order.WantStatus("CANCELLED")
	end()
	shop.AdvanceAndWork(time.Minute)
	shop.WantMoney(2580, 2580)
}
