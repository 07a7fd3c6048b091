// Package worker does the shop's background work. It drains four queues (the outbox,
// payments to check, refunds to process, shipments to report) and enqueues the scheduled
// jobs. Any number may run: PostgreSQL leases each job to one of them, and to another
// if that one dies.
package worker

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"larder/db"
	"larder/internal/app"
	"larder/internal/platform/pg"
	"larder/internal/shop/notice"
	"larder/internal/shop/outbox"
	"larder/internal/shop/payment"
)

const (
	// pollInterval is how often the queues are checked for jobs whose time has come. Most new work wakes them.
	pollInterval = time.Second
	// stopTimeout is how long the jobs in flight get to finish when the worker stops.
	stopTimeout = 10 * time.Second
)

// A Worker runs one app's background jobs.
type Worker struct {
	app       *app.App
	queues    []*queue
	schedules *schedules
	backups   *backups
	journal   *journal
	tick      time.Duration
}

// New returns a worker that does nothing until Run or Drain.
func New(a *app.App) *Worker {
	schedules := newSchedules(a)
	queues := []*queue{
		newOutbox(a, schedules),
		newRowQueue(a, payment.PaymentQueue, payment.LeasePayments, a.Pay.Check,
			func(row db.Payment) string { return row.RequestID }),
		newRowQueue(a, payment.RefundQueue, payment.LeaseRefunds, a.Refunds.Process,
			func(row db.Refund) string { return row.RequestID }),
		newRowQueue(a, notice.ShippingQueue, notice.LeaseShipping, a.Notify.ReportShipping,
			func(row db.ShippingReport) string { return row.RequestID }),
	}
	return &Worker{
		app:       a,
		queues:    queues,
		schedules: schedules,
		backups:   newBackups(a),
		journal:   &journal{app: a},
		tick:      pollInterval,
	}
}

// Run works until ctx ends. After a failure, even of the database, it logs and carries on.
func (w *Worker) Run(ctx context.Context) {
	jobs, abandon := context.WithCancel(context.WithoutCancel(ctx))
	defer abandon()
	context.AfterFunc(ctx, func() { time.AfterFunc(stopTimeout, abandon) })

	var running sync.WaitGroup
	listener := pg.NewListener(outbox.Channel)
	for _, q := range w.queues {
		notified := listener.Watch(ctx, q.name)
		running.Go(func() {
			w.repeat(ctx, q.name, notified, q.freed, func() error {
				_, err := q.fill(ctx, jobs)
				return err
			})
			q.running.Wait()
		})
	}
	poll := func(name string, step func(context.Context) error) {
		running.Go(func() {
			w.repeat(ctx, name, nil, nil, func() error { return step(ctx) })
		})
	}
	poll("schedules", w.schedules.advance)
	poll("flash sales", w.app.FlashGate.Warm)
	poll("backups", w.backups.advance)
	poll("journal", w.journal.advance)
	running.Go(func() { w.app.Search.KeepReady(ctx) })
	poll("embeddings", w.app.Search.Embed)
	// These do not go through repeat, since they must work while the database or the clock does not.
	running.Go(func() { w.app.Alerts.Watch(ctx) })
	running.Go(func() { w.app.Alerts.Machine(w.app.Disks()).Watch(ctx) })
	w.app.Database.Listen(ctx, listener)
	running.Wait()
}

// repeat runs step now, at each tick and whenever it is woken, until ctx ends. It does
// nothing while the clock is wrong. Of several failures in a row, it logs only the first.
func (w *Worker) repeat(ctx context.Context, name string, notified, freed <-chan struct{}, step func() error) {
	ticker := time.NewTicker(w.tick)
	defer ticker.Stop()
	failing := false
	for ctx.Err() == nil {
		err := w.app.Database.CheckClock(ctx)
		if err == nil {
			err = step()
		}
		if err != nil && !failing && ctx.Err() == nil {
			w.app.Log.WarnContext(ctx, "cannot look for work", "queue", name, "error", err)
		}
		failing = err != nil
		select {
		case <-ctx.Done():
		case <-ticker.C:
		case <-notified:
		case <-freed:
		}
	}
}

// Skip keeps this worker from starting a scheduled job. Call it before Run or Drain.
func (w *Worker) Skip(job outbox.ScheduledJob) {
	w.schedules.all = slices.DeleteFunc(w.schedules.all, func(s *schedule) bool { return s.job == job })
}

// Drain does all that is due, and all that this makes due, and then returns. Never call it while Run is running.
func (w *Worker) Drain(ctx context.Context) error {
	if err := w.app.Database.CheckClock(ctx); err != nil {
		return err
	}
	failures := w.schedules.advance(ctx)
	if failures == nil {
		failures = w.drainQueues(ctx)
	}
	steps := []func(context.Context) error{w.app.FlashGate.Warm, w.app.Search.Embed, w.journal.advance, w.backups.advance}
	for _, step := range steps {
		err := step(ctx)
		failures = errors.Join(failures, err)
	}
	return failures
}

// drainQueues goes through the queues until a round starts no job, or fails.
func (w *Worker) drainQueues(ctx context.Context) error {
	for {
		started := 0
		var failures error
		for _, q := range w.queues {
			n, err := q.fill(ctx, ctx)
			q.running.Wait()
			started += n
			failures = errors.Join(failures, err)
		}
		if failures != nil {
			return failures
		}
		if started == 0 {
			return nil
		}
	}
}
