package auth

import (
	"context"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/shop"
	"larder/internal/shop/audit"
	"larder/internal/shop/idempotency"
)

var (
	errNoAccount          = shop.Refuse(shop.NotFound, "账号不存在", "There is no such account.").At("id")
	errUsernameTaken      = shop.Refuse(shop.Taken, "用户名已被使用", "This username is taken.").At("username")
	errOnlyCustomerCloses = shop.Refuse(shop.Invalid,
		"只有顾客本人才能注销账号",
		"Only a customer can close their account.")
	errRiderRole = shop.Refuse(shop.Invalid, "骑手没有员工角色", "A rider cannot be given a staff role.").At("roleId")
)

// A NewAccount is a member of staff or, without a role, a rider.
type NewAccount struct {
	Username, Name, Password string
	RoleID                   *uuid.UUID
}

// CreateAccount adds a member of staff or a rider.
func (s *Service) CreateAccount(
	ctx context.Context, by shop.Actor, in NewAccount,
) (account db.AdminAccount, err error) {
	var c shop.Check
	c.Code(foldUsername(in.Username), "username")
	c.Text(in.Name, shop.MaxName, "name")
	if err := c.Err(); err != nil {
		return account, err
	}
	hash, err := hashNewPassword(ctx, in.Password, "password")
	if err != nil {
		return account, err
	}
	err = s.changeAccess(ctx, by, func(tx *shop.Tx, grantor grantable) error {
		if err := grantor.checkRole(in.RoleID, "roleId"); err != nil {
			return err
		}
		id, err := idempotency.OnceIfKeyed(ctx, tx, func() (uuid.UUID, error) { return addAccount(ctx, tx, in, hash) })
		if err != nil {
			return err
		}
		account, err = tx.AccountGet(ctx, id)
		return err
	})
	return account, err
}

func addAccount(ctx context.Context, tx *shop.Tx, in NewAccount, passwordHash string) (uuid.UUID, error) {
	id := shop.NewID()
	credential := db.CredentialAddParams{
		ID:           id,
		Kind:         db.CredentialKindDriver,
		PasswordHash: &passwordHash,
		CreatedAt:    tx.Now,
	}
	if in.RoleID != nil {
		credential.Kind = db.CredentialKindPassword
	}
	if err := tx.CredentialAdd(ctx, credential); err != nil {
		return id, err
	}
	row := db.AccountAddParams{ID: id, Username: foldUsername(in.Username), Name: in.Name, RoleID: in.RoleID}
	account, err := tx.AccountAdd(ctx, row)
	if err != nil {
		return id, shop.IfDuplicate(err, errUsernameTaken)
	}
	entry := audit.Entry{Action: "staffCreate", Target: audit.Target("staff", id), After: account}
	return id, audit.Record(ctx, tx, entry)
}

// UpdateAccount changes a name or a role; nil leaves it as it is.
func (s *Service) UpdateAccount(
	ctx context.Context, by shop.Actor, id uuid.UUID, version *int, name *string, roleID *uuid.UUID,
) (account db.AdminAccount, err error) {
	err = s.changeAccess(ctx, by, func(tx *shop.Tx, grantor grantable) error {
		before, err := grantor.editableAccount(ctx, tx, id)
		if err != nil {
			return err
		}
		if err := shop.CheckVersion(version, before.Version); err != nil {
			return err
		}
		var c shop.Check
		after := db.AccountSaveParams{ID: id, Name: before.Name, RoleID: before.RoleID}
		if name != nil {
			c.Text(*name, shop.MaxName, "name")
			after.Name = *name
		}
		if roleID != nil {
			isStaff := before.RoleID != nil
			c.That(isStaff, errRiderRole)
			if isStaff {
				refusals := shop.RefusalsIn(grantor.checkRole(roleID, "roleId"))
				c.Refusals = append(c.Refusals, refusals...)
			}
			after.RoleID = roleID
		}
		if err := c.Err(); err != nil {
			return err
		}
		account, err = tx.AccountSave(ctx, after)
		if err != nil {
			return err
		}
		entry := audit.Entry{Action: "staffUpdate", Target: audit.Target("staff", id), Before: before, After: account}
		return audit.Record(ctx, tx, entry)
	})
	return account, err
}

// SetStaffStatus suspends or reinstates a member of staff or a rider.
func (s *Service) SetStaffStatus(
	ctx context.Context, by shop.Actor, id uuid.UUID, to db.AccountStatus, reason string,
) error {
	return s.changeAccess(ctx, by, func(tx *shop.Tx, grantor grantable) error {
		if _, err := grantor.editableAccount(ctx, tx, id); err != nil {
			return err
		}
		return setStatus(ctx, tx, false, id, to, reason)
	})
}

// SetCustomerStatus suspends or reinstates a customer.
func (s *Service) SetCustomerStatus(
	ctx context.Context, by shop.Actor, id uuid.UUID, to db.AccountStatus, reason string,
) error {
	return s.env.InTx(ctx, by, func(tx *shop.Tx) error { return setStatus(ctx, tx, true, id, to, reason) })
}

// CloseAccount ends a customer's sessions and erases their WeChat identity, which can then register again.
func CloseAccount(ctx context.Context, tx *shop.Tx, id uuid.UUID) error {
	return tx.CredentialClose(ctx, id)
}

// setStatus suspends or reinstates a customer or, if customer is false, a member of staff or a rider.
// Suspending ends the account's sessions, and reinstating does not bring them back.
func setStatus(
	ctx context.Context, tx *shop.Tx, customer bool, id uuid.UUID, to db.AccountStatus, reason string,
) error {
	var c shop.Check
	c.That(to != db.AccountStatusClosed, errOnlyCustomerCloses, "status")
	c.Text(reason, shop.MaxNote, "reason")
	if err := c.Err(); err != nil {
		return err
	}
	credential, err := tx.CredentialLock(ctx, id)
	if err != nil {
		return shop.IfMissing(err, errNoAccount)
	}
	if customer != (credential.Kind == db.CredentialKindWechat) {
		return errNoAccount
	}
	if credential.Status == db.AccountStatusClosed {
		return shop.ErrAccountClosed
	}
	kind := "staff"
	if customer {
		kind = "customer"
	}
	entry := audit.Entry{
		Action: kind + "StatusSet",
		Target: audit.Target(kind, id),
		Before: credential.Status,
		After:  to,
		Reason: reason,
	}
	credential.Status = to
	if to == db.AccountStatusSuspended {
		credential.TokenVersion++
	}
	if err := saveCredential(ctx, tx, credential); err != nil {
		return err
	}
	return audit.Record(ctx, tx, entry)
}
