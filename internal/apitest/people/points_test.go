package people_test

import (
	"testing"
	"time"

	"larder/internal/dev/shoptest"
)

func TestWholeYuanEarnOnCompletionNetOfRefunds(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly, buyer := shop.Product(2580, 9), shop.Customer()
	o := buyer.Order(belly.Times(3)).Pay().Pack().Deliver(shop.Rider())
	shop.ApproveAfterSale(o.OpenAfterSale(o.Units(0, 1))).OK()
	buyer.WantPoints(0, 0, 0)

	shoptest.Concurrently(4, func(int) shoptest.Response { return buyer.Mutate("orderComplete(orderNo: ?)", o.No) })
	buyer.WantPoints(51, 0, 0)
	o.TryRefund(shop.Owner, 60).OK()
	buyer.WantPoints(51, 0, 0)
	o.TryRefund(shop.Owner, 1).OK()
	shop.AdvanceAndWork(time.Hour)
	buyer.Query("me { spent points { history { totalCount nodes { cause available availableAfter orderNo } } } }").Has(
		"spent", 5099, "points.history.totalCount", 2, "points.history.nodes", []object{
			{"cause": "REFUND", "available": -1, "availableAfter": 50, "orderNo": o.No},
			{"cause": "ORDER", "available": 51, "availableAfter": 51, "orderNo": o.No},
		})
}

func TestARefundTakesBackOnlyWhatTheBalanceAllows(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	buyer := shop.Customer()
	o := buyer.Order(shop.Product(10000, 1).Times(1)).Pay().Pack().Deliver(shop.Rider())
	shop.AdvanceAndWork(30 * 24 * time.Hour) // it completes by itself
	buyer.GivePoints(-90)
	o.TryRefund(shop.Owner, 5000).OK()
	buyer.WantPoints(0, 0, 0)

	buyer.GivePoints(100)
	o.TryRefund(shop.Owner, 1000).OK()
	buyer.WantPoints(90, 0, 0) // the 40 that were forgiven stay so
}

func TestPointsParkedInARedemptionDoNotEscapeARefund(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly, rider := shop.Product(10000, 20), shop.Rider()
	for _, needsApproval := range []bool{true, false} { // frozen, and then consumed
		buyer := shop.Customer()
		reward := shop.Reward(object{"productId": belly.ID, "points": 40, "needsApproval": needsApproval})
		o := buyer.Order(belly.Times(1)).Pay().Pack().Deliver(rider).Complete()
		first, second := buyer.Redeem(reward, 1), buyer.Redeem(reward, 1)
		o.TryRefund(shop.Owner, 7000).OK() // finds 20 of its 70

		later := buyer.GivePoints(40).Redeem(reward, 1)
		later.Order.Cancel()
		buyer.Query("me { points { available } }").Has("points.available", 40) // it never held them
		first.Order.Cancel()
		buyer.Query("me { points { available } }").Has("points.available", 40)
		second.Order.Cancel()
		buyer.WantPoints(70, 0, 0)
	}
}

func TestAReviewEarnsNothingForMoneyThatWentBack(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	buyer := shop.Customer()
	o := buyer.Order(shop.Product(2580, 1).Times(1), shop.Product(300, 9).Times(9)).Pay().Pack().Deliver(shop.Rider())
	shop.ApproveAfterSale(o.OpenAfterSale(o.Units(0, 1), o.Units(1, 8))).OK()
	for line, want := range []int{0, 3} {
		buyer.Mutate("reviewCreate(input: ?)", object{"orderNo": o.No, "lineId": o.LineIDs[line], "rating": 5}).OK()
		buyer.WantPoints(want, 0, 0)
	}
}

func TestALineEarnsForOneReviewAndNoMoreThanItCost(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	buyer := shop.Customer()
	o := buyer.Order(shop.Product(2580, 1).Times(1), shop.Product(250, 1).Times(1)).Pay().Pack().Deliver(shop.Rider())
	review := func(line int) shoptest.Response {
		input := object{"orderNo": o.No, "lineId": o.LineIDs[line], "rating": 1}
		return buyer.Mutate("reviewCreate(input: ?) { review { id } }", input)
	}
	buyer.Mutate("reviewWithdraw(id: ?)", review(0).OK().Text("review.id")).OK()
	review(0).Refused("TAKEN")
	buyer.WantPoints(10, 0, 0)
	review(1).OK()
	buyer.WantPoints(12, 0, 0)
}

