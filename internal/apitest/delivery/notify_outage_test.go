package delivery_test

import (
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"larder/internal/demo/wechatsim"
	"larder/internal/dev/shoptest"
)

func TestARecallMessageOutlastsAnOutage(t *testing.T) {
	t.Parallel()
	shop := withTemplates(t)
	shop.Log.Expect("WeChat is unavailable")
	belly, buyer := shop.Product(2580, 5), subscriber(shop)
	end := shop.WeChat.Outage(wechatsim.EndpointMessage)
	order := handOver(shop, pickup(buyer, belly.Times(1)).Pay().Pack())
	shop.Owner.Mutate(`batchRecall(batchNo: ?, reason: "抽检不合格")`, belly.BatchNo).OK()

	for range 15 {
		shop.AdvanceAndWork(time.Minute)
	}
	if m := shop.Metrics(); m["larder_delayed_events"] != 1 || m["larder_parked_events"] != 0 {
		t.Errorf("%v events are delayed and %v parked, want 1 and 0", m["larder_delayed_events"], m["larder_parked_events"])
	}

	end()
	shop.AdvanceAndWork(time.Minute)
	// The message that the order is ready to collect is stale by now.
	order.Get("notices { kind status }").
		Has(`notices.#(kind=="RECALL").status`, "SENT", `notices.#(kind=="DISPATCH").status`, "SKIPPED")
}

func TestStaffSeeWhichFieldWeChatRefuses(t *testing.T) {
	t.Parallel()
	shop := withTemplates(t)
	shop.Log.Expect("WeChat refuses a subscribe message")
	shop.WeChat.AddTemplate("T-dispatch", "thing9")
	order := pickup(subscriber(shop), shop.Product(2580, 5).Times(1)).Pay().Pack()
	shop.Work()
	got := order.Get("notices { lastError }").OK().Text("notices.0.lastError")
	if !strings.Contains(got, "data.thing9.value") {
		t.Errorf("the error is %q", got)
	}
}

func TestTheShopSellsThroughTheBackupPayDomain(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	backup := httptest.NewServer(shop.WeChat.BackupDomain())
	t.Cleanup(backup.Close)
	shop.Env["LARDER_PAY_BACKUP_API_URL"] = backup.URL
	order := shop.Customer().Order(shop.Product(2580, 5).Times(1))
	defer shop.WeChat.CutMainDomain()()

	order.Customer.Mutate("paymentStart(orderNo: ?)", order.No).Refused("UNAVAILABLE")
	order.Customer = order.Customer.On(shop.AddServer())
	order.Pay().WantStatus("PAID")
}
