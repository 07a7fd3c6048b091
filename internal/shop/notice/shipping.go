package notice

import (
	"cmp"
	"context"
	"time"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/shop"
	"larder/internal/shop/audit"
	"larder/internal/shop/outbox"
)

// ShippingQueue is the name of the shipping reports on [outbox.Channel].
const ShippingQueue = "shipping"

const (
	// leaseDuration keeps other workers off a report while one talks to WeChat about it.
	leaseDuration = 30 * time.Second
	// maxTransientAttempts is how many attempts may meet a transient failure before staff are shown the report as
	// failing.
	maxTransientAttempts = 8

	delayAfterOutage    = 10 * time.Minute
	delayAfterRejection = time.Hour
)

var errNoReport = shop.Refuse(shop.NotFound, "发货记录不存在", "There is no such shipping report.").At("id")

// ShippingStateMachine is the state machine of a shipping report.
var ShippingStateMachine = shop.StateMachine[db.ShippingStatus]{
	Name: "shipping_report",
	Refusal: shop.Refuse(shop.WrongState,
		"发货记录当前不能这样操作",
		"This cannot be done to the shipping report in its present state."),
	Moves: map[db.ShippingStatus][]db.ShippingStatus{
		db.ShippingStatusPending: {db.ShippingStatusFailing, db.ShippingStatusReported, db.ShippingStatusRefunded},
		db.ShippingStatusFailing: {db.ShippingStatusReported, db.ShippingStatusRefunded, db.ShippingStatusDismissed},
	},
}

func isFinished(report db.ShippingReport) bool {
	return len(ShippingStateMachine.Moves[report.Status]) == 0
}

// AddShipping adds an order's report, unless it has one. It wakes no worker: nobody waits for a report, so those of
// one second are leased together.
func AddShipping(ctx context.Context, tx *shop.Tx, o db.Order, shippedAt time.Time) error {
	row := db.ShippingAddParams{
		ID:        shop.NewID(),
		OrderID:   o.ID,
		StoreID:   o.StoreID,
		UserID:    o.UserID,
		DueAt:     &tx.Now,
		ShippedAt: shippedAt,
		RequestID: tx.RequestIDFor(ctx, o.ID.String()),
	}
	return tx.Later.ShippingAdd(ctx, row)
}

// LeaseShipping leases up to limit reports that are due.
func LeaseShipping(ctx context.Context, env *shop.Env, limit int) ([]db.ShippingReport, error) {
	now := env.Now()
	return env.DB.ShippingLease(ctx, db.ShippingLeaseParams{Now: now, LeaseEnd: now.Add(leaseDuration), MaxRows: limit})
}

// ResetSkewedDueTimes makes due the reports that a clock which ran ahead has left in the future.
func ResetSkewedDueTimes(ctx context.Context, tx *shop.Tx) error {
	return tx.ShippingResetSkewed(ctx, db.ShippingResetSkewedParams{
		Now:    tx.Now,
		Latest: tx.Now.Add(delayAfterRejection + time.Minute),
	})
}

// An Attempt is what came of taking a report to WeChat.
type Attempt struct {
	// Status is the final status, unless there is a failure.
	Status  db.ShippingStatus
	Failure error
	// Transient says that the failure should end by itself.
	Transient bool
}

// RecordAttempt finishes a report, or has it tried again later. It never gives one up.
func RecordAttempt(ctx context.Context, tx *shop.Tx, id uuid.UUID, attempt Attempt) error {
	report, err := tx.ShippingLock(ctx, id)
	if err != nil {
		return err
	}
	if isFinished(report) {
		return nil
	}
	report.Attempts++
	report.HeldUntil = nil
	report.LastError = errorText(attempt.Failure)
	report.Obstacle = shop.ObstacleOf(attempt.Failure)
	switch {
	case attempt.Failure == nil:
		return move(ctx, tx, &report, attempt.Status, 0)
	case !attempt.Transient:
		return move(ctx, tx, &report, db.ShippingStatusFailing, delayAfterRejection)
	case report.Attempts > maxTransientAttempts:
		return move(ctx, tx, &report, db.ShippingStatusFailing, delayAfterOutage)
	default:
		return move(ctx, tx, &report, report.Status, time.Second<<report.Attempts)
	}
}

// RetryShipping has the worker send an unfinished report at once, unless it is leased already.
func RetryShipping(ctx context.Context, env *shop.Env, by shop.Actor, id uuid.UUID) (db.ShippingReport, error) {
	entry := audit.Entry{Action: "shippingReportRetry"}
	return change(ctx, env, by, id, entry, func(tx *shop.Tx, report *db.ShippingReport) error {
		if isFinished(*report) {
			return ShippingStateMachine.Refusal
		}
		if report.HeldUntil != nil && report.HeldUntil.After(tx.Now) {
			return nil
		}
		if err := move(ctx, tx, report, report.Status, 0); err != nil {
			return err
		}
		return outbox.Wake(ctx, tx, ShippingQueue)
	})
}

// DismissShipping ends a failing report that staff have resolved with WeChat another way. Safe to repeat.
func DismissShipping(
	ctx context.Context, env *shop.Env, by shop.Actor, id uuid.UUID, reason string,
) (db.ShippingReport, error) {
	var c shop.Check
	if !c.Text(reason, shop.MaxNote, "reason") {
		return db.ShippingReport{}, c.Err()
	}
	entry := audit.Entry{Action: "shippingReportDismiss", Reason: reason}
	return change(ctx, env, by, id, entry, func(tx *shop.Tx, report *db.ShippingReport) error {
		return move(ctx, tx, report, db.ShippingStatusDismissed, 0)
	})
}

// change runs work on a locked report, and audits it.
func change(
	ctx context.Context, env *shop.Env, by shop.Actor, id uuid.UUID, entry audit.Entry,
	work func(*shop.Tx, *db.ShippingReport) error,
) (db.ShippingReport, error) {
	return shop.Transact(ctx, env, by, func(tx *shop.Tx) (db.ShippingReport, error) {
		report, err := tx.ShippingLock(ctx, id)
		if err != nil {
			return report, shop.IfMissing(err, errNoReport)
		}
		if !by.HasStore(report.StoreID) {
			return db.ShippingReport{}, errNoReport
		}
		entry.Target = audit.Target("shipping", id)
		entry.StoreID = report.StoreID
		entry.Before = report
		if err := work(tx, &report); err != nil {
			return report, err
		}
		entry.After = report
		return report, audit.Record(ctx, tx, entry)
	})
}

// move saves a locked report under a status, which may be the one that it has. Unless that is final, it is due
// again after wait.
func move(ctx context.Context, tx *shop.Tx, report *db.ShippingReport, to db.ShippingStatus, wait time.Duration) error {
	if to != report.Status {
		if err := ShippingStateMachine.Move(&report.Status, to); err != nil {
			return err
		}
	}
	report.DueAt = new(tx.Now.Add(wait))
	if isFinished(*report) {
		report.DueAt = nil
		report.FinishedAt = cmp.Or(report.FinishedAt, &tx.Now)
	}
	return tx.Later.ShippingSave(ctx, db.ShippingSaveParams{
		ID: report.ID, Status: report.Status, Attempts: report.Attempts, DueAt: report.DueAt, HeldUntil: report.HeldUntil,
		LastError: report.LastError, Obstacle: report.Obstacle, FinishedAt: report.FinishedAt,
	})
}