func TestAnAdjustmentTakesEffectOnceAndNeverOverdraws(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	buyer, once := shop.Customer(), object{"idempotencyKey": "once"}
	shoptest.Concurrently(4, func(int) shoptest.Response { return buyer.TryAdjustPoints(50, once) })
	buyer.TryAdjustPoints(51, once).Refused("KEY_REUSED")
	buyer.TryAdjustPoints(0).Refused("INVALID", "input.delta")
	buyer.TryAdjustPoints(-51).Refused("NOT_ENOUGH_POINTS", "input.delta")
	codes := shoptest.Concurrently(6, func(int) shoptest.Response { return buyer.TryAdjustPoints(-20) })
	if codes[""] != 2 || codes["NOT_ENOUGH_POINTS"] != 4 {
		t.Errorf("got %v, want two taken and four refused", codes)
	}
	buyer.WantPoints(10, 0, 0)
}

func TestALevelBringsItsRateAndPricesAndGoesWithARefund(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly, buyer, rider := shop.Product(10000, 20), shop.Customer(), shop.Rider()
	silver, gold := shop.Level("silver", 10000, 150), shop.Level("gold", 19000, 200)
	shop.Owner.Mutate("memberLevelCreate(input: ?)", object{"name": "twin", "minSpend": 10000}).Refused("TAKEN")
	setPrice := func(level string, fen any) {
		shop.Owner.Mutate("memberPriceSet(levelId: ?, productId: ?, price: ?)", level, belly.ID, fen).OK()
	}
	wantPrice := func(c *shoptest.Client, fen any) {
		t.Helper()
		c.Query("product(id: ?) { price memberPrice }", belly.ID).Has("price", 10000, "memberPrice", fen)
	}
	wantCharged := func(fen int) {
		t.Helper()
		buyer.Query("checkout(input: ?) { subtotal }", buyer.Basket(belly.Times(1))).Has("subtotal", fen)
	}
	setPrice(silver, 9000)
	setPrice(gold, 9500)
	wantPrice(buyer.Client, nil)
	wantCharged(10000)

	first := buyer.Order(belly.Times(1)).Pay().Pack().Deliver(rider).Complete()
	buyer.Query("me { level { name } nextLevel { name } points { available } }").
		Has("level.name", "silver", "nextLevel.name", "gold", "points.available", 100)
	wantPrice(buyer.Client, 9000)
	wantPrice(shop.Anyone, nil)
	wantPrice(shop.Customer().Client, nil)
	buyer.Mutate("cartAdd(productId: ?) { cart { subtotal } }", belly.ID).Has("cart.subtotal", 9000)

	second := buyer.Order(belly.Times(1)).Pay().Pack().Deliver(rider).Complete()
	second.Get("total customer { level { name } points { available } }").
		Has("total", 9000, "customer.level.name", "gold", "customer.points.available", 235)
	wantPrice(buyer.Client, 9000) // rising never makes it dearer
	wantCharged(9000)
	setPrice(silver, nil)
	shop.Owner.Mutate("productUpdate(id: ?, input: {price: 8000})", belly.ID).OK()
	wantCharged(8000) // nor does a member price that the ordinary one has dropped below
	shop.Owner.Mutate("productUpdate(id: ?, input: {price: 10000})", belly.ID).OK()
	wantPrice(buyer.Client, 9500)
	wantCharged(9500)

	second.TryRefund(shop.Owner, 9000).OK()
	first.TryRefund(shop.Owner, 100).OK()
	// Each refund takes points back at the rate at which its order earned them.
	buyer.Query("me { level { name } points { available } }").Has("level", nil, "points.available", 99)
	buyer.TryPlace(buyer.Basket(belly.Times(1)), object{"expectedTotal": 9500}).Refused("PRICE_CHANGED")
	shop.Owner.Mutate("memberLevelDelete(id: ?)", gold).OK()
	shop.Anyone.Query("product(id: ?) { memberPrices { price } }", belly.ID).Has("memberPrices.#", 0)
}
