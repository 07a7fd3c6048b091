package money_test

import (
	"errors"
	"testing"
	"time"

	"larder/internal/demo/wechatsim"
	"larder/internal/dev/shoptest"
)

func TestCancellingAnUnpaidOrderClosesItsPayment(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly := shop.Product(2580, 10)
	order := shop.Customer().Order(belly.Times(2))
	sheet := order.StartPayment()
	order.Cancel().Cancel().WantRefunds()
	shop.WantStock(belly.BatchNo, 10, 0)
	if _, err := shop.WeChat.Pay(t.Context(), sheet); !errors.Is(err, wechatsim.ErrClosed) {
		t.Errorf("paying gave %v", err)
	}
}

func TestCancellingBeforePackingGivesEverythingBack(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	shop.SetDeliveryFee(500)
	shop.Slot(shop.Now().Add(3*time.Hour), 1)
	belly, buyer := shop.Product(2580, 10), shop.Customer()
	order := buyer.OrderWithCoupon(buyer.Coupon(object{"amountOff": 1000}), belly.Times(2)).Pay()
	order.TryRefund(shop.Owner, 60).OK()
	order.OpenAfterSale(order.Units(0, 1))
	order.TryAfterSale(object{"type": enum("COMPLAINT")}).OK()

	order.Cancel().Cancel().WantRefunds("60 SUCCEEDED", "4600 SUCCEEDED")
	order.Get("coupon { status } deliveryTask { status } afterSales { status }").
		Has("coupon.status", "UNUSED", "deliveryTask.status", "CANCELLED",
			"afterSales.#.status", []string{"WITHDRAWN", "APPLIED"})
	shop.Anyone.Query("deliverySlots { remaining }").Has("0.remaining", 1)
	shop.WantStock(belly.BatchNo, 10, 0)
	shop.WantMoney(4660, 4660)
}

func TestOnlyStaffCancelAPackedOrderAndItsGoodsAreWrittenOffUnlessRestocked(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	buyer := shop.Customer()
	for restock, left := range map[bool]int{false: 8, true: 10} {
		belly := shop.Product(2580, 10)
		order := buyer.Order(belly.Times(2)).Pay().Pack()
		buyer.Mutate("orderCancel(orderNo: ?, restock: ?)", order.No, restock).Refused("WRONG_STATE")
		shop.Owner.Mutate("orderCancel(orderNo: ?, restock: ?)", order.No, restock).OK()
		shop.Work()
		order.WantRefunds("5160 SUCCEEDED")
		shop.WantStock(belly.BatchNo, left, 0)
	}

	delivered := buyer.Order(shop.Product(2580, 10).Times(1)).Pay().Pack().Deliver(shop.Rider())
	shop.Owner.Mutate("orderCancel(orderNo: ?)", delivered.No).Refused("WRONG_STATE")
}

func TestGoodsThatStaffDeclinedToRestockStayOffSaleWhenTheRestGoesBack(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	buyer := shop.Customer()
	for _, undo := range []func(*shoptest.Order) shoptest.Response{
		func(o *shoptest.Order) shoptest.Response {
			return shop.ApproveAfterSale(o.OpenAfterSale(), object{"restock": true})
		},
		func(o *shoptest.Order) shoptest.Response {
			return shop.Owner.Mutate("orderCancel(orderNo: ?, restock: true)", o.No)
		},
	} {
		spoiled, sound := shop.Product(2580, 10), shop.Product(4000, 10)
		order := buyer.Order(spoiled.Times(2), sound.Times(1)).Pay().Pack()
		shop.ApproveAfterSale(order.OpenAfterSale(order.Units(0, 2))).Has("afterSale.restocked", false)
		undo(order).OK()
		order.WantStatus("CANCELLED")
		shop.WantStock(spoiled.BatchNo, 8, 0)
		shop.WantStock(sound.BatchNo, 10, 0)
	}
}
