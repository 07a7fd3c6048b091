// Package flashsale sells a few units at a low price to a great many who want them.
//
// It owns flash_sales and flash_purchases. A sale's sold count is the units of
// its purchases that have not been returned, and never passes its quantity.
// PostgreSQL, the [Ledger], decides every purchase. Valkey, the [Gate], only
// spares it those that are bound to be refused.
package flashsale

import (
	"context"
	"time"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/shop"
	"larder/internal/shop/audit"
	"larder/internal/shop/idempotency"
)

// maxQuantity keeps a gate small enough to be rebuilt in one step.
const maxQuantity = 20_000

var (
	errNoSale = shop.Refuse(shop.NotFound, "秒杀活动不存在", "There is no such flash sale.")
	errOver   = shop.Refuse(shop.WrongState, "该活动已结束", "This sale is over.")
)

// A Phase is where a sale stands at some time.
type Phase string

// The phases.
const (
	Coming  Phase = "coming"
	Running Phase = "running"
	Ended   Phase = "ended"
	Stopped Phase = "stopped"
)

// PhaseAt returns a sale's phase, sold out or not.
func PhaseAt(s db.FlashSale, now time.Time) Phase {
	switch {
	case s.Stopped:
		return Stopped
	case now.Before(s.StartsAt):
		return Coming
	case now.Before(s.EndsAt):
		return Running
	default:
		return Ended
	}
}

// Create adds a sale. It sets no stock aside: its units come from batches when they are ordered.
func Create(ctx context.Context, env *shop.Env, by shop.Actor, s db.FlashSale) (db.FlashSale, error) {
	return idempotency.Create(ctx, env, by, (*db.Queries).FlashSaleGet, func(tx *shop.Tx, id uuid.UUID) (db.FlashSale, error) {
		product, err := tx.ProductGet(ctx, s.ProductID)
		if err != nil {
			return s, shop.IfMissing(err, shop.ErrNoProduct.At("productId"))
		}
		if err := check(s, product.PriceFen, tx.Now); err != nil {
			return s, err
		}
		s.ID = id
		return save(ctx, tx, s, audit.Entry{Action: "flashSaleCreate"})
	})
}

// Update lets edit change the terms of a sale that is not over. Orders keep the price that they were placed at.
func Update(ctx context.Context, env *shop.Env, by shop.Actor, id uuid.UUID, version *int, edit func(*db.FlashSale)) (db.FlashSale, error) {
	return change(ctx, env, by, id, "flashSaleUpdate", func(tx *shop.Tx, s *db.FlashSale) error {
		if phase := PhaseAt(*s, tx.Now); phase == Stopped || phase == Ended {
			return errOver
		}
		if err := shop.CheckVersion(version, s.TermsVersion); err != nil {
			return err
		}
		product, err := tx.ProductGet(ctx, s.ProductID)
		if err != nil {
			return err
		}
		highest, before := product.PriceFen, s.PriceFen
		edit(s)
		if s.PriceFen == before {
			highest = before // the product may have dropped below it since, and the other terms must stay editable
		}
		return check(*s, highest, tx.Now)
	})
}

// Stop ends a sale now, for good. Orders that it has taken stand.
func Stop(ctx context.Context, env *shop.Env, by shop.Actor, id uuid.UUID) (db.FlashSale, error) {
	return change(ctx, env, by, id, "flashSaleStop", func(_ *shop.Tx, s *db.FlashSale) error {
		s.Stopped = true
		return nil
	})
}

func change(ctx context.Context, env *shop.Env, by shop.Actor, id uuid.UUID, action string, edit func(*shop.Tx, *db.FlashSale) error) (db.FlashSale, error) {
	return shop.Transact(ctx, env, by, func(tx *shop.Tx) (s db.FlashSale, err error) {
		found, err := tx.FlashSalesLock(ctx, []uuid.UUID{id})
		if err != nil {
			return s, err
		}
		if len(found) == 0 {
			return s, errNoSale.At("id")
		}
		s = found[0]
		if err := edit(tx, &s); err != nil {
			return s, err
		}
		return save(ctx, tx, s, audit.Entry{Action: action, Before: found[0]})
	})
}

func check(s db.FlashSale, ordinaryFen int64, now time.Time) error {
	var c shop.Check
	if c.Fen(s.PriceFen, 0, "price") {
		c.SpecialPrice(s.PriceFen, ordinaryFen, "price")
	}
	c.Int(s.Quantity, max(s.Sold, 1), maxQuantity, "quantity")
	c.Int(s.PerCustomer, 1, maxQuantity, "perCustomer")
	c.PeriodNotOver(s.StartsAt, s.EndsAt, now)
	return c.Err()
}

func save(ctx context.Context, tx *shop.Tx, s db.FlashSale, entry audit.Entry) (db.FlashSale, error) {
	s, err := tx.FlashSaleSave(ctx, db.FlashSaleSaveParams{
		ID: s.ID, ProductID: s.ProductID, PriceFen: s.PriceFen, Quantity: s.Quantity, PerCustomer: s.PerCustomer,
		StartsAt: s.StartsAt, EndsAt: s.EndsAt, Stopped: s.Stopped,
	})
	if err != nil {
		return s, err
	}
	tx.InvalidateAfterCommit(gateKey(s.ID))
	entry.Target, entry.After = audit.Target("flashSale", s.ID), s
	return s, audit.Record(ctx, tx, entry)
}
