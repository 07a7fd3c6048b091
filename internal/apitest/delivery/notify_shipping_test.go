package delivery_test

import (
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"larder/internal/demo/wechatsim"
	"larder/internal/dev/proptest"
	"larder/internal/dev/shoptest"
)

const (
	uploadEndpoint = wechatsim.EndpointShipping
	queryEndpoint  = wechatsim.EndpointShippingQuery
)

func pickup(buyer *shoptest.Customer, lines ...object) *shoptest.Order {
	return buyer.Place(object{"lines": lines, "fulfilment": enum("PICKUP")})
}

// handOver hands a pickup order over. It does not run the worker.
func handOver(shop *shoptest.Shop, o *shoptest.Order) *shoptest.Order {
	shop.Owner.Mutate("orderHandOver(orderNo: ?)", o.No).OK()
	return o
}

func collected(shop *shoptest.Shop) *shoptest.Order {
	return handOver(shop, pickup(shop.Customer(), shop.Product(2580, 5).Times(1)).Pay().Pack())
}

func closeAccount(last *shoptest.Order) {
	last.Customer.Mutate("orderComplete(orderNo: ?)", last.No).OK()
	last.Customer.Mutate("accountClose").OK()
}

func newestReport(shop *shoptest.Shop) shoptest.Response {
	return shop.Owner.Query(
		"shippingReports(first: 1) { nodes { id orderNo transactionId amount status attempts lastError dueAt } }",
	)
}

func wantShipments(t rapid.TB, shop *shoptest.Shop, o *shoptest.Order, want int) []wechatsim.Shipment {
	t.Helper()
	got := shop.WeChat.Shipments(o.PaymentNo())
	if len(got) != want {
		t.Fatalf("WeChat has %v, want %d shipments", got, want)
	}
	return got
}

func TestADeliveryIsReportedOnceWhenItFirstLeaves(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly := shop.Product(2580, 5, object{"name": "五花肉"})
	ribs := shop.Product(3980, 5, object{"name": "肋排"})
	order, rider := shop.Customer().Order(belly.Times(3), ribs.Times(1)).Pay(), shop.Rider()
	shop.Owner.Mutate("orderPack(orderNo: ?, missing: ?)", order.No, []object{order.Units(0, 1), order.Units(1, 1)}).OK()
	riderDoes := func(steps ...string) {
		for _, step := range steps {
			rider.Mutate("deliveryTask"+step+"(id: ?)", order.TaskID()).OK()
			shop.AdvanceAndWork(time.Minute)
		}
	}

	riderDoes("Claim")
	wantShipments(t, shop, order, 0)
	left := shop.Now()
	riderDoes("PickUp", "NobodyHome", "TryAgain", "Deliver")

	got := wantShipments(t, shop, order, 1)[0]
	if got.LogisticsType != 2 || got.ItemDesc != "五花肉×2" || !got.UploadTime.Equal(left) {
		t.Errorf("WeChat has %+v, want what was packed, same-city, at %v", got, left)
	}
	shop.WantCalls(uploadEndpoint, 1)
	paid, _ := shop.WeChat.Payment(order.PaymentNo())
	newestReport(shop).Has(
		"nodes.0.status", "REPORTED", "nodes.0.orderNo", order.No, "nodes.0.transactionId", paid.TransactionID,
		"nodes.0.amount", 5160, "nodes.0.dueAt", nil)
}

func TestAPickupIsReportedWhenItIsCollected(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	long := shop.Product(100, 5, object{"name": strings.Repeat("肉", 100)})
	order := pickup(shop.Customer(), long.Times(1), long.Times(2)).Pay().Pack()
	shop.Work()
	wantShipments(t, shop, order, 0)

	handOver(shop, order)
	shop.Work()

	if got := wantShipments(t, shop, order, 1)[0]; got.LogisticsType != 4 || !strings.HasSuffix(got.ItemDesc, "肉…") {
		t.Errorf("WeChat has %+v, want a pickup with its goods cut short", got)
	}
}

func TestWhatWeChatDoesNotManageIsNotReported(t *testing.T) {
	t.Parallel()
	free := shoptest.New(t)
	unmanaged := shoptest.New(t, shoptest.Settings{"LARDER_WECHAT_SHIPPING": "false"})
	buyer := free.Customer()
	handOver(free, buyer.Place(object{
		"lines":      []object{free.Product(500, 5).Times(1)},
		"fulfilment": enum("PICKUP"),
		"couponId":   buyer.Coupon(object{"amountOff": 500}),
	}).Pack())
	collected(unmanaged)

	for _, shop := range []*shoptest.Shop{free, unmanaged} {
		shop.Work()
		newestReport(shop).Has("nodes.#", 0)
		shop.WantCalls(queryEndpoint, 0)
	}
}

func TestALostResponseLeadsToAQueryNotASecondUpload(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	order := collected(shop)
	defer shop.WeChat.DropResponses(uploadEndpoint)()

	shop.Work()
	newestReport(shop).Has("nodes.0.status", "PENDING")
	shop.RestartWorker()
	shop.AdvanceAndWork(2 * time.Second)

	newestReport(shop).Has("nodes.0.status", "REPORTED", "nodes.0.lastError", nil)
	wantShipments(t, shop, order, 1)
	shop.WantCalls(uploadEndpoint, 1)
}

