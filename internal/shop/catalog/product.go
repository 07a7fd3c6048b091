package catalog

import (
	"cmp"
	"context"
	"strings"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/platform/rows"
	"larder/internal/shop"
	"larder/internal/shop/audit"
	"larder/internal/shop/idempotency"
	"larder/internal/shop/outbox"
)

const (
	maxDescription = 5000
	maxSubtitle    = 60
	maxUnit        = 20
	maxAttributes  = 30
)

var errManyAttributes = shop.Refuse(shop.Invalid,
	"最多 %d 个属性",
	"A product has at most %d attributes.",
).With(maxAttributes)

var errNeedsGrams = shop.Refuse(shop.Invalid,
	"按重量计库存的商品须填写每份克数",
	"A product that is stocked in grams needs the weight of a portion.")

// Changed is the event of a product being added or edited, after which search indexes it again.
type Changed struct {
	ProductID uuid.UUID `json:"productId"`
}

func (Changed) Topic() string       { return "product.changed" }
func (e Changed) Aggregate() string { return e.ProductID.String() }

// CreateProduct adds the product that draft describes.
func (s *Service) CreateProduct(ctx context.Context, by shop.Actor, draft db.Product) (db.Product, error) {
	create := func(tx *shop.Tx, id uuid.UUID) (db.Product, error) {
		draft.ID, draft.CreatedAt = id, tx.Now
		return saveProduct(ctx, tx, draft, audit.Entry{Action: "productCreate"})
	}
	return idempotency.Create(ctx, s.env, by, (*db.Queries).ProductGet, create)
}

// UpdateProduct locks a product and lets edit change it. With a version, it refuses if the product has been edited
// since. Whoever changes the stock unit must convert the stock too.
func UpdateProduct(
	ctx context.Context, tx *shop.Tx, id uuid.UUID, version *int, edit func(*db.Product),
) (before, after db.Product, err error) {
	before, err = lockProduct(ctx, tx, id, version)
	if err != nil {
		return before, after, err
	}
	after = before
	edit(&after)
	after, err = saveProduct(ctx, tx, after, audit.Entry{Action: "productUpdate", Before: before})
	if err != nil {
		return before, after, err
	}
	saved := Edit{Before: &before, After: after}
	if err := checkNewPortion(ctx, tx, saved); err != nil {
		return before, after, err
	}
	return before, after, followNewPortions(ctx, tx, saved)
}

// LockShared returns those of the products that exist. Until the transaction ends, their stock units cannot change.
func LockShared(ctx context.Context, tx *shop.Tx, productIDs ...uuid.UUID) (map[uuid.UUID]db.Product, error) {
	found, err := tx.ProductsLockShared(ctx, productIDs)
	return rows.Index(found, func(p db.Product) uuid.UUID { return p.ID }), err
}

// BumpProductVersion locks a product and gives it a new version, when another package edits its own
// data about the product.
func BumpProductVersion(ctx context.Context, tx *shop.Tx, id uuid.UUID, version *int) (db.Product, error) {
	product, err := lockProduct(ctx, tx, id, version)
	if err != nil {
		return product, err
	}
	product, err = tx.ProductBumpVersion(ctx, id)
	if err != nil {
		return product, err
	}
	return product, outbox.Add(ctx, tx, Changed{ProductID: id})
}

func lockProduct(ctx context.Context, tx *shop.Tx, id uuid.UUID, version *int) (db.Product, error) {
	product, err := tx.ProductLock(ctx, id)
	if err != nil {
		return product, shop.IfMissing(err, shop.ErrNoProduct.At("id"))
	}
	return product, shop.CheckVersion(version, product.Version)
}

