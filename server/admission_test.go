package server_test

import (
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/tidwall/gjson"

	"larder/internal/demo/wechatsim"
	"larder/internal/dev/shoptest"
)

func TestAFullServerShedsShoppersAndStillTakesOrdersAndNotifications(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t, shoptest.Settings{"LARDER_MAX_REQUESTS": "3"})
	order := shop.Customer().Order(shop.Product(1000, 1).Times(1))
	sheet := order.StartPayment()
	buyer, ribs := shop.Customer(), shop.Product(1000, 1)

	release := shop.WeChat.Hang(wechatsim.EndpointLogin)
	earlier := shop.WeChat.Calls(wechatsim.EndpointLogin)
	var inFlight sync.WaitGroup
	for range 3 {
		inFlight.Go(func() { shop.Anyone.Mutate("customerLogin(code: ?)", shop.Unique("slow")).Refused("") })
	}
	shop.Must(shop.WeChat.WaitForCalls(t.Context(), wechatsim.EndpointLogin, earlier+3))

	shop.Anyone.Query("now").Refused("UNAVAILABLE")
	if status := shop.Download(shop.URL + "/readyz").Status; status != http.StatusOK {
		t.Errorf("/readyz answers %d", status)
	}
	buyer.TryPlace(buyer.Basket(ribs.Times(1))).OK()
	shop.Owner.Query("now").OK()
	_, err := shop.WeChat.Pay(t.Context(), sheet)
	shop.Must(err)

	release()
	inFlight.Wait()
	order.WantStatus("PAID")
}

func TestAClientThatStallsHoldsNoRequestSlot(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t, shoptest.Settings{"LARDER_MAX_REQUESTS": "2"})
	for range 2 {
		conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", strings.TrimPrefix(shop.URL, "http://"))
		shop.Must(err)
		t.Cleanup(func() { shop.Must(conn.Close()) })
		_, err = io.WriteString(conn, "POST /graphql HTTP/1.1\r\nHost: shop\r\n"+
			"Content-Type: application/json\r\nContent-Length: 100\r\nExpect: 100-continue\r\n\r\n")
		shop.Must(err)
		_, err = conn.Read(make([]byte, 100)) // "100 Continue": the server is waiting for the body
		shop.Must(err)
	}
	shop.Anyone.Query("now").OK()
}

func TestLargeBodiesTakeNoRequestSlotFromSmallOnes(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	const small = `{"query": "{ now }"}`
	padding := strings.Repeat(" ", 20<<10)
	send := func(body io.Reader) string {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, shop.URL+"/graphql", body)
		if err != nil {
			return err.Error()
		}
		request.Header.Set("Content-Type", "application/json")
		request.Header.Set("X-Forwarded-For", shop.Visitor().Address)
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			return err.Error()
		}
		defer response.Body.Close()
		result, _ := io.ReadAll(response.Body) // what is missing fails the test
		return gjson.GetBytes(result, "errors.0.extensions.code").String()
	}

	// One more than the limit of large bodies. None states its length, and none ends.
	codes := make(chan string, 17)
	var unfinished []io.Closer
	for range cap(codes) {
		rest, end := io.Pipe()
		unfinished = append(unfinished, end)
		go func() { codes <- send(io.MultiReader(strings.NewReader(padding), rest, strings.NewReader(small))) }()
	}
	if code := <-codes; code != "UNAVAILABLE" {
		t.Errorf("the one too many: %q, want UNAVAILABLE", code)
	}
	if code := send(strings.NewReader(padding + small)); code != "UNAVAILABLE" {
		t.Errorf("a large body that states its length: %q, want UNAVAILABLE", code)
	}
	if code := send(io.MultiReader(strings.NewReader(small))); code != "" {
		t.Errorf("a small body that does not: %q", code)
	}

	shop.Owner.Send("{ now }"+padding, nil).OK() // staff have a limit of their own

	for _, end := range unfinished {
		shop.Must(end.Close())
	}
	for range cap(codes) - 1 {
		if code := <-codes; code != "" {
			t.Errorf("one that was admitted: %q", code)
		}
	}
}