func TestEachErrcode(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	buyer, belly := shop.Customer(), shop.Product(2580, 100)
	for status, codes := range map[string][]int{
		"PENDING":  {-1, 45009, 10060001, 10060012, 10060019},
		"REPORTED": {10060002, 10060003, 10060023},
		"FAILING":  {10060004, 10060005, 10060006, 10060008, 10060009, 10060014, 10060031, 268485216, 268485228, 48001},
	} {
		for _, code := range codes {
			handOver(shop, pickup(buyer, belly.Times(1)).Pay().Pack())
			end := shop.WeChat.Refuse(uploadEndpoint, code)
			shop.Work()
			end()
			if got := newestReport(shop).OK().Text("nodes.0.status"); got != status {
				t.Errorf("after errcode %d the report is %s, want %s", code, got, status)
			}
		}
	}

	shop.AdvanceAndWork(time.Hour)
	shop.Owner.Query("shippingReports(statuses: [PENDING, FAILING]) { totalCount }").Has("totalCount", 0)
}

func TestAReportOutlastsAnyOutage(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	order := collected(shop)
	end := shop.WeChat.Outage(queryEndpoint, uploadEndpoint)
	for range 8 {
		shop.AdvanceAndWork(10 * time.Minute)
	}
	newestReport(shop).Has("nodes.0.status", "PENDING")
	for range 7 {
		shop.AdvanceAndWork(10 * time.Minute)
	}
	stuck := newestReport(shop).Has("nodes.0.status", "FAILING", "nodes.0.attempts", 15, "nodes.0.amount", 2580)
	if got := stuck.Text("nodes.0.lastError"); !strings.Contains(got, "unavailable") {
		t.Errorf("lastError = %q, want the reason", got)
	}

	end()
	shop.Owner.Mutate("shippingReportRetry(id: ?)", stuck.Text("nodes.0.id")).OK()
	shop.Work()

	wantShipments(t, shop, order, 1)
	shop.Owner.Mutate("shippingReportRetry(id: ?)", stuck.Text("nodes.0.id")).Refused("WRONG_STATE")
	shop.Owner.Mutate(`shippingReportDismiss(id: ?, reason: "x")`, stuck.Text("nodes.0.id")).Refused("WRONG_STATE")
}

func TestStaffCannotStartASecondUploadBesideTheFirst(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	order := collected(shop)
	end := shop.WeChat.Hang(uploadEndpoint)
	defer end()
	shop.RunWorker()
	shop.Must(shop.WeChat.WaitForCalls(t.Context(), uploadEndpoint, 1))

	shop.Owner.Mutate("shippingReportRetry(id: ?)", newestReport(shop).Text("nodes.0.id")).OK()
	shop.Work()
	end()

	shop.WaitUntil("it is reported", func() bool { return newestReport(shop).Text("nodes.0.status") == "REPORTED" })
	shop.WantCalls(uploadEndpoint, 1)
	wantShipments(t, shop, order, 1)
}

func TestAReportEndsWithTheMoneyOrByStaff(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	defer shop.WeChat.Refuse(uploadEndpoint, 10060004)()
	order := collected(shop)
	shop.Work()

	order.TryRefund(shop.Owner, 2579).OK()
	shop.Work()
	shop.AdvanceAndWork(time.Hour)
	newestReport(shop).Has("nodes.0.status", "FAILING", "nodes.0.amount", 1)
	order.TryRefund(shop.Owner, 1).OK()
	shop.Work()
	shop.AdvanceAndWork(time.Hour)
	newestReport(shop).Has("nodes.0.status", "REFUNDED")

	collected(shop)
	shop.Work()
	for range 2 {
		id := newestReport(shop).Text("nodes.0.id")
		shop.Owner.Mutate(`shippingReportDismiss(id: ?, reason: "已联系微信") { report { status dueAt } }`, id).
			Has("report.status", "DISMISSED", "report.dueAt", nil)
	}
	calls := shop.WeChat.Calls(queryEndpoint)
	shop.AdvanceAndWork(2 * time.Hour)
	shop.WantCalls(queryEndpoint, calls)
}

func TestAClosedAccountsMoneyIsStillReleased(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	order := collected(shop)
	closeAccount(order)

	shop.Work()

	wantShipments(t, shop, order, 1)
}

func TestAnyRunOfFaultsEndsInOneShipment(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly := shop.Product(2580, 100_000)
	faults := map[string]func(...wechatsim.Endpoint) func(){
		"outage":        shop.WeChat.Outage,
		"lost response": shop.WeChat.DropResponses,
		"busy":          func(at ...wechatsim.Endpoint) func() { return shop.WeChat.Refuse(at[0], -1) },
		"refusal":       func(at ...wechatsim.Endpoint) func() { return shop.WeChat.Refuse(at[0], 10060014) },
	}
	proptest.Check(t, func(t *rapid.T) {
		order := handOver(shop, pickup(shop.Customer(), belly.Times(1)).Pay().Pack())
		before, reached := shop.WeChat.Calls(uploadEndpoint), false
		fault := rapid.SampledFrom([]string{"outage", "lost response", "busy", "refusal"})
		for _, name := range rapid.SliceOfN(fault, 1, 3).Draw(t, "faults") {
			end := faults[name](rapid.SampledFrom([]wechatsim.Endpoint{uploadEndpoint, queryEndpoint}).Draw(t, "at"))
			shop.Work()
			end()
			if reached && shop.WeChat.Calls(uploadEndpoint) > before {
				t.Fatal("it was uploaded again, though WeChat had it")
			}
			before = shop.WeChat.Calls(uploadEndpoint)
			reached = len(shop.WeChat.Shipments(order.PaymentNo())) > 0
			if report := newestReport(shop); report.Text("nodes.0.status") != "REPORTED" {
				shop.Owner.Mutate("shippingReportRetry(id: ?)", report.Text("nodes.0.id")).OK()
			}
		}
		shop.Work()
		wantShipments(t, shop, order, 1)
		newestReport(shop).Has("nodes.0.status", "REPORTED")
	})
}
