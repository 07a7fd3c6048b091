package checkout_test

import (
	"testing"

	"larder/internal/dev/shoptest"
)

func TestANewPriceStopsAnOrderThatSawTheOldOneAndLeavesEarlierOrdersAlone(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly, buyer := shop.Product(2580, 10), shop.Customer()
	earlier := buyer.Order(belly.Times(2))
	shop.Owner.Mutate("productUpdate(id: ?, input: {price: 2980})", belly.ID).OK()

	buyer.TryPlace(buyer.Basket(belly.Times(2)), object{"expectedTotal": 5160}).Refused("PRICE_CHANGED")
	shop.WantStock(belly.BatchNo, 10, 2)
	shop.ApproveAfterSale(earlier.Pay().OpenAfterSale()).Has("afterSale.amount", 5160)
	shop.Work()
	shop.WantMoney(5160, 5160)
}
