package catalog_test

import (
	"fmt"
	"testing"
	"time"

	"larder/internal/dev/shoptest"
)

// screen asks for something personal, so its response is never cached whole.
const screen = `query($id: ID!) {
	cart { units }
	shop { name isChain logo { id } store { name status hoursText delivers } }
	deliveryCheck { fee }
	categories { name icon { id } }
	home { sections { title products { name } } }
	products(filter: {inStock: true}) { nodes { name } }
	product(id: $id) {
		name price memberPrice inRange offer { price } laterDay { available } images { id } detailImages { id }
	}
}`

func TestEveryEditShowsAtOnceOnAScreenThatAnotherServerHasShown(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly := shop.Product(2580, 0)
	pork := shop.Owner.Mutate(`categoryCreate(input: {code: "PORK", name: "猪肉"}) { category { id } }`).Text("category.id")
	level := shop.Level("会员", 0, 100)
	shop.Slot(shop.Now().Add(26*time.Hour), 10)
	shopper := shop.Customer().On(shop.AddServer())
	logo, icon := shop.Owner.Upload("LOGO"), shop.Owner.Upload("CATEGORY_ICON")
	picture, detail := shop.Owner.Upload("PRODUCT"), shop.Owner.Upload("PRODUCT_DETAIL")
	everyDay := []enum{"MONDAY", "TUESDAY", "WEDNESDAY", "THURSDAY", "FRIDAY", "SATURDAY", "SUNDAY"}
	hours := []object{{"weekdays": everyDay, "from": "07:00", "to": "21:00"}}
	quota := object{"productId": belly.ID, "weekdays": everyDay, "quantity": 8}
	store := object{"storeId": shoptest.FirstStore}
	do := func(mutation string, args ...any) func() { return func() { shop.Owner.Mutate(mutation, args...).OK() } }

	for _, step := range []struct {
		change func()
		path   string
	}{
		{do(`shopUpdate(input: {name: "鲜肉铺"})`), "shop.name"},
		{do("shopUpdate(input: {logoId: ?})", logo), "shop.logo.id"},
		{do(`storeUpdate(input: {name: "菜场店"})`), "shop.store.name"},
		{do("storeUpdate(input: {hours: ?})", hours), "shop.store.hoursText"},
		{shop.NoZone, "shop.store.delivers"},
		{func() { shop.SetDeliveryFee(700) }, "deliveryCheck.fee"},
		{func() { shop.Store("西湖店") }, "shop.isChain"},
		{do(`categoryUpdate(id: ?, input: {name: "黑猪肉"})`, pork), "categories.0.name"},
		{do("categoryUpdate(id: ?, input: {iconId: ?})", pork, icon), "categories.0.icon.id"},
		{do(`homeUpdate(input: {sections: [{title: "新品", rule: NEWEST}]})`), "home.sections.0.title"},
		{do("quotaSet(input: ?)", quota.With(store)), "product.laterDay"},
		{func() { shop.BatchAt(shoptest.FirstStore, belly, 5) }, "home.sections.0.products"},
		{do(`productUpdate(id: ?, input: {name: "带皮五花肉"})`, belly.ID), "products.nodes.0.name"},
		{do("productUpdate(id: ?, input: {price: 2680})", belly.ID), "product.price"},
		{do("productImagesSet(id: ?, imageIds: [?])", belly.ID, picture), "product.images"},
		{do("productDetailImagesSet(id: ?, imageIds: [?])", belly.ID, detail), "product.detailImages"},
		{do("memberPriceSet(levelId: ?, productId: ?, price: 2000)", level, belly.ID), "product.memberPrice"},
		{func() { shop.FlashSale(belly, 990, 1) }, "product.offer.price"},
		{do("storePause(id: ?)", shoptest.FirstStore), "shop.store.status"},
	} {
		before := shopper.Send(screen, object{"id": belly.ID}).OK()
		step.change()
		after := shopper.Send(screen, object{"id": belly.ID}).OK()
		if shown(before, step.path) == shown(after, step.path) {
			t.Errorf("%s is still %q", step.path, shown(after, step.path))
		}
	}
}

