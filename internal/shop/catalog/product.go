package catalog

import (
	"context"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/shop"
	"larder/internal/shop/audit"
	"larder/internal/shop/idempotency"
	"larder/internal/shop/outbox"
)

const (
	maxDescription = 5000
	maxUnit        = 20
	maxAttributes  = 30
)

var errManyAttributes = shop.Refuse(shop.Invalid, "最多 %d 个属性", "A product has at most %d attributes.").With(maxAttributes)

// Changed is the event of a product being added or edited, after which search indexes it again.
type Changed struct {
	ProductID uuid.UUID `json:"productId"`
}

func (Changed) Topic() string       { return "product.changed" }
func (e Changed) Aggregate() string { return e.ProductID.String() }

// CreateProduct adds the product that draft describes.
func (s *Service) CreateProduct(ctx context.Context, by shop.Actor, draft db.Product) (db.Product, error) {
	return idempotency.Create(ctx, s.env, by, (*db.Queries).ProductGet, func(tx *shop.Tx, id uuid.UUID) (db.Product, error) {
		draft.ID, draft.CreatedAt = id, tx.Now
		return saveProduct(ctx, tx, draft, audit.Entry{Action: "productCreate"})
	})
}

// UpdateProduct lets edit change a product. With a version, it refuses if the
// product has been edited since.
func (s *Service) UpdateProduct(ctx context.Context, by shop.Actor, id uuid.UUID, version *int, edit func(*db.Product)) (db.Product, error) {
	return shop.Transact(ctx, s.env, by, func(tx *shop.Tx) (db.Product, error) {
		before, err := lockProduct(ctx, tx, id, version)
		if err != nil {
			return before, err
		}
		after := before
		edit(&after)
		return saveProduct(ctx, tx, after, audit.Entry{Action: "productUpdate", Before: before})
	})
}

// BumpProductVersion locks a product and gives it a new version, for an edit of what another owner keeps of it.
func BumpProductVersion(ctx context.Context, tx *shop.Tx, id uuid.UUID, version *int) (db.Product, error) {
	p, err := lockProduct(ctx, tx, id, version)
	if err != nil {
		return p, err
	}
	if p, err = tx.ProductBumpVersion(ctx, id); err != nil {
		return p, err
	}
	return p, outbox.Add(ctx, tx, Changed{ProductID: id})
}

func lockProduct(ctx context.Context, tx *shop.Tx, id uuid.UUID, version *int) (db.Product, error) {
	p, err := tx.ProductLock(ctx, id)
	if err != nil {
		return p, shop.IfMissing(err, shop.ErrNoProduct.At("id"))
	}
	return p, shop.CheckVersion(version, p.Version)
}

func saveProduct(ctx context.Context, tx *shop.Tx, p db.Product, entry audit.Entry) (db.Product, error) {
	if err := checkProduct(p); err != nil {
		return p, err
	}
	if p.CategoryID != nil {
		if _, err := tx.CategoryGet(ctx, *p.CategoryID); err != nil {
			return p, shop.IfMissing(err, ErrNoCategory.At("categoryId"))
		}
	}
	if p.Attributes == nil {
		p.Attributes = map[string]string{}
	}
	p, err := tx.ProductSave(ctx, db.ProductSaveParams{
		ID: p.ID, Code: p.Code, Name: p.Name, CategoryID: p.CategoryID, Part: p.Part, Description: p.Description,
		PriceFen: p.PriceFen, Unit: p.Unit, UnitGrams: p.UnitGrams, Attributes: p.Attributes, Status: p.Status, CreatedAt: p.CreatedAt,
		CutOptions: append([]string{}, p.CutOptions...), PurchaseLimit: p.PurchaseLimit,
	})
	if err != nil {
		return p, shop.IfDuplicate(err, errCodeTaken)
	}
	if err := outbox.Add(ctx, tx, Changed{ProductID: p.ID}); err != nil {
		return p, err
	}
	entry.Target, entry.After = audit.Target("product", p.ID), p
	return p, audit.Record(ctx, tx, entry)
}

func checkProduct(p db.Product) error {
	var c shop.Check
	c.Code(p.Code, "code")
	c.Text(p.Name, shop.MaxName, "name")
	c.OptionalText(p.Part, shop.MaxName, "part")
	c.OptionalText(p.Description, maxDescription, "description")
	c.Fen(p.PriceFen, 0, "price")
	c.Text(p.Unit, maxUnit, "unit")
	c.OptionalInt(p.UnitGrams, 1, shop.MaxQuantity, "unitGrams")
	c.OptionalInt(p.PurchaseLimit, 1, shop.MaxQuantity, "purchaseLimit")
	checkCutOptions(&c, p.CutOptions)
	c.That(len(p.Attributes) <= maxAttributes, errManyAttributes, "attributes")
	for name, value := range p.Attributes {
		if !c.Text(name, shop.MaxName, "attributes") || !c.Text(value, shop.MaxNote, "attributes") {
			break
		}
	}
	return c.Err()
}

// CountSales adds the units of lines to their products' sales or, with a sign of -1, takes them off.
func CountSales(ctx context.Context, tx *shop.Tx, lines []db.OrderItem, sign int) error {
	var sold db.ProductsAddSalesParams
	for _, line := range lines {
		sold.IDs = append(sold.IDs, line.ProductID)
		sold.Units = append(sold.Units, sign*line.Quantity)
	}
	if err := tx.ProductsLock(ctx, sold.IDs); err != nil {
		return err
	}
	return tx.ProductsAddSales(ctx, sold)
}
