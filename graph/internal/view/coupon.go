package view

import (
	"context"

	"github.com/google/uuid"

	"larder/db"
	"larder/graph/model"
	"larder/internal/shop/coupon"
)

func CouponTemplate(t db.CouponTemplate) *model.CouponTemplate {
	return &model.CouponTemplate{
		ID: t.ID, Name: t.Name, Type: upper[model.CouponType](t.Type),
		AmountOff: t.AmountOffFen, PercentOff: t.PercentOff, MaxOff: t.MaxOffFen, MinSpend: t.MinSpendFen,
		CategoryIds: t.CategoryIDs, ProductIds: t.ProductIDs,
		Quantity: t.Quantity, Remaining: t.Remaining, PerCustomer: t.PerCustomer,
		StartsAt: t.StartsAt, EndsAt: t.EndsAt, ValidDays: t.ValidDays,
		Distribution: upper[model.CouponDistribution](t.Distribution), Stopped: t.Stopped, Version: t.Version,
	}
}

func (v *View) LoadCouponTemplate(ctx context.Context, id uuid.UUID) (*model.CouponTemplate, error) {
	return load(v, "coupon template", &v.templates, id, func(ids []uuid.UUID) (map[uuid.UUID]*model.CouponTemplate, error) {
		found, err := v.app.DB.CouponTemplatesByID(ctx, ids)
		return index(found, func(t db.CouponTemplate) (uuid.UUID, *model.CouponTemplate) { return t.ID, CouponTemplate(t) }), err
	})
}

func (v *View) Coupon(c db.UserCoupon) *model.Coupon {
	v.templates.note(c.TemplateID)
	return &model.Coupon{
		ID: c.ID, TemplateID: c.TemplateID, Status: upper[model.CouponStatus](coupon.StatusAt(c, v.app.Now())), StartsAt: c.StartsAt, ExpiresAt: c.ExpiresAt,
	}
}

// LoadCoupon returns nil for no id.
func (v *View) LoadCoupon(ctx context.Context, id *uuid.UUID) (*model.Coupon, error) {
	if id == nil {
		return nil, nil
	}
	return load(v, "coupon", &v.coupons, *id, func(ids []uuid.UUID) (map[uuid.UUID]*model.Coupon, error) {
		found, err := v.app.DB.CouponsByID(ctx, ids)
		return index(found, func(c db.UserCoupon) (uuid.UUID, *model.Coupon) { return c.ID, v.Coupon(c) }), err
	})
}

func (v *View) LoadCoupons(ctx context.Context, customerID uuid.UUID, status *db.CouponStatus, p Page[uuid.UUID]) (*model.CouponConnection, error) {
	list, now := "coupons", v.app.Now()
	if status != nil {
		list += " " + string(*status)
	}
	count := func(customerID uuid.UUID) (int64, error) {
		return load(v, list+" count", &v.people, customerID, func(ids []uuid.UUID) (map[uuid.UUID]int64, error) {
			found, err := v.app.DB.CouponCountsByUser(ctx, db.CouponCountsByUserParams{UserIDs: ids, Status: status, Now: now})
			return index(found, func(row db.CouponCountsByUserRow) (uuid.UUID, int64) { return row.UserID, row.Count }), err
		})
	}
	return load(v, pageName[uuid.UUID]{list, p}, &v.people, customerID, func(ids []uuid.UUID) (map[uuid.UUID]*model.CouponConnection, error) {
		found, err := v.app.DB.CouponPagesByUser(ctx, db.CouponPagesByUserParams{UserIDs: ids, Status: status, Now: now, Before: p.Before, MaxRows: p.MaxRows})
		return connectEach(p, ids, found, func(c db.UserCoupon) (_, _ uuid.UUID) { return c.UserID, c.ID }, v.Coupon, count), err
	})
}
