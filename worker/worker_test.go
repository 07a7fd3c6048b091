package worker_test

import (
	"context"
	"sync"
	"testing"
	"time"

	"larder/internal/dev/shoptest"
	"larder/worker"
)

// pay has WeChat notify the shop of a payment, without running the worker.
func pay(t *testing.T, shop *shoptest.Shop, o *shoptest.Order) *shoptest.Order {
	t.Helper()
	_, err := shop.WeChat.Pay(t.Context(), o.StartPayment())
	shop.Must(err)
	shop.Must(shop.WeChat.Wait(t.Context()))
	return o
}

func hasTask(o *shoptest.Order) bool {
	return o.Get("deliveryTask { id }").OK().Get("deliveryTask.id").Exists()
}

func TestNewWorkWakesTheWorkerWithoutATick(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly, buyer := shop.Product(2580, 5), shop.Customer()
	w := worker.New(shop.App)
	w.StopTicking()
	ctx, stop := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { w.Run(ctx) })
	defer running.Wait()
	defer stop()

	// Starting up, and starting to listen, could each explain one round.
	for range 3 {
		order := pay(t, shop, buyer.Order(belly.Times(1)))
		shop.WaitUntil("the order has a task", func() bool { return hasTask(order) })
		buyer.Mutate("orderCancel(orderNo: ?)", order.No).OK()
		shop.WaitUntil("it is refunded", func() bool {
			return order.Get("refunds { status }").Text("refunds.0.status") == "SUCCEEDED"
		})
	}
}

func TestARunningWorkerNoticesADeadline(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	order := shop.Customer().Order(shop.Product(2580, 5).Times(1))
	shop.RunWorker()
	shop.Advance(30 * time.Minute)
	shop.WaitUntil("the order is cancelled", func() bool { return order.Get("status").Text("status") == "CANCELLED" })
}

func TestTwoWorkersRunAScheduledJobOnceEachTime(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	workers := []*worker.Worker{worker.New(shop.App), worker.New(shop.AddServer().App)}
	for _, step := range []struct {
		after time.Duration
		runs  int
	}{{0, 1}, {59 * time.Second, 1}, {time.Second, 2}, {10 * time.Minute, 3}} {
		shop.Advance(step.after)
		var running sync.WaitGroup
		for _, w := range workers {
			running.Go(func() {
				if err := w.Drain(t.Context()); err != nil {
					t.Error(err)
				}
			})
		}
		running.Wait()
		const attempts = "SELECT sum(attempts) FROM outbox_events WHERE type = 'schedule.overdue-orders'"
		if got := shop.Count(attempts); got != step.runs {
			t.Errorf("at %s it has run %d times, want %d", shop.Now(), got, step.runs)
		}
	}
}
