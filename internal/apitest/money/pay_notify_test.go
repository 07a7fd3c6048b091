package money_test

import (
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"larder/internal/demo/wechatsim"
	"larder/internal/dev/shoptest"
)

func TestANotificationThatComesTwiceAtOnceAndAgainAfterARefundCountsOnce(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	belly := shop.Product(2580, 10)
	order := shop.Customer().Order(belly.Times(2))
	paidAt := shop.Now()
	order.PayWithoutNotification(order.StartPayment())
	notification := shop.WeChat.TakeHeld()[0]
	shop.Advance(20 * time.Second)

	var deliveries sync.WaitGroup
	for range 4 {
		deliveries.Go(func() {
			if err := shop.WeChat.Deliver(t.Context(), notification); err != nil {
				t.Error(err)
			}
		})
	}
	deliveries.Wait()
	order.Get("paidAt payment { paidAt } timeline { kind }").
		Has("paidAt", paidAt, "payment.paidAt", paidAt, "timeline.#.kind", []string{"PLACED", "PAID"})
	shop.WantStock(belly.BatchNo, 8, 0)
	shop.Owner.Query("paymentNotifications { nodes { verified processed reference } }").
		Has("nodes", []object{{"verified": true, "processed": true, "reference": order.PaymentNo()}})

	shop.WeChat.SetNotificationsHeld(false)
	order.Cancel()
	shop.Must(shop.WeChat.Deliver(t.Context(), notification))
	shop.Work()
	order.WantStatus("CANCELLED").WantRefunds("5160 SUCCEEDED")
	shop.WantStock(belly.BatchNo, 10, 0)
	shop.WantMoney(5160, 5160)
}

func TestAForgedNotificationLeavesTheOrderUntouchedAndIsShownToStaff(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	shop.Log.Expect("refused a notification that WeChat Pay signed")
	belly := shop.Product(2580, 10)
	order := shop.Customer().Order(belly.Times(1))
	order.StartPayment()

	forgeries := []struct {
		wechatsim.Forgery
		status int
		says   string
	}{
		{wechatsim.Forgery{BadSignature: true}, http.StatusUnauthorized, "bad signature"},
		{wechatsim.Forgery{Probe: true}, http.StatusUnauthorized, "bad signature"},
		{wechatsim.Forgery{UnknownSerial: true}, http.StatusUnauthorized, "certificate"},
		{wechatsim.Forgery{Stale: true}, http.StatusUnauthorized, "timestamp"},
		{wechatsim.Forgery{WrongAPIv3Key: true}, http.StatusBadRequest, "unreadable"},
		{wechatsim.Forgery{AmountFen: 2579}, http.StatusBadRequest, "2579 fen, not 2580"},
		{wechatsim.Forgery{AmountFen: 2581}, http.StatusBadRequest, "2581 fen, not 2580"},
		{wechatsim.Forgery{MchID: "1900000000"}, http.StatusBadRequest, "merchant"},
		{wechatsim.Forgery{AppID: "wxanother"}, http.StatusBadRequest, "in app"},
	}
	for i, f := range forgeries {
		status, err := shop.WeChat.ForgePayment(t.Context(), order.PaymentNo(), f.Forgery)
		shop.Must(err)
		const refused = "paymentNotifications(refusedOnly: true) { totalCount nodes { verified processed error body } }"
		stored := shop.Owner.Query(refused).
			Has("totalCount", i+1, "nodes.0.processed", false, "nodes.0.verified", f.status != http.StatusUnauthorized)
		explained := strings.Contains(stored.Text("nodes.0.error"), f.says)
		hasBody := strings.Contains(stored.Text("nodes.0.body"), `"ciphertext"`)
		if status != f.status || !explained || !hasBody {
			t.Errorf("%+v: answered %d and kept %s", f, status, stored.Get("nodes.0"))
		}
		order.Get("status payment { status }").Has("status", "CREATED", "payment.status", "PENDING")
	}
	shop.WantStock(belly.BatchNo, 10, 1)
	order.Pay().WantStatus("PAID")
}

func TestARefusedNotificationIsKeptByteForByte(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	const body = "{ \"id\" :\t\"<b>\x00\xff\r\n"
	url := shop.URL + "/wechat/notify"
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, url, strings.NewReader(body))
	shop.Must(err)
	response, err := http.DefaultClient.Do(request)
	shop.Must(err)
	defer response.Body.Close()

	stored := shop.Count("SELECT count(*) FROM payment_notifications WHERE body = $1", []byte(body))
	if stored != 1 || response.StatusCode != http.StatusUnauthorized {
		t.Errorf("responded %d and kept %d", response.StatusCode, stored)
	}
	shop.Owner.Query("paymentNotifications { nodes { body reference } }").
		Has("nodes.0.body", strings.ToValidUTF8(body, "\uFFFD"), "nodes.0.reference", nil)
}
