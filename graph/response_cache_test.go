package graph_test

import (
	"sync"
	"testing"
	"time"

	"larder/internal/dev/shoptest"
)

const productList = `products { nodes {
	name price memberPrice available category { name } images { url } rating { count }
} }`

func TestACachedResponseServesEveryShopperUntilItsStockIsOld(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly := shop.Product(2580, 5)
	buyer := shop.Customer()
	shop.Anyone.Query(productList).Has("nodes.0.available", 5)
	buyer.Order(belly.Times(2))

	if n := shop.Statements(func() { buyer.Query(productList).Has("nodes.0.available", 5) }); n != 1 {
		t.Errorf("%d statements for a cached response, want the one that reads the catalog version", n)
	}
	shop.Owner.Query(productList).Has("nodes.0.available", 3)
	shop.Advance(30 * time.Second)
	buyer.Query(productList).Has("nodes.0.available", 3)
}

func TestEachEditShowsAtOnceOnEveryServer(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t, shoptest.Settings{"LARDER_VALKEY_URL": ""})
	category := shop.Owner.Mutate(`categoryCreate(input: {code: "PORK", name: "猪肉"}) { category { id } }`).
		OK().Text("category.id")
	belly := shop.Product(2580, 5, object{"categoryId": category})
	buyer := shop.Customer()
	order := buyer.Order(belly.Times(1)).Pay().Pack().Deliver(shop.Rider())
	level := shop.Owner.Mutate(`memberLevelCreate(input: {name: "会员", minSpend: 0, pointsPercent: 100}) {
		level { id }
	}`).OK().Text("level.id")
	visitor := buyer.On(shop.AddServer())
	edit := func(mutation string, args ...any) func() { return func() { shop.Owner.Mutate(mutation, args...).OK() } }

	for _, step := range []struct {
		edit  func()
		field string
		want  any
	}{
		{edit("productUpdate(id: ?, input: {price: 2980})", belly.ID), "0.price", 2980},
		{edit(`categoryUpdate(id: ?, input: {name: "黑猪"})`, category), "0.category.name", "黑猪"},
		{edit("memberPriceSet(levelId: ?, productId: ?, price: 2800)", level, belly.ID), "0.memberPrice", 2800},
		{edit("memberLevelDelete(id: ?)", level), "0.memberPrice", nil},
		{edit("productImagesSet(id: ?, imageIds: [?])", belly.ID, shop.Owner.Upload("PRODUCT")), "0.images.#", 1},
		{edit("productImagesSet(id: ?, imageIds: [])", belly.ID), "0.images.#", 0},
		{func() { shop.Batch(belly, 3, shop.Now().AddDate(0, 0, 3)) }, "0.available", 7},
		{edit(`batchRecall(batchNo: ?, reason: "检验不合格")`, belly.BatchNo), "0.available", 3},
		{func() {
			buyer.Mutate("reviewCreate(input: ?)", object{"orderNo": order.No, "lineId": order.LineIDs[0], "rating": 5}).OK()
			shop.Work()
		}, "0.rating.count", 1},
		{edit("productUpdate(id: ?, input: {status: OFF_SHELF})", belly.ID), "#", 0},
	} {
		visitor.Query(productList).OK()
		step.edit()
		visitor.Query(productList).Has("nodes."+step.field, step.want)
	}
}

func TestAMembersPriceReachesNobodyElse(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly := shop.Product(2580, 5)
	member := shop.Customer()
	newcomer := shop.Customer()
	shop.Product(100, 0, object{"status": shoptest.Enum("DRAFT")})
	level := shop.Owner.Mutate(`memberLevelCreate(input: {name: "金卡", minSpend: 2000, pointsPercent: 100}) {
		level { id }
	}`).OK().Text("level.id")
	shop.Owner.Mutate("memberPriceSet(levelId: ?, productId: ?, price: 2280)", level, belly.ID).OK()
	order := member.Order(belly.Times(1)).Pay().Pack().Deliver(shop.Rider())
	member.Query(productList).Has("nodes.0.memberPrice", nil)
	member.Mutate("orderComplete(orderNo: ?)", order.No).OK()

	var shoppers sync.WaitGroup
	for range 10 {
		shoppers.Go(func() { member.Query(productList).Has("nodes.#", 1, "nodes.0.memberPrice", 2280) })
		shoppers.Go(func() { newcomer.Query(productList).Has("nodes.#", 1, "nodes.0.memberPrice", nil) })
		shoppers.Go(func() { shop.Anyone.Query(productList).Has("nodes.#", 1, "nodes.0.memberPrice", nil) })
		shoppers.Go(func() { shop.Owner.Query(productList).Has("nodes.#", 2) })
	}
	shoppers.Wait()

	member.Mutate("sessionEnd").OK()
	member.Query(productList).Has("nodes.0.memberPrice", nil)
}

func TestACachedResponseComesOnceOverASocket(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	shop.Product(2580, 5)
	socket := shop.Customer().Socket()
	for range 2 {
		asked := socket.Start("{ " + productList + " }")
		asked.Next().Has("nodes.0.price", 2580)
		if after := asked.Next().Body; after.Exists() {
			t.Fatalf("after the response came %s", after)
		}
	}
	shop.Anyone.Query("products { ... @defer { totalCount } }").Refused("GRAPHQL_VALIDATION_FAILED")
}
