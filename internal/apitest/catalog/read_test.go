package catalog_test

import (
	"testing"

	"larder/internal/dev/shoptest"
)

func TestAChangeToAProductOrItsStockShowsOnEveryServer(t *testing.T) {
	t.Parallel()
	shoptest.NeedValkey(t)
	shop := shoptest.New(t)
	belly, second := shop.Product(2580, 5), shop.AddServer()
	visitor := shop.Anyone.On(second)
	// With "now" in them, the responses are not cached.
	const (
		one   = "product(id: ?) { price available } now"
		front = "products { nodes { price } } now"
	)

	shop.WaitUntil("the stock is cached, and only the product is read", func() bool {
		return second.Statements(func() { visitor.Query(one, belly.ID).Has("price", 2580, "available", 5) }) == 1
	})

	shop.Owner.Mutate("productUpdate(id: ?, input: {price: 2980})", belly.ID).OK()
	shop.Batch(belly, 3, shop.Now().AddDate(0, 0, 3))
	visitor.Query(one, belly.ID).Has("price", 2980, "available", 8)
	visitor.Query(front).Has("nodes.0.price", 2980)

	shop.Owner.Mutate("productUpdate(id: ?, input: {status: OFF_SHELF})", belly.ID).OK()
	visitor.Query(one, belly.ID).Has("@this", nil)
	visitor.Query(front).Has("nodes.#", 0)
}

func TestTheShopStillSellsWhileValkeyIsDown(t *testing.T) {
	t.Parallel()
	shop, loseValkey := shoptest.NewWithValkey(t)
	belly := shop.Product(2580, 5)
	shop.Anyone.Query("product(id: ?) { price }", belly.ID).Has("price", 2580)

	loseValkey()
	shop.Owner.Mutate("productUpdate(id: ?, input: {price: 2980})", belly.ID).OK()
	buyer := shop.Customer().On(shop.AddServer())
	buyer.Query("products { nodes { price available } }").Has("nodes", []object{{"price": 2980, "available": 5}})
	delivered := buyer.Order(belly.Times(2)).Pay().Pack().Deliver(shop.Rider())
	delivered.Get("status total").Has("status", "DELIVERED", "total", 5960)
}
