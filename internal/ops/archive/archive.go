// Package archive moves old rows out of the tables in which the shop works.
//
// Each archive inherits from its table, so every query reads and changes both,
// and nothing else has to know where a row lies. An order's own row stays: it is
// what payments, refunds and tasks refer to, and its lock is what makes it safe
// to move its lines, timeline and stock locks. The other rows that move never change.
package archive

import (
	"context"
	"time"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/shop"
	"larder/internal/shop/audit"
	"larder/internal/shop/inventory"
	"larder/internal/shop/order"
	"larder/internal/shop/payment"
)

// Age is how old a row is when it moves, or for an order how long it has been finished.
const Age = 90 * 24 * time.Hour

// These bound one transaction.
const (
	ordersAtOnce = 500
	rowsAtOnce   = 10_000
)

// MoveOldRows moves all that has come of age. What it has moved stays moved if it is interrupted.
func MoveOldRows(ctx context.Context, env *shop.Env) error {
	before := env.Now().Add(-Age)
	for _, move := range []func(context.Context, *shop.Tx, time.Time, int) (int64, error){
		inventory.ArchiveMovements, payment.ArchiveNotifications, audit.Archive,
	} {
		for moved := int64(rowsAtOnce); moved == rowsAtOnce; {
			if err := env.InTx(ctx, shop.System, func(tx *shop.Tx) (err error) {
				moved, err = move(ctx, tx, before, rowsAtOnce)
				return err
			}); err != nil {
				return err
			}
		}
	}
	return orders(ctx, env, before)
}

func orders(ctx context.Context, env *shop.Env, before time.Time) error {
	for after := uuid.Nil; ; {
		old, err := env.DB.OrdersUnarchived(ctx, db.OrdersUnarchivedParams{Before: before, After: after, MaxRows: ordersAtOnce})
		if err != nil || len(old) == 0 {
			return err
		}
		if err := env.InTx(ctx, shop.System, func(tx *shop.Tx) error {
			archived, err := order.Archive(ctx, tx, old, before)
			if err != nil {
				return err
			}
			return inventory.ArchiveReservations(ctx, tx, archived)
		}); err != nil {
			return err
		}
		after = old[len(old)-1]
	}
}
