package coupon

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/shop"
	"larder/internal/shop/audit"
	"larder/internal/shop/idempotency"
)

const (
	maxScope     = 200
	maxValidDays = 3650
)

var (
	errNoGoods   = shop.Refuse(shop.NotFound, "商品或分类不存在", "There is no such product or category.")
	errWrongType = shop.Refuse(shop.Invalid, "该项与优惠券类型不符", "This does not fit the coupon's type.")
	errIssued    = shop.Refuse(shop.WrongState, "已有顾客领到该券，不能再改时间", "Some of these coupons have been issued, so the dates cannot change.")
	errWideScope = shop.Refuse(shop.Invalid, "最多 %d 项", "This may list at most %d.").With(maxScope)
)

// A Service makes templates and issues their coupons.
type Service struct{ env *shop.Env }

// New returns the service.
func New(env *shop.Env) *Service { return &Service{env} }

// CreateTemplate adds a template.
func (s *Service) CreateTemplate(ctx context.Context, by shop.Actor, t db.CouponTemplateAddParams) (db.CouponTemplate, error) {
	if err := checkTerms(t); err != nil {
		return db.CouponTemplate{}, err
	}
	return idempotency.Create(ctx, s.env, by, (*db.Queries).CouponTemplateLock, func(tx *shop.Tx, id uuid.UUID) (db.CouponTemplate, error) {
		if err := checkScope(ctx, tx, t); err != nil {
			return db.CouponTemplate{}, err
		}
		t.ID = id
		added, err := tx.CouponTemplateAdd(ctx, t)
		if err != nil {
			return added, err
		}
		return added, audit.Record(ctx, tx, audit.Entry{Action: "couponTemplateCreate", Target: audit.Target("couponTemplate", t.ID), After: added})
	})
}

// UpdateTemplate lets edit rename a template, change its quantity, stop it or, while none has been issued,
// change its dates. The terms of coupons that customers hold never change.
func (s *Service) UpdateTemplate(ctx context.Context, by shop.Actor, id uuid.UUID, version *int, edit func(*db.CouponTemplate)) (db.CouponTemplate, error) {
	return shop.Transact(ctx, s.env, by, func(tx *shop.Tx) (db.CouponTemplate, error) {
		before, err := tx.CouponTemplateLock(ctx, id)
		if err != nil {
			return before, shop.IfMissing(err, shop.ErrNoTemplate.At("id"))
		}
		if err := shop.CheckVersion(version, before.Version); err != nil {
			return before, err
		}
		after, issued := before, before.Quantity-before.Remaining
		edit(&after)
		var c shop.Check
		c.Text(after.Name, shop.MaxName, "name")
		c.Int(after.Quantity, max(issued, 1), shop.MaxQuantity, "quantity")
		c.Period(after.StartsAt, after.EndsAt)
		c.That(issued == 0 || after.StartsAt.Equal(before.StartsAt), errIssued, "startsAt")
		c.That(issued == 0 || after.EndsAt.Equal(before.EndsAt), errIssued, "endsAt")
		if err := c.Err(); err != nil {
			return before, err
		}
		after.Remaining, after.Version = after.Quantity-issued, before.Version+1
		if after, err = saveTemplate(ctx, tx, after); err != nil {
			return after, err
		}
		return after, audit.Record(ctx, tx, audit.Entry{Action: "couponTemplateUpdate", Target: audit.Target("couponTemplate", id), Before: before, After: after})
	})
}

func saveTemplate(ctx context.Context, tx *shop.Tx, t db.CouponTemplate) (db.CouponTemplate, error) {
	return tx.CouponTemplateSave(ctx, db.CouponTemplateSaveParams{
		ID: t.ID, Name: t.Name, Quantity: t.Quantity, Remaining: t.Remaining, Stopped: t.Stopped,
		StartsAt: t.StartsAt, EndsAt: t.EndsAt, Version: t.Version,
	})
}

func checkTerms(t db.CouponTemplateAddParams) error {
	var c shop.Check
	c.Text(t.Name, shop.MaxName, "name")
	c.That((t.Type == db.CouponTypeFixed) == (t.AmountOffFen != nil), errWrongType, "amountOff")
	c.That((t.Type == db.CouponTypeDiscount) == (t.PercentOff != nil), errWrongType, "percentOff")
	c.That(t.Type == db.CouponTypeDiscount || t.MaxOffFen == nil, errWrongType, "maxOff")
	c.OptionalFen(t.AmountOffFen, 1, "amountOff")
	c.OptionalInt(t.PercentOff, 1, 100, "percentOff")
	c.OptionalFen(t.MaxOffFen, 1, "maxOff")
	c.Fen(t.MinSpendFen, 0, "minSpend")
	c.Int(t.Quantity, 1, shop.MaxQuantity, "quantity")
	c.Int(t.PerCustomer, 1, shop.MaxQuantity, "perCustomer")
	c.OptionalInt(t.ValidDays, 1, maxValidDays, "validDays")
	c.Period(t.StartsAt, t.EndsAt)
	c.That(len(t.ProductIDs) <= maxScope, errWideScope, "productIds")
	c.That(len(t.CategoryIDs) <= maxScope, errWideScope, "categoryIds")
	return c.Err()
}

func checkScope(ctx context.Context, tx *shop.Tx, t db.CouponTemplateAddParams) error {
	products, err := tx.ProductsByID(ctx, t.ProductIDs)
	if err != nil {
		return err
	}
	categories, err := tx.CategoryList(ctx)
	if err != nil {
		return err
	}
	var c shop.Check
	for i, id := range t.ProductIDs {
		c.That(slices.ContainsFunc(products, func(p db.Product) bool { return p.ID == id }), errNoGoods, "productIds", i)
	}
	for i, id := range t.CategoryIDs {
		c.That(slices.ContainsFunc(categories, func(k db.Category) bool { return k.ID == id }), errNoGoods, "categoryIds", i)
	}
	return c.Err()
}
