package worker

import (
	"context"
	"errors"
	"time"

	"larder/internal/app"
	"larder/internal/flow/reconcile"
	"larder/internal/flow/stock"
	"larder/internal/ops/archive"
	"larder/internal/platform/pg"
	"larder/internal/shop"
	"larder/internal/shop/asset"
	"larder/internal/shop/auth"
	"larder/internal/shop/coupon"
	"larder/internal/shop/delivery"
	"larder/internal/shop/idempotency"
	"larder/internal/shop/notice"
	"larder/internal/shop/order"
	"larder/internal/shop/outbox"
	"larder/internal/shop/payment"
	"larder/internal/shop/rollup"
	"larder/internal/shop/search"
)

// A schedule's turns go through the outbox, so each runs once however many
// workers there are, and is retried if it fails. Turns that were missed run as one.
type schedule struct {
	turn outbox.ScheduledJob
	next func(now time.Time) time.Time
	run  func(context.Context) error

	// due spares the database a question whose answer is known.
	due time.Time
}

// latest returns the latest time for which any worker with a right clock can have set the next turn.
func (s *schedule) latest(now time.Time) time.Time { return s.next(now.Add(2 * pg.MaxSkew)) }

type schedules struct {
	env *shop.Env
	all []*schedule
}

func newSchedules(a *app.App) *schedules {
	// each runs every step in a transaction of its own.
	each := func(steps ...func(context.Context, *shop.Tx) error) func(context.Context) error {
		return func(ctx context.Context) (err error) {
			for _, step := range steps {
				err = errors.Join(err, a.InTx(ctx, shop.System, func(tx *shop.Tx) error { return step(ctx, tx) }))
			}
			return err
		}
	}
	return &schedules{env: a.Env, all: []*schedule{
		{turn: "overdue-orders", next: every(time.Minute), run: a.Pay.ExpireOverdue},
		{turn: "delivered-orders", next: every(time.Minute), run: a.Fulfil.CompleteOverdue},
		{turn: "restored-payments", next: every(time.Minute), run: a.Refunds.VerifyRestored},
		{turn: "unmatched-refunds", next: every(time.Minute), run: a.Refunds.ProcessUnmatched},
		{turn: "coupons", next: every(time.Minute), run: each(coupon.Expire)},
		{turn: "redemptions", next: every(time.Minute), run: a.Redeem.Repair},
		{turn: "search-index", next: every(time.Minute), run: a.Search.CatchUp},
		{turn: "search-counts", next: every(time.Hour), run: each(search.SyncSales, search.Prune)},
		{turn: "files", next: every(time.Hour), run: each(asset.Prune)},
		{turn: "file-leftovers", next: every(time.Hour), run: a.Assets.Sweep},
		{turn: "file-metadata", next: every(time.Minute), run: a.Assets.CleanStored},
		{turn: "slots", next: every(time.Hour), run: each(delivery.GenerateSlots)},
		{turn: "expired-stock", next: every(time.Minute), run: func(ctx context.Context) error { return stock.WriteOffExpired(ctx, a.Env) }},
		{turn: "bills", next: every(time.Hour), run: a.Reconcile.MatchDueBills},
		{turn: "prune", next: every(time.Hour), run: each(outbox.Prune, idempotency.Prune, order.PruneLapses, auth.Prune, payment.PruneForged)},
		{turn: "wrong-clock", next: every(time.Minute), run: each(outbox.ResetSkewedDueTimes, payment.ResetSkewedDueTimes, notice.ResetSkewedDueTimes)},
		{turn: "tallies", next: every(time.Minute), run: each(rollup.CompactRowCounts)},
		{turn: "roll-ups", next: every(time.Hour), run: func(ctx context.Context) error { return rollup.Refresh(ctx, a.Env) }},
		{turn: "archive", next: dailyAt(4), run: func(ctx context.Context) error { return archive.MoveOldRows(ctx, a.Env) }},
		{turn: "books", next: dailyAt(3), run: func(ctx context.Context) error { return reconcile.CheckNightly(ctx, a.Env) }},
	}}
}

func every(period time.Duration) func(time.Time) time.Time {
	return func(now time.Time) time.Time { return now.Truncate(period).Add(period) }
}

func dailyAt(hour int) func(time.Time) time.Time {
	return func(now time.Time) time.Time {
		next := time.Date(now.Year(), now.Month(), now.Day(), hour, 0, 0, 0, now.Location())
		if next.After(now) {
			return next
		}
		return next.AddDate(0, 0, 1)
	}
}

// advance adds the turn of each schedule that is due.
func (s *schedules) advance(ctx context.Context) error {
	for _, each := range s.all {
		if now := s.env.Now(); now.Before(each.due) && !each.due.After(each.latest(now)) {
			continue
		}
		var next time.Time
		if err := s.env.InTx(ctx, shop.System, func(tx *shop.Tx) error {
			next = each.next(tx.Now) // from an earlier instant it might be past already, and the turn would run twice
			return outbox.AddScheduledJobIfDue(ctx, tx, each.turn, next, each.latest(tx.Now))
		}); err != nil {
			return err
		}
		each.due = next
	}
	return nil
}
