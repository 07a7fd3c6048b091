package delivery_test

import (
	"slices"
	"testing"
	"time"

	"larder/internal/dev/shoptest"
)

func wantShippingDue(shop *shoptest.Shop, orders ...*shoptest.Order) {
	numbers := []string{}
	for _, o := range orders {
		numbers = append(numbers, o.No)
	}
	shop.Owner.Query("orders(filter: {shippingDue: true}) { totalCount nodes { orderNo } }").
		Has("nodes.#.orderNo", numbers, "totalCount", len(numbers))
}

func TestOrdersNearWeChatsDeadlineAreListed(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly, buyer := shop.Product(2580, 9), shop.Customer()
	inSlot := func(ahead time.Duration) *shoptest.Order {
		return buyer.Place(buyer.Basket(belly.Times(1)).With(object{"slotId": shop.Slot(shop.Now().Add(ahead), 5)})).Pay()
	}
	uncollected := pickup(buyer, belly.Times(1)).Pay().Pack()
	tomorrow, tooLate := inSlot(30*time.Hour), inSlot(72*time.Hour)
	handOver(shop, pickup(buyer, belly.Times(1)).Pay().Pack())
	pickup(buyer, belly.Times(1)).Pay().Cancel()
	uncollected.Get("shipBy").Has("shipBy", shop.Now().Add(48*time.Hour))

	shop.AdvanceAndWork(24*time.Hour - time.Second)
	wantShippingDue(shop)
	shop.AdvanceAndWork(time.Second)
	wantShippingDue(shop, tooLate, uncollected)

	shop.AdvanceAndWork(25 * time.Hour)
	wantShippingDue(shop, tooLate, tomorrow, uncollected)
	frozen := slices.Sorted(slices.Values([]string{tooLate.PaymentNo(), tomorrow.PaymentNo(), uncollected.PaymentNo()}))
	if got := shop.WeChat.OverdueShipments(); !slices.Equal(got, frozen) {
		t.Errorf("WeChat holds %v, want %v", got, frozen)
	}
	if got := shop.Metrics()["larder_orders_shipping_due"]; got != 3 {
		t.Errorf("the gauge says %v, want 3", got)
	}

	handOver(shop, uncollected).Get("shipBy").Has("shipBy", nil)
	wantShippingDue(shop, tooLate, tomorrow)
}

func TestAShopWithoutShippingManagementHasNoDeadline(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t, shoptest.Settings{"LARDER_WECHAT_SHIPPING": "false"})
	order := pickup(shop.Customer(), shop.Product(2580, 9).Times(1)).Pay()
	shop.AdvanceAndWork(49 * time.Hour)
	order.Get("shipBy").Has("shipBy", nil)
	wantShippingDue(shop)
}
