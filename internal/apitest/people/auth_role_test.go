package people_test

import (
	"testing"

	"larder/internal/dev/shoptest"
	"larder/internal/shop/auth"
)

const suspend = `staffStatusSet(id: ?, status: SUSPENDED, reason: "离职")`

func roleOf(c *shoptest.Client) string {
	return c.Query("myAccount { role { id } }").OK().Text("role.id")
}

func TestTheShopAlwaysKeepsAnAdministrator(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	clerks := roleOf(shop.Staff("ORDERS"))
	shop.Owner.Mutate(suspend, shop.Owner.ID).Refused("WRONG_STATE")
	shop.Owner.Mutate("staffUpdate(id: ?, roleId: ?)", shop.Owner.ID, clerks).Refused("WRONG_STATE")

	successor := shop.Staff("ADMIN")
	shop.Owner.Mutate(suspend, shop.Owner.ID).OK()
	successor.Mutate(`staffRoleUpdate(id: ?, input: {name: "none", permissions: []})`, roleOf(successor)).
		Refused("WRONG_STATE")
	successor.Query("myAccount { role { permissions } }").Has("role.permissions", []string{"ADMIN"})
}

func TestTwoAdministratorsCannotBothLeaveAtOnce(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	both := []*shoptest.Client{shop.Owner, shop.Staff("ADMIN").On(shop.AddServer())}
	codes := shoptest.Concurrently(2, func(i int) shoptest.Response { return both[i].Mutate(suspend, both[i].ID) })
	if codes[""] != 1 || codes["WRONG_STATE"] != 1 {
		t.Errorf("responses = %v, want one refused", codes)
	}
}

func TestRolesAndAccountsKeepTheirRules(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	owner := shop.Owner
	used := roleOf(shop.Staff("ORDERS"))
	allPermissions := owner.Query(`__type(name: "Permission") { enumValues { name } }`).Get("enumValues.#").Int()
	owner.Query("myAccount { role { builtIn permissions } }").
		Has("role.builtIn", true, "role.permissions.#", allPermissions)

	owner.Mutate(`staffRoleUpdate(id: ?, input: {name: "x", permissions: [ADMIN]})`, auth.OwnerRoleID).
		Refused("WRONG_STATE", "id")
	owner.Mutate("staffRoleDelete(id: ?)", used).Refused("WRONG_STATE", "id")
	owner.Mutate(`staffRoleCreate(input: {name: "owner", permissions: []})`).Refused("TAKEN", "input.name")
	owner.Mutate(`staffCreate(input: {username: "OWNER", name: "x", password: ?})`, shoptest.Password).
		Refused("TAKEN", "input.username")
	owner.Mutate("staffUpdate(id: ?, roleId: ?)", shop.Rider().ID, used).Refused("INVALID", "roleId")
	owner.Query("staffAccounts(riders: true) { totalCount nodes { role { id } } }").
		Has("totalCount", 1, "nodes.0.role", nil)
}

func TestNobodyGrantsOrTakesOverWhatTheyDoNotHold(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	admin := shop.Staff("ADMIN", "ORDERS")
	packer := shop.Staff("ORDERS")
	cashier := shop.Staff("ORDERS", "REFUNDS")
	rider := shop.Rider()
	const (
		create = `staffCreate(input: {username: ?, name: "x", password: "a new password", roleId: ?})`
		reset  = `staffPasswordReset(id: ?, password: "a new password")`
		edit   = `staffRoleUpdate(id: ?, input: {name: "x", permissions: ?})`
	)
	unused := shop.Owner.Mutate(`staffRoleCreate(input: {name: "books", permissions: [FINANCE]}) { role { id } }`).
		OK().Text("role.id")

	for _, role := range []string{auth.OwnerRoleID.String(), roleOf(cashier)} {
		admin.Mutate(create, "new", role).Refused("FORBIDDEN", "input.roleId")
		admin.Mutate("staffUpdate(id: ?, roleId: ?)", admin.ID, role).Refused("FORBIDDEN", "roleId")
		admin.Mutate("staffUpdate(id: ?, roleId: ?)", packer.ID, role).Refused("FORBIDDEN", "roleId")
	}
	admin.Mutate(create, "new", nil).Refused("FORBIDDEN", "input.roleId")
	admin.Mutate(`staffRoleCreate(input: {name: "x", permissions: [ORDERS, FINANCE]})`).
		Refused("FORBIDDEN", "input.permissions")
	admin.Mutate(edit, roleOf(admin), []enum{"ADMIN", "CUSTOMERS"}).Refused("FORBIDDEN", "input.permissions")
	admin.Mutate(edit, roleOf(cashier), []enum{"ORDERS"}).Refused("FORBIDDEN", "id")
	admin.Mutate("staffRoleDelete(id: ?)", unused).Refused("FORBIDDEN", "id")
	for _, other := range []*shoptest.Client{shop.Owner, cashier, rider} {
		admin.Mutate(reset, other.ID).Refused("FORBIDDEN", "id")
		admin.Mutate(suspend, other.ID).Refused("FORBIDDEN", "id")
		admin.Mutate("staffUpdate(id: ?, roleId: ?)", other.ID, roleOf(packer)).Refused("FORBIDDEN", "id")
	}

	admin.Mutate(create, "new", roleOf(packer)).OK()
	admin.Mutate(edit, roleOf(packer), []enum{"ADMIN"}).OK()
	admin.Mutate(reset, packer.ID).OK()
	admin.Mutate(suspend, packer.ID).OK()
	shop.Staff("ADMIN", "DELIVERY").Mutate(reset, rider.ID).OK()
}
