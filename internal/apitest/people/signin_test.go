package people_test

import (
	"maps"
	"testing"

	"larder/internal/demo/wechatsim"
	"larder/internal/dev/shoptest"
)

func logInWithCode(shop *shoptest.Shop, code string) shoptest.Response {
	return shop.Anyone.Mutate("customerLogin(code: ?) { session { accessToken } }", code)
}

func TestSigningInManyTimesAtOnceRegistersOneCustomer(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	codes := shoptest.Concurrently(8, func(int) shoptest.Response { return logInWithCode(shop, shop.Unique("wang#")) })
	if !maps.Equal(codes, map[string]int{"": 8}) {
		t.Errorf("responses = %v, want 8 sessions", codes)
	}
	registered := shop.Owner.Query("customers { nodes { id } }").Has("nodes.#", 1)
	wang := shop.WithToken(logInWithCode(shop, "wang").OK().Text("session.accessToken"))
	wang.Query("me { id status phone }").Has("id", registered.Text("nodes.0.id"), "status", "ACTIVE", "phone", nil)
	shop.Anyone.Query("me { id }").Has("@this", nil)
}

func TestACodeThatWeChatRefusesOpensNoSession(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	logInWithCode(shop, "invalid").Refused("BAD_CREDENTIALS", "code")
	logInWithCode(shop, "blocked").Refused("ACCOUNT_LOCKED")
	logInWithCode(shop, " ").Refused("INVALID", "code")
	shop.Owner.Query("customers { totalCount }").Has("totalCount", 0)

	logInWithCode(shop, "wang#once").OK()
	logInWithCode(shop, "wang#once").Refused("BAD_CREDENTIALS", "code")
	shop.Customer().Mutate(`phoneBind(code: "invalid")`).Refused("BAD_CREDENTIALS", "code")
}

func TestWhileWeChatIsDownOnlySigningInIsUnavailable(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	buyer, belly := shop.Customer(), shop.Product(2580, 1)

	end := shop.WeChat.Outage(wechatsim.EndpointLogin, wechatsim.EndpointToken, wechatsim.EndpointPhone)
	logInWithCode(shop, "wang").Refused("UNAVAILABLE")
	buyer.Mutate("phoneBind(code: ?)", shoptest.Phone).Refused("UNAVAILABLE")
	buyer.Order(belly.Times(1))

	end()
	logInWithCode(shop, "wang").OK()
	buyer.Mutate("phoneBind(code: ?) { customer { phone } }", shoptest.Phone).Has("customer.phone", shoptest.Phone)
}
