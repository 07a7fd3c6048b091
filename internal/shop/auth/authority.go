package auth

import (
	"context"
	"slices"
	"strings"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/platform/rows"
	"larder/internal/shop"
)

var errNotHeld = shop.Refuse(shop.Forbidden, "这涉及你没有的权限：%s", "This concerns permissions that you do not hold: %s.")

// riderPermissions stand for a rider's account, which sees delivery tasks and their addresses.
var riderPermissions = []string{string(db.PermissionDelivery)}

// An authority says what one actor may do to staff and roles: grant only the
// permissions that they hold, and change only accounts and roles that hold no others.
type authority struct {
	roles map[uuid.UUID]Role
	held  []string
}

// loadAuthority reads the actor's permissions anew, since they may have lost some while they waited for the lock.
func loadAuthority(ctx context.Context, tx *shop.Tx) (authority, error) {
	roles, err := tx.RoleList(ctx)
	if err != nil {
		return authority{}, err
	}
	a := authority{roles: rows.Index(roles, func(r Role) uuid.UUID { return r.ID })}
	if tx.By.IsSystem() {
		a.held = a.roles[OwnerRoleID].Permissions
		return a, nil
	}
	account, err := tx.AccountGet(ctx, tx.By.ID)
	if shop.IfMissing(err, nil) != nil {
		return a, err
	}
	if account.RoleID != nil {
		a.held = a.roles[*account.RoleID].Permissions
	}
	return a, a.cover([]string{string(db.PermissionAdmin)})
}

// cover refuses permissions that the actor does not hold, and names them.
func (a authority) cover(permissions []string, field ...any) error {
	lacking := slices.DeleteFunc(slices.Clone(permissions), func(p string) bool { return slices.Contains(a.held, p) })
	if len(lacking) > 0 {
		return errNotHeld.With(strings.ToUpper(strings.Join(lacking, ", "))).At(field...)
	}
	return nil
}

// coverRole is [authority.cover] for an account with this role or, with none, for a rider.
func (a authority) coverRole(id *uuid.UUID, field string) error {
	if id == nil {
		return a.cover(riderPermissions, field)
	}
	role, ok := a.roles[*id]
	if !ok {
		return errNoRole.At(field)
	}
	return a.cover(role.Permissions, field)
}

// manage returns an account that the actor may change.
func (a authority) manage(ctx context.Context, tx *shop.Tx, id uuid.UUID) (db.AdminAccount, error) {
	account, err := tx.AccountGet(ctx, id)
	if err != nil {
		return account, shop.IfMissing(err, errNoAccount)
	}
	return account, a.coverRole(account.RoleID, "id")
}

// editRole returns a role that the actor may change.
func (a authority) editRole(id uuid.UUID) (Role, error) {
	role := a.roles[id]
	if role.BuiltIn {
		return role, errBuiltIn
	}
	return role, a.coverRole(&id, "id")
}
