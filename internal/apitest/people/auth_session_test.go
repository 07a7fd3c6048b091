package people_test

import (
	"maps"
	"testing"
	"time"

	"larder/internal/dev/shoptest"
)

func refresh(shop *shoptest.Shop, opened shoptest.Response) shoptest.Response {
	return shop.Anyone.Mutate("sessionRefresh(refreshToken: ?) { session { accessToken refreshToken } }", opened.Text("session.refreshToken"))
}

func holder(shop *shoptest.Shop, opened shoptest.Response) *shoptest.Client {
	return shop.WithToken(opened.OK().Text("session.accessToken"))
}

func TestARefreshTokenThatTurnsUpAgainEndsItsSession(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	first := logIn(shop, "owner", shoptest.Password)
	shop.Advance(15 * time.Minute)
	holder(shop, first).Query("myAccount { id }").Refused("UNAUTHENTICATED")
	second := refresh(shop, first)
	shop.Anyone.Mutate("sessionRefresh(refreshToken: ?)", second.Text("session.accessToken")).Refused("BAD_CREDENTIALS")

	refresh(shop, first).Refused("BAD_CREDENTIALS") // so soon, it is only another tab
	holder(shop, second).Query("myAccount { id }").OK()

	shop.Advance(time.Minute)
	refresh(shop, first).Refused("BAD_CREDENTIALS")
	holder(shop, second).Query("myAccount { id }").Refused("UNAUTHENTICATED")
	refresh(shop, second).Refused("BAD_CREDENTIALS")
}

func TestOneOfManyRefreshesAtOnceWins(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	opened := logIn(shop, "owner", shoptest.Password)
	codes := shoptest.Concurrently(6, func(int) shoptest.Response { return refresh(shop, opened) })
	if want := map[string]int{"": 1, "BAD_CREDENTIALS": 5}; !maps.Equal(codes, want) {
		t.Errorf("answers = %v, want %v", codes, want)
	}
}

func TestASessionEndsAfterThirtyIdleDays(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	used, idle := logIn(shop, "owner", shoptest.Password), logIn(shop, "owner", shoptest.Password)
	shop.Advance(29 * 24 * time.Hour)
	used = refresh(shop, used).OK()
	shop.AdvanceAndWork(2 * 24 * time.Hour)
	refresh(shop, idle).Refused("BAD_CREDENTIALS")
	refresh(shop, used).OK()
}

func TestARevocationHoldsAtOnceOnEveryServerAndWithoutValkey(t *testing.T) {
	t.Parallel()
	shop, loseValkey := shoptest.NewWithValkey(t)
	second := shop.AddServer()
	packer := func() string {
		return shop.Owner.Mutate("staffRoleCreate(input: {name: ?, permissions: [ORDERS]}) { role { id } }", shop.Unique("role")).OK().Text("role.id")
	}
	idle := shop.Owner.Mutate(`staffRoleCreate(input: {name: "idle", permissions: []}) { role { id } }`).OK().Text("role.id")

	type clerk struct {
		*shoptest.Client
		name, roleID string
	}
	var checks []func()
	for _, c := range []struct {
		want   string
		revoke func(clerk) shoptest.Response
	}{
		{"UNAUTHENTICATED", func(c clerk) shoptest.Response { return c.Mutate("sessionEnd") }},
		{"UNAUTHENTICATED", func(c clerk) shoptest.Response { return shop.StaffLogin(c.name).Mutate("sessionEnd(everywhere: true)") }},
		{"UNAUTHENTICATED", func(c clerk) shoptest.Response {
			return shop.StaffLogin(c.name).Mutate(`passwordChange(currentPassword: ?, newPassword: "another password")`, shoptest.Password)
		}},
		{"UNAUTHENTICATED", func(c clerk) shoptest.Response {
			return shop.Owner.Mutate(`staffPasswordReset(id: ?, password: "another password")`, c.ID)
		}},
		{"UNAUTHENTICATED", func(c clerk) shoptest.Response {
			return shop.Owner.Mutate(`staffStatusSet(id: ?, status: SUSPENDED, reason: "离职")`, c.ID)
		}},
		{"FORBIDDEN", func(c clerk) shoptest.Response { return shop.Owner.Mutate("staffUpdate(id: ?, roleId: ?)", c.ID, idle) }},
		{"FORBIDDEN", func(c clerk) shoptest.Response {
			return shop.Owner.Mutate("staffRoleUpdate(id: ?, input: {name: ?, permissions: [CATALOG]})", c.roleID, c.name)
		}},
	} {
		who := clerk{name: shop.Unique("clerk"), roleID: packer()}
		account := shop.Owner.Mutate(`staffCreate(input: {username: ?, name: "李", password: ?, roleId: ?}) { account { id } }`, who.name, shoptest.Password, who.roleID)
		opened := logIn(shop, who.name, shoptest.Password)
		who.Client = holder(shop, opened)
		who.ID = account.Text("account.id")
		who.On(second).Query("orders { totalCount }").OK()

		c.revoke(who).OK()
		check := func() {
			who.On(second).Query("orders { totalCount }").Refused(c.want)
			if c.want == "UNAUTHENTICATED" {
				refresh(shop, opened).Refused("BAD_CREDENTIALS")
			}
		}
		check()
		checks = append(checks, check)
	}

	loseValkey()
	for _, check := range checks {
		check()
	}
	leaving := shop.StaffLogin("owner")
	leaving.Mutate("sessionEnd").OK()
	leaving.On(second).Query("myAccount { id }").Refused("UNAUTHENTICATED")
	shop.Owner.On(second).Query("myAccount { id }").OK()
}

func TestReinstatingACustomerRevivesNoOldSession(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	buyer := shop.Customer()
	const set = `customerStatusSet(id: ?, status: ?, reason: "核查") { customer { status } }`

	shop.Owner.Mutate(set, buyer.ID, enum("SUSPENDED")).Has("customer.status", "SUSPENDED")
	buyer.Query("me { id }").Refused("UNAUTHENTICATED")
	shop.Anyone.Mutate("customerLogin(code: ?)", buyer.Code).Refused("ACCOUNT_LOCKED")

	shop.Owner.Mutate(set, buyer.ID, enum("ACTIVE")).OK()
	buyer.Query("me { id }").Refused("UNAUTHENTICATED")
	shop.Anyone.Mutate("customerLogin(code: ?)", buyer.Code).OK()

	shop.Staff("CUSTOMERS").Mutate(set, shop.Owner.ID, enum("SUSPENDED")).Refused("NOT_FOUND", "id")
}
