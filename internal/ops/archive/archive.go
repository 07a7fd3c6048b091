// Package archive moves old rows out of the tables in which the shop works.
//
// Each archive inherits from its table, so every query reads and changes both,
// and nothing else has to know where a row lies. An order's own row stays: it is
// what payments, refunds and tasks refer to, and its lock is what makes it safe
// to move its lines, timeline and stock reservations. The other rows that move never change.
package archive

import (
	"context"
	"fmt"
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

// A mover archives at most limit of a table's rows from before a time, and returns how many it has moved.
type mover func(ctx context.Context, tx *shop.Tx, before time.Time, limit int) (int64, error)

// MoveOldRows archives all rows that are older than [Age]. If it is interrupted, what it has moved stays moved.
func MoveOldRows(ctx context.Context, env *shop.Env) error {
	before := env.Now().Add(-Age)
	if err := moveInBatches(ctx, env, inventory.ArchiveMovements, before); err != nil {
		return fmt.Errorf("archive stock movements: %w", err)
	}
	if err := moveInBatches(ctx, env, payment.ArchiveNotifications, before); err != nil {
		return fmt.Errorf("archive payment notifications: %w", err)
	}
	if err := moveInBatches(ctx, env, audit.Archive, before); err != nil {
		return fmt.Errorf("archive the audit log: %w", err)
	}
	if err := moveOrders(ctx, env, before); err != nil {
		return fmt.Errorf("archive orders: %w", err)
	}
	return nil
}

func moveInBatches(ctx context.Context, env *shop.Env, move mover, before time.Time) error {
	for {
		moved, err := shop.Transact(ctx, env, shop.System, func(tx *shop.Tx) (int64, error) {
			return move(ctx, tx, before, rowsAtOnce)
		})
		if err != nil {
			return err
		}
		if moved != rowsAtOnce {
			return nil
		}
	}
}

func moveOrders(ctx context.Context, env *shop.Env, before time.Time) error {
	page := db.OrdersUnarchivedParams{Before: before, After: uuid.Nil, MaxRows: ordersAtOnce}
	for {
		old, err := env.DB.OrdersUnarchived(ctx, page)
		if err != nil {
			return err
		}
		if len(old) == 0 {
			return nil
		}
		err = env.InTx(ctx, shop.System, func(tx *shop.Tx) error {
			archived, err := order.Archive(ctx, tx, old, before)
			if err != nil {
				return err
			}
			return inventory.ArchiveReservations(ctx, tx, archived)
		})
		if err != nil {
			return err
		}
		page.After = old[len(old)-1]
	}
}