func saveProduct(ctx context.Context, tx *shop.Tx, product db.Product, entry audit.Entry) (db.Product, error) {
	product = tidy(product)
	if err := checkProduct(product); err != nil {
		return product, err
	}
	if product.CategoryID != nil {
		if _, err := tx.CategoryGet(ctx, *product.CategoryID); err != nil {
			return product, shop.IfMissing(err, ErrNoCategory.At("categoryId"))
		}
	}
	if err := rememberListPrices(ctx, tx, product); err != nil {
		return product, err
	}
	product, err := tx.ProductSave(ctx, db.ProductSaveParams{
		ID:            product.ID,
		Code:          product.Code,
		Name:          product.Name,
		CategoryID:    product.CategoryID,
		Part:          product.Part,
		Description:   product.Description,
		PriceFen:      product.PriceFen,
		Unit:          product.Unit,
		UnitGrams:     product.UnitGrams,
		Attributes:    product.Attributes,
		Status:        product.Status,
		CreatedAt:     product.CreatedAt,
		CutOptions:    product.CutOptions,
		Subtitle:      product.Subtitle,
		Tags:          product.Tags,
		SortOrder:     product.SortOrder,
		PurchaseLimit: product.PurchaseLimit,
		StockUnit:     product.StockUnit,
		KeptBack:      product.KeptBack,
		ItemNo:        product.ItemNo,
		Barcodes:      product.Barcodes,
	})
	if err != nil {
		return product, shop.IfDuplicate(err, errCodeTaken)
	}
	if err := checkOwnCodesFree(ctx, tx, product); err != nil {
		return product, err
	}
	if err := outbox.Add(ctx, tx, Changed{ProductID: product.ID}); err != nil {
		return product, err
	}
	entry.Target, entry.After = audit.Target("product", product.ID), product
	return product, audit.Record(ctx, tx, entry)
}

// tidy returns a product as it is stored: with no nil list, and no spaces around its subtitle or tags.
func tidy(product db.Product) db.Product {
	if product.Attributes == nil {
		product.Attributes = map[string]string{}
	}
	product.StockUnit = cmp.Or(product.StockUnit, db.StockUnitPiece)
	product.Subtitle = shop.TrimOptional(product.Subtitle)
	product.Barcodes = TidyBarcodes(product.Barcodes)
	product.CutOptions = append([]string{}, product.CutOptions...)
	product.Tags = append([]string{}, rows.Map(product.Tags, strings.TrimSpace)...)
	return product
}

func checkProduct(product db.Product) error {
	var c shop.Check
	c.Code(product.Code, "code")
	c.Text(product.Name, shop.MaxName, "name")
	c.OptionalText(product.Subtitle, maxSubtitle, "subtitle")
	checkTags(&c, product.Tags)
	c.Int(product.SortOrder, -shop.MaxQuantity, shop.MaxQuantity, "sortOrder")
	c.OptionalText(product.Part, shop.MaxName, "part")
	c.OptionalText(product.Description, maxDescription, "description")
	c.Fen(product.PriceFen, 0, "price")
	c.Text(product.Unit, maxUnit, "unit")
	c.OptionalInt(product.UnitGrams, 1, shop.MaxQuantity, "unitGrams")
	c.That(product.StockUnit != db.StockUnitGram || product.UnitGrams != nil, errNeedsGrams, "unitGrams")
	c.OptionalInt(product.PurchaseLimit, 1, shop.MaxQuantity, "purchaseLimit")
	c.Quantity(product.KeptBack, 0, product.StockUnit, "keptBack")
	checkCutOptions(&c, product.CutOptions)
	checkCodes(&c, product)
	c.That(len(product.Attributes) <= maxAttributes, errManyAttributes, "attributes")
	for name, value := range product.Attributes {
		if !c.Text(name, shop.MaxName, "attributes") {
			break
		}
		if !c.Text(value, shop.MaxNote, "attributes") {
			break
		}
	}
	return c.Err()
}

// CountSales adds some lines' units to their products' sales or, with a sign of -1, takes them off.
func CountSales(ctx context.Context, tx *shop.Tx, lines []db.OrderItem, sign int) error {
	units := map[uuid.UUID]int{}
	for _, line := range lines {
		units[line.ProductID] += sign * line.Quantity
	}
	var sold db.ProductsAddSalesParams
	for productID, quantity := range units {
		sold.IDs = append(sold.IDs, productID)
		sold.Units = append(sold.Units, quantity)
	}
	return tx.Later.ProductsAddSales(ctx, sold)
}
