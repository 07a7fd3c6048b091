package money_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"larder/internal/demo/wechatsim"
	"larder/internal/dev/shoptest"
)

func TestForgedNotificationsTakeBoundedRoom(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	shop.Log.Expect("refused a notification that WeChat Pay signed")
	order := shop.Customer().Order(shop.Product(2580, 10).Times(1))
	order.StartPayment()
	_, err := shop.WeChat.ForgePayment(t.Context(), order.PaymentNo(), wechatsim.Forgery{AmountFen: 1})
	shop.Must(err)
	// What half an hour of forgeries would have left, with ids older than any other.
	shop.Exec(`INSERT INTO payment_notifications (id, headers, body, verified, processed, received_at)
		SELECT lpad(to_hex(n), 32, '0')::uuid, '{}', '', false, false, $1 FROM generate_series(1, 600) n`, shop.Now())

	body := strings.NewReader(strings.Repeat("x", 60<<10))
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, shop.URL+"/wechat/notify", body)
	shop.Must(err)
	request.Header.Set("Wechatpay-Nonce", strings.Repeat("n", 30<<10))
	for i := range 300 {
		request.Header.Set(fmt.Sprint("Wechatpay-Made-Up-", i), strings.Repeat("h", 50))
	}
	response, err := http.DefaultClient.Do(request)
	shop.Must(err)
	defer response.Body.Close()

	shop.Owner.Query("paymentNotifications(first: 2) { totalCount nodes { verified body } }").
		Has("totalCount", 201, "nodes.0.body", strings.Repeat("x", 4<<10), "nodes.1.verified", true)
	if n := shop.Count("SELECT max(length(headers::text)) FROM payment_notifications"); n > 2<<10 {
		t.Errorf("%d bytes of headers are kept", n)
	}
}
