package server_test

import (
	"testing"

	"larder/internal/dev/shoptest"
)

const watch = "subscription { orderChanged(orderNo: ?) { status deliveryTask { status } } }"

// await reads an operation's events up to one that has the value at path.
func await(o *shoptest.Operation, path, want string) {
	for got := ""; got != want; {
		got = o.Next().OK().Text(path)
	}
}

func TestAnOrderIsWatchedFromAnotherServer(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	buyer, rider := shop.Customer(), shop.Rider()
	order := buyer.Order(shop.Product(2580, 5).Times(1))
	changes := buyer.On(shop.AddServer()).Socket().Start(watch, order.No)
	changes.Next().Has("status", "CREATED", "deliveryTask", nil)

	order.Pay()
	await(changes, "status", "PAID")
	rider.Mutate("deliveryTaskClaim(id: ?)", order.TaskID()).OK()
	await(changes, "deliveryTask.status", "CLAIMED")
	order.Pack()
	await(changes, "status", "PACKED")
	order.Deliver(rider)
	await(changes, "deliveryTask.status", "DELIVERED")
}

func TestAWatchEndsWithTheRightToIt(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	buyer, packer := shop.Customer(), shop.Staff("ORDERS")
	order := buyer.Order(shop.Product(2580, 5).Times(1))
	shop.Customer().Socket().Start(watch, order.No).Next().Refused("NOT_FOUND")
	buyer.Send(shoptest.Fill(watch, order.No), nil).Refused("GRAPHQL_VALIDATION_FAILED")

	// No order changes, and the watches are on another server.
	elsewhere := shop.AddServer()
	shopper := shop.Customer()
	clerk := shop.Staff("ORDERS")
	leaver := shop.Customer()
	shoppers := shopper.Order(shop.Product(2580, 5).Times(1))
	leavers := leaver.Order(shop.Product(2580, 5).Times(1)).Cancel()
	role := packer.Query("myAccount { role { id } }").Text("role.id")
	bystander := shop.Owner.On(elsewhere).Socket().Start(watch, order.No)
	suspendShopper := shoptest.Fill(`customerStatusSet(id: ?, status: SUSPENDED, reason: "刷单")`, shopper.ID)
	suspendClerk := shoptest.Fill(`staffStatusSet(id: ?, status: SUSPENDED, reason: "离职")`, clerk.ID)
	emptyRole := shoptest.Fill(`staffRoleUpdate(id: ?, input: {name: "idle", permissions: []})`, role)
	for _, c := range []struct {
		who          *shoptest.Client
		order        *shoptest.Order
		by           *shoptest.Client
		change, want string
	}{
		{buyer.Client, order, buyer.Client, "sessionEnd", "UNAUTHENTICATED"},
		{leaver.Client, leavers, leaver.Client, "accountClose", "UNAUTHENTICATED"},
		{shopper.Client, shoppers, shop.Owner, suspendShopper, "UNAUTHENTICATED"},
		{clerk, order, shop.Owner, suspendClerk, "UNAUTHENTICATED"},
		{packer, order, shop.Owner, emptyRole, "FORBIDDEN"},
	} {
		changes := c.who.On(elsewhere).Socket().Start(watch, c.order.No)
		changes.Next().OK()
		c.by.Mutate(c.change).OK()
		response := changes.Next()
		if response.Text("status") != "" { // a server that has just begun to listen repeats itself once
			response = changes.Next()
		}
		response.Refused(c.want)
	}
	shop.Owner.Mutate("orderCancel(orderNo: ?)", order.No).OK()
	await(bystander, "status", "CANCELLED")
}

func TestOperationsOverASocketAreGuardedLikeAnyOther(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	const create = `mutation { categoryCreate(input: {code: ?, name: "猪肉"}) { category { code } userErrors { code } } }`
	buyer, owner := shop.Customer().Socket(), shop.Owner.Socket()

	shop.Anyone.Socket().Start(create, "a").Next().Refused("UNAUTHENTICATED")
	buyer.Start(create, "b").Next().Refused("FORBIDDEN")
	buyer.Start("{ products(first: 101) { totalCount } }").Next().Refused("TOO_COMPLEX")
	for range 5 {
		buyer.Start("mutation { phoneBind(code: ?) { __typename } }", shoptest.Phone).Next().OK()
	}
	buyer.Start("mutation { phoneBind(code: ?) { __typename } }", shoptest.Phone).Next().Refused("RATE_LIMITED")

	owner.Start(create, "c").Next().Has("category.code", "c")
	owner.Start(create, "c").Next().Refused("TAKEN")
	shop.Owner.Mutate("sessionEnd").OK()
	owner.Start(create, "d").Next().Refused("UNAUTHENTICATED")
	shop.Anyone.Query("categories { code }").Has("#.code", []string{"c"})
}

func TestASocketRunsFiftyOperationsAtATime(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	buyer := shop.Customer()
	order, socket := buyer.Order(shop.Product(2580, 5).Times(1)), buyer.Socket()
	for range 60 {
		socket.Start("{ now }").Next().OK()
	}
	var last *shoptest.Operation
	for range 50 {
		shop.WaitUntil("there is room", func() bool {
			last = socket.Start(watch, order.No)
			return last.Next().Code() == ""
		})
	}
	socket.Start("{ now }").Next().Refused("TOO_COMPLEX")
	last.Stop()
	shop.WaitUntil("its place is free", func() bool { return socket.Start("{ now }").Next().Code() == "" })
}
