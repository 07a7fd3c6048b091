package people_test

import (
	"maps"
	"testing"
	"time"

	"larder/internal/dev/shoptest"
)

func refresh(shop *shoptest.Shop, opened shoptest.Response) shoptest.Response {
	token := opened.Text("session.refreshToken")
	return shop.Anyone.Mutate("sessionRefresh(refreshToken: ?) { session { accessToken refreshToken } }", token)
}

func clientOf(shop *shoptest.Shop, opened shoptest.Response) *shoptest.Client {
	return shop.WithToken(opened.OK().Text("session.accessToken"))
}

func TestAReusedRefreshTokenEndsItsSession(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	first := logIn(shop, "owner", shoptest.Password)
	shop.Advance(15 * time.Minute)
	clientOf(shop, first).Query("myAccount { id }").Refused("UNAUTHENTICATED")
	second := refresh(shop, first)
	shop.Anyone.Mutate("sessionRefresh(refreshToken: ?)", second.Text("session.accessToken")).Refused("BAD_CREDENTIALS")

	refresh(shop, first).Refused("BAD_CREDENTIALS") // so soon, it is only another tab
	clientOf(shop, second).Query("myAccount { id }").OK()

	shop.Advance(time.Minute)
	refresh(shop, first).Refused("BAD_CREDENTIALS")
	clientOf(shop, second).Query("myAccount { id }").Refused("UNAUTHENTICATED")
	refresh(shop, second).Refused("BAD_CREDENTIALS")
}

func TestOneOfManyRefreshesAtOnceWins(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	opened := logIn(shop, "owner", shoptest.Password)
	codes := shoptest.Concurrently(6, func(int) shoptest.Response { return refresh(shop, opened) })
	if want := map[string]int{"": 1, "BAD_CREDENTIALS": 5}; !maps.Equal(codes, want) {
		t.Errorf("responses = %v, want %v", codes, want)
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
	newRole := func(name string, permissions []enum) (id string) {
		const create = "staffRoleCreate(input: {name: ?, permissions: ?}) { role { id } }"
		return shop.Owner.Mutate(create, name, permissions).OK().Text("role.id")
	}
	idle := newRole("idle", []enum{})

	type clerk struct {
		*shoptest.Client
		name, roleID string
	}
	var checks []func()
	for _, revocation := range []struct {
		want   string
		revoke func(clerk) shoptest.Response
	}{
		{"UNAUTHENTICATED", func(c clerk) shoptest.Response { return c.Mutate("sessionEnd") }},
		{"UNAUTHENTICATED", func(c clerk) shoptest.Response {
			return shop.StaffLogin(c.name).Mutate("sessionEnd(everywhere: true)")
		}},
		{"UNAUTHENTICATED", func(c clerk) shoptest.Response {
			const change = `passwordChange(currentPassword: ?, newPassword: "another password")`
			return shop.StaffLogin(c.name).Mutate(change, shoptest.Password)
		}},
		{"UNAUTHENTICATED", func(c clerk) shoptest.Response {
			return shop.Owner.Mutate(`staffPasswordReset(id: ?, password: "another password")`, c.ID)
		}},
		{"UNAUTHENTICATED", func(c clerk) shoptest.Response {
			return shop.Owner.Mutate(`staffStatusSet(id: ?, status: SUSPENDED, reason: "离职")`, c.ID)
		}},
		{"FORBIDDEN", func(c clerk) shoptest.Response {
			return shop.Owner.Mutate("staffUpdate(id: ?, roleId: ?)", c.ID, idle)
		}},
		{"FORBIDDEN", func(c clerk) shoptest.Response {
			return shop.Owner.Mutate("staffRoleUpdate(id: ?, input: {name: ?, permissions: [CATALOG]})", c.roleID, c.name)
		}},
	} {
		who := clerk{name: shop.Unique("clerk"), roleID: newRole(shop.Unique("role"), []enum{"ORDERS"})}
		const create = `staffCreate(input: {username: ?, name: "李", password: ?, roleId: ?}) { account { id } }`
		account := shop.Owner.Mutate(create, who.name, shoptest.Password, who.roleID)
		opened := logIn(shop, who.name, shoptest.Password)
		who.Client = clientOf(shop, opened)
		who.ID = account.Text("account.id")
		who.On(second).Query("orders { totalCount }").OK()

		revocation.revoke(who).OK()
		check := func() {
			who.On(second).Query("orders { totalCount }").Refused(revocation.want)
			if revocation.want == "UNAUTHENTICATED" {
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