func shown(response shoptest.Response, path string) string {
	return response.Body.Get("data." + path).String()
}

func TestAScreenThatSomeoneHasSeenReadsOnlyWhatIsPersonalAndTheStock(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly := shop.Product(2580, 5)
	shop.Customer().Send(screen, object{"id": belly.ID}).OK()
	next := shop.Customer()
	open := func() { next.Send(screen, object{"id": belly.ID}).OK() }

	// The session, the catalog's version, the cart, the addresses, and each list's stock.
	const want = 6
	if n := shop.Statements(open); n != want {
		t.Errorf("%d statements, want %d", n, want)
	}

	shop.BatchAt(shoptest.FirstStore, belly, 1)
	if n := shop.Statements(open); n != want+1 { // it asks whether the new stock is about to expire
		t.Errorf("after goods-in, %d statements, want %d", n, want+1)
	}
}

func TestAListOnAPersonalScreenDropsWhatIsSoldOutAtOnce(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly := shop.Product(2580, 1)
	shopper := shop.Customer()
	wantListed := func(want string) {
		t.Helper()
		response := shopper.Send(screen, object{"id": belly.ID}).OK()
		for _, count := range []string{"products.nodes.#", "home.sections.0.products.#"} {
			if got := shown(response, count); got != want {
				t.Errorf("%s is %s, want %s", count, got, want)
			}
		}
	}
	wantListed("1")

	shop.Customer().Order(belly.Times(1))

	wantListed("0")
}

func TestStockThatIsAboutToExpireIsListedForAnEarlySlotAsSoonAsItComes(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly := shop.Product(2580, 0)
	shop.Slot(shop.Now().Add(40*time.Minute), 10, object{"endsAt": shop.Now().Add(time.Hour)})
	shopper := shop.Customer()
	listed := func() string { return shown(shopper.Send(screen, object{"id": belly.ID}).OK(), "products.nodes.#") }
	if got := listed(); got != "0" {
		t.Fatalf("%s products are listed before goods-in, want 0", got)
	}

	shop.Batch(belly, 5, shop.Now().Add(90*time.Minute)) // too soon for an order that has no slot

	if got := listed(); got != "1" {
		t.Errorf("%s products are listed, want 1", got)
	}
}

func TestStockStaysListedForAnEarlySlotAsItNearsItsExpiry(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly := shop.Product(2580, 0)
	shop.Slot(shop.Now().Add(40*time.Minute), 10, object{"endsAt": shop.Now().Add(time.Hour)})
	// An order that has no slot needs goods that last two and a half hours.
	shop.Batch(belly, 5, shop.Now().Add(151*time.Minute+10*time.Second))
	shopper := shop.Customer()

	for step := range 12 {
		response := shopper.Send(`{ cart { units } products { nodes { available } } }`, nil).OK()
		if got := shown(response, "products.nodes.0.available"); got != "5" {
			t.Fatalf("after %d steps, %s are available, want 5", step, got)
		}
		cached := shopper.Send(fmt.Sprintf(`{ products(first: %d) { nodes { available } } }`, step+1), nil).OK()
		if got := shown(cached, "products.nodes.0.available"); got != "5" {
			t.Fatalf("after %d steps, a new page has %s available, want 5", step, got)
		}
		shop.Advance(15 * time.Second)
	}
}

func TestANewPageHasThePresentSalesOfAProductThatIsOnTheShelf(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly := shop.Product(2580, 5)
	shopper := shop.Customer()
	shopper.Send(screen, object{"id": belly.ID}).OK()

	shop.Customer().Order(belly.Times(2)).Pay()
	shop.Work()

	if got := shown(shopper.Send(`{ products { nodes { sales } } }`, nil).OK(), "products.nodes.0.sales"); got != "2" {
		t.Errorf("sales are %s, want 2", got)
	}
}
