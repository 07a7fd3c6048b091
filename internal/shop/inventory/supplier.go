package inventory

import (
	"context"
	"strings"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/platform/phone"
	"larder/internal/shop"
	"larder/internal/shop/audit"
	"larder/internal/shop/idempotency"
)

var (
	errNoSupplier    = shop.Refuse(shop.NotFound, "供应商不存在", "There is no such supplier.").At("id")
	errSupplierTaken = shop.Refuse(shop.Taken, "已有同名供应商", "Another supplier has this name.").At("name")
)

// A Supplier is whom goods come from. None is ever deleted, because the law requires the record.
type Supplier struct {
	Name                    string
	Address, Contact, Phone *string
}

// CreateSupplier adds a supplier.
func (s *Service) CreateSupplier(ctx context.Context, by shop.Actor, in Supplier) (db.Supplier, error) {
	create := func(tx *shop.Tx, id uuid.UUID) (db.Supplier, error) {
		return s.saveSupplier(ctx, tx, id, in, audit.Entry{Action: "supplierCreate"})
	}
	return idempotency.Create(ctx, s.env, by, (*db.Queries).SupplierLock, create)
}

// UpdateSupplier replaces a supplier's details. Batches keep the name under which they came in.
func (s *Service) UpdateSupplier(
	ctx context.Context, by shop.Actor, id uuid.UUID, version *int, in Supplier,
) (db.Supplier, error) {
	return shop.Transact(ctx, s.env, by, func(tx *shop.Tx) (db.Supplier, error) {
		before, err := tx.SupplierLock(ctx, id)
		if err != nil {
			return before, shop.IfMissing(err, errNoSupplier)
		}
		if err := shop.CheckVersion(version, before.Version); err != nil {
			return before, err
		}
		return s.saveSupplier(ctx, tx, id, in, audit.Entry{Action: "supplierUpdate", Before: s.auditView(before)})
	})
}

func (s *Service) saveSupplier(
	ctx context.Context, tx *shop.Tx, id uuid.UUID, in Supplier, entry audit.Entry,
) (db.Supplier, error) {
	row := db.SupplierSaveParams{ID: id, Name: strings.TrimSpace(in.Name), Address: in.Address, Contact: in.Contact}
	var c shop.Check
	c.Text(row.Name, shop.MaxName, "name")
	c.OptionalText(in.Address, shop.MaxNote, "address")
	c.OptionalText(in.Contact, shop.MaxName, "contact")
	if in.Phone != nil {
		number, ok := phone.Parse(*in.Phone)
		if c.That(ok, shop.ErrBadPhone, "phone") {
			row.PhoneSealed = s.env.Keys.Seal(number)
		}
	}
	if err := c.Err(); err != nil {
		return db.Supplier{}, err
	}
	saved, err := tx.SupplierSave(ctx, row)
	if err != nil {
		return saved, shop.IfDuplicate(err, errSupplierTaken)
	}
	entry.Target, entry.After = audit.Target("supplier", id), s.auditView(saved)
	return saved, audit.Record(ctx, tx, entry)
}

// auditView returns a supplier as the audit log stores it. The phone number is masked rather than
// sealed (encrypted), because an audit row is never rewritten, not even when the secret changes.
func (s *Service) auditView(supplier db.Supplier) any {
	state := struct {
		db.Supplier
		PhoneSealed []byte  `json:"phoneSealed,omitempty"`
		Phone       *string `json:"phone"`
	}{Supplier: supplier}
	if number, err := s.env.Keys.Open(supplier.PhoneSealed); err == nil {
		state.Phone = new(phone.Mask(number))
	}
	return state
}

// ensureSupplier returns the supplier that has a name, and creates it if there is none.
func ensureSupplier(ctx context.Context, tx *shop.Tx, name string) (db.Supplier, error) {
	if err := tx.SupplierEnsure(ctx, db.SupplierEnsureParams{ID: shop.NewID(), Name: name}); err != nil {
		return db.Supplier{}, err
	}
	return tx.SupplierByName(ctx, name)
}
