package checkout_test

import (
	"slices"
	"testing"
	"time"

	"larder/internal/dev/shoptest"
)

func TestFindingAnOrder(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	side, belly, ribs := shop.Product(90000, 1), shop.Product(1000, 0), shop.Product(2000, 9)
	shop.Owner.Mutate("batchCut(input: ?)", object{
		"batchNo":  side.BatchNo,
		"quantity": 1,
		"pieces":   []object{{"productId": belly.ID, "batchNo": "BELLY", "quantity": 9}},
	}).OK()
	sender, collector := shop.Customer(), shop.Customer()
	collector.Mutate(`phoneBind(code: "13900139123")`).OK()

	midnight := shoptest.StartTime.Add(15 * time.Hour)
	shop.SetTime(midnight.Add(-500 * time.Millisecond))
	early, late := sender.Order(belly.Times(1)).Pay(), sender.Order(ribs.Times(1))
	shop.SetTime(midnight)
	late.Pay().Cancel()
	pickup := collector.Place(object{"lines": []object{ribs.Times(1)}, "fulfilment": enum("PICKUP")})
	numbers := late.Get("payment { paymentNo transactionId } refunds { refundNo }").OK()

	for _, test := range []struct {
		filter object
		want   []*shoptest.Order
	}{
		{object{"number": " " + early.No[:4] + " " + early.No[4:]}, []*shoptest.Order{early}},
		{object{"number": numbers.Text("payment.paymentNo")}, []*shoptest.Order{late}},
		{object{"number": numbers.Text("payment.transactionId")}, []*shoptest.Order{late}},
		{object{"number": numbers.Text("refunds.0.refundNo")}, []*shoptest.Order{late}},
		{object{"number": "%"}, nil},
		{object{"phone": "+86 138 0013 8000"}, []*shoptest.Order{late, early}},
		{object{"phone": "８０００", "productId": belly.ID}, []*shoptest.Order{early}},
		{object{"phone": "9123"}, []*shoptest.Order{pickup}},
		{object{"phone": "13900139123", "number": ""}, []*shoptest.Order{pickup}},
		{object{"productId": ribs.ID}, []*shoptest.Order{pickup, late}},
		{object{"batchNo": side.BatchNo}, []*shoptest.Order{early}},
		{object{"placedFrom": "2026-03-10", "placedTo": "2026-03-10"}, []*shoptest.Order{late, early}},
		{object{"paidTo": "2026-03-10"}, []*shoptest.Order{early}},
		{object{"paidFrom": "2026-03-11"}, []*shoptest.Order{late}},
	} {
		want := []string{}
		for _, o := range test.want {
			want = append(want, o.No)
		}
		shop.Owner.Query("orders(filter: ?) { totalCount nodes { orderNo } }", test.filter).
			Has("nodes.#.orderNo", want, "totalCount", len(want))
	}

	shop.Owner.Query("orders(status: CANCELLED, filter: { productId: ? }) { totalCount }", ribs.ID).Has("totalCount", 1)
	shop.Owner.Query(`orders(filter: { phone: "800" }) { totalCount }`).Refused("GRAPHQL_VALIDATION_FAILED")
	collector.Query("orders(customerId: ?, filter: { number: ? }) { totalCount }", sender.ID, early.No).
		Has("totalCount", 0)
}

func TestACustomersOrdersComeNewestFirstWhateverTheirStatus(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	ribs, buyer := shop.Product(2000, 99), shop.Customer()
	shop.Customer().Order(ribs.Times(1)).Pay()
	var all, paid []string
	for range 3 {
		unpaid := buyer.Order(ribs.Times(1))
		kept := buyer.Order(ribs.Times(1)).Pay()
		cancelled := buyer.Order(ribs.Times(1)).Cancel()
		all = append(all, unpaid.No, kept.No, cancelled.No)
		paid = append(paid, kept.No)
	}

	for status, want := range map[enum][]string{"null": all, "PAID": paid} {
		slices.Reverse(want)
		var after any = enum("null")
		for nos := range slices.Chunk(want, 2) {
			page := buyer.Query(`orders(status: ?, first: 2, after: ?) {
				totalCount nodes { orderNo } pageInfo { hasNextPage endCursor }
			}`, status, after)
			page.Has("nodes.#.orderNo", nos, "totalCount", len(want), "pageInfo.hasNextPage", len(nos) == 2)
			after = page.Text("pageInfo.endCursor")
		}
	}
}

func TestASearchTellsNothingThatTheMaskHides(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	ribs, buyer, packer := shop.Product(2000, 9), shop.Customer(), shop.Staff("ORDERS")
	buyer.Mutate(`phoneBind(code: "13900139123")`).OK()
	buyer.Order(ribs.Times(1))

	for _, more := range []object{{}, {"productId": ribs.ID}} {
		for phone, want := range map[string]struct{ masked, whole int }{
			shoptest.Phone: {1, 1}, "13899998000": {1, 0}, "8000": {1, 1}, "13800138001": {0, 0},
			"13900139123": {0, 1}, "9123": {0, 1},
		} {
			const search = "orders(filter: ?) { totalCount nodes { id } }"
			filter := more.With(object{"phone": phone})
			packer.Query(search, filter).Has("totalCount", want.masked, "nodes.#", want.masked)
			shop.Owner.Query(search, filter).Has("totalCount", want.whole)
			buyer.Query(search, filter).Has("totalCount", want.whole)
		}
	}
}

func TestAFilterTellsNothingOfWhoseAnOrderIs(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	buyer := shop.Customer()
	without, with := shop.Staff("ORDERS", "MARKETING"), shop.Staff("ORDERS", "MARKETING", "CUSTOMERS")
	for _, list := range []string{"orders", "redemptions"} {
		without.Query(list+"(customerId: ?) { totalCount }", buyer.ID).Refused("FORBIDDEN")
		with.Query(list+"(customerId: ?) { totalCount }", buyer.ID).OK()
	}
}

func TestAnOrderIsFoundByTheNumberThatWeChatKnows(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	order := shop.Customer().Order(shop.Product(2000, 9).Times(1)).Pay()
	number := order.PaymentNo()

	order.Customer.Query("order(orderNo: ?) { orderNo }", number).Has("orderNo", order.No)
	watch := shoptest.Fill("subscription { orderChanged(orderNo: ?) { orderNo } }", number)
	order.Customer.Socket().Start(watch).Next().Has("orderNo", order.No)
	shop.Customer().Query("order(orderNo: ?) { orderNo }", number).Has("@this", nil)
}

func TestACustomerIsFoundByTheLastFourDigitsOfTheirNumber(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	buyer := shop.Customer()
	buyer.Mutate(`phoneBind(code: "13912340077")`).OK()
	shop.Customer()

	const search = "customers(phone: ?) { totalCount nodes { id } }"
	for _, typed := range []string{"0077", "００ ７７", "139 1234 0077"} {
		shop.Owner.Query(search, typed).Has("totalCount", 1, "nodes.#.id", []string{buyer.ID})
	}
	shop.Owner.Query(search, "1234").Has("totalCount", 0)
	shop.Owner.Query(search, "077").Refused("GRAPHQL_VALIDATION_FAILED")
}
