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
	// lease keeps other workers off a report while one talks to WeChat about it.
	lease = 30 * time.Second
	// patience is how many attempts may meet a passing fault before staff are shown the report as failing.
	patience = 8

	afterOutage  = 10 * time.Minute
	afterRefusal = time.Hour
)

var errNoReport = shop.Refuse(shop.NotFound, "发货记录不存在", "There is no such shipping report.").At("id")

// ShippingStateMachine is the state machine of a shipping report.
var ShippingStateMachine = shop.StateMachine[db.ShippingStatus]{
	Name:    "shipping_report",
	Refusal: shop.Refuse(shop.WrongState, "发货记录当前不能这样操作", "This cannot be done to the shipping report in its present state."),
	Moves: map[db.ShippingStatus][]db.ShippingStatus{
		db.ShippingStatusPending: {db.ShippingStatusFailing, db.ShippingStatusReported, db.ShippingStatusRefunded},
		db.ShippingStatusFailing: {db.ShippingStatusReported, db.ShippingStatusRefunded, db.ShippingStatusDismissed},
	},
}

func isFinished(r db.ShippingReport) bool { return len(ShippingStateMachine.Moves[r.Status]) == 0 }

// AddShipping adds an order's report, unless it has one, for the worker to send.
func AddShipping(ctx context.Context, tx *shop.Tx, o db.Order, shippedAt time.Time) error {
	if err := tx.ShippingAdd(ctx, db.ShippingAddParams{
		ID: shop.NewID(), OrderID: o.ID, UserID: o.UserID, DueAt: &tx.Now, ShippedAt: shippedAt, RequestID: tx.RequestIDFor(ctx, o.ID.String()),
	}); err != nil {
		return err
	}
	return outbox.Wake(ctx, tx, ShippingQueue)
}

// LeaseShipping leases up to limit reports that are due.
func LeaseShipping(ctx context.Context, env *shop.Env, limit int) ([]db.ShippingReport, error) {
	now := env.Now()
	return env.DB.ShippingLease(ctx, db.ShippingLeaseParams{Now: now, LeaseEnd: now.Add(lease), MaxRows: limit})
}

// ResetSkewedDueTimes makes due the reports that a clock which ran ahead has left in the future.
func ResetSkewedDueTimes(ctx context.Context, tx *shop.Tx) error {
	return tx.ShippingResetSkewed(ctx, db.ShippingResetSkewedParams{Now: tx.Now, Latest: tx.Now.Add(afterRefusal + time.Minute)})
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
func RecordAttempt(ctx context.Context, tx *shop.Tx, id uuid.UUID, a Attempt) error {
	r, err := tx.ShippingLock(ctx, id)
	if err != nil || isFinished(r) {
		return err
	}
	r.Attempts++
	r.HeldUntil, r.LastError, r.Obstacle = nil, errorText(a.Failure), shop.ObstacleOf(a.Failure)
	switch {
	case a.Failure == nil:
		return move(ctx, tx, &r, a.Status, 0)
	case !a.Transient:
		return move(ctx, tx, &r, db.ShippingStatusFailing, afterRefusal)
	case r.Attempts > patience:
		return move(ctx, tx, &r, db.ShippingStatusFailing, afterOutage)
	default:
		return move(ctx, tx, &r, r.Status, time.Second<<r.Attempts)
	}
}

// RetryShipping has the worker take up an unfinished report at once, unless it has it in hand.
func RetryShipping(ctx context.Context, env *shop.Env, by shop.Actor, id uuid.UUID) (db.ShippingReport, error) {
	return change(ctx, env, by, id, audit.Entry{Action: "shippingReportRetry"}, func(tx *shop.Tx, r *db.ShippingReport) error {
		if isFinished(*r) {
			return ShippingStateMachine.Refusal
		}
		if r.HeldUntil != nil && r.HeldUntil.After(tx.Now) {
			return nil
		}
		if err := move(ctx, tx, r, r.Status, 0); err != nil {
			return err
		}
		return outbox.Wake(ctx, tx, ShippingQueue)
	})
}

// DismissShipping ends a failing report that staff have settled with WeChat another way. Safe to repeat.
func DismissShipping(ctx context.Context, env *shop.Env, by shop.Actor, id uuid.UUID, reason string) (db.ShippingReport, error) {
	var c shop.Check
	if !c.Text(reason, shop.MaxNote, "reason") {
		return db.ShippingReport{}, c.Err()
	}
	return change(ctx, env, by, id, audit.Entry{Action: "shippingReportDismiss", Reason: reason}, func(tx *shop.Tx, r *db.ShippingReport) error {
		return move(ctx, tx, r, db.ShippingStatusDismissed, 0)
	})
}

func change(ctx context.Context, env *shop.Env, by shop.Actor, id uuid.UUID, entry audit.Entry, work func(*shop.Tx, *db.ShippingReport) error) (db.ShippingReport, error) {
	return shop.Transact(ctx, env, by, func(tx *shop.Tx) (db.ShippingReport, error) {
		r, err := tx.ShippingLock(ctx, id)
		if err != nil {
			return r, shop.IfMissing(err, errNoReport)
		}
		entry.Target, entry.Before = audit.Target("shipping", id), r
		if err := work(tx, &r); err != nil {
			return r, err
		}
		entry.After = r
		return r, audit.Record(ctx, tx, entry)
	})
}

// move saves a locked report under a status, which may be the one that it has. Unless that is final, it is due again after wait.
func move(ctx context.Context, tx *shop.Tx, r *db.ShippingReport, to db.ShippingStatus, wait time.Duration) error {
	if to != r.Status {
		if err := ShippingStateMachine.Move(&r.Status, to); err != nil {
			return err
		}
	}
	if r.DueAt = new(tx.Now.Add(wait)); isFinished(*r) {
		r.DueAt, r.FinishedAt = nil, cmp.Or(r.FinishedAt, &tx.Now)
	}
	return tx.ShippingSave(ctx, db.ShippingSaveParams{
		ID: r.ID, Status: r.Status, Attempts: r.Attempts, DueAt: r.DueAt, HeldUntil: r.HeldUntil,
		LastError: r.LastError, Obstacle: r.Obstacle, FinishedAt: r.FinishedAt,
	})
}
