// Package worker does what must happen without anyone asking. It drains four
// queues (the outbox, payments to check, refunds to drive, shipments to report)
// and keeps the schedules. Any number may run: PostgreSQL hands each job to one
// of them, and hands it on if that one dies.
package worker

import (
	"context"
	"errors"
	"sync"
	"time"

	"larder/db"
	"larder/internal/app"
	"larder/internal/shop/notice"
	"larder/internal/shop/outbox"
	"larder/internal/shop/payment"
)

const (
	// lookEvery is how often the queues are looked at for jobs whose time has come. New work wakes them at once.
	lookEvery = time.Second
	// stopTimeout is how long the jobs in hand get to finish when the worker stops.
	stopTimeout = 10 * time.Second
)

// A Worker works for one app.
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
	return &Worker{app: a, schedules: schedules, backups: newBackups(a), journal: &journal{app: a}, tick: lookEvery, queues: []*queue{
		newOutbox(a, schedules),
		newRowQueue(a, payment.PaymentQueue, payment.LeasePayments, a.Pay.Check, func(p db.Payment) string { return p.RequestID }),
		newRowQueue(a, payment.RefundQueue, payment.LeaseRefunds, a.Refunds.Process, func(r db.Refund) string { return r.RequestID }),
		newRowQueue(a, notice.ShippingQueue, notice.LeaseShipping, a.Notify.ReportShipping, func(r db.ShippingReport) string { return r.RequestID }),
	}}
}

// Run works until ctx ends. A failure, even of the database, is logged and outlived.
func (w *Worker) Run(ctx context.Context) {
	jobs, abandon := context.WithCancel(context.WithoutCancel(ctx))
	defer abandon()
	context.AfterFunc(ctx, func() { time.AfterFunc(stopTimeout, abandon) })

	var running sync.WaitGroup
	listener := w.app.Database.Listener(outbox.Channel)
	for _, q := range w.queues {
		announced := listener.Watch(ctx, q.name)
		running.Go(func() {
			w.repeat(ctx, q.name, announced, q.room, func() error {
				_, err := q.fill(ctx, jobs)
				return err
			})
			q.running.Wait()
		})
	}
	running.Go(func() { w.repeat(ctx, "schedules", nil, nil, func() error { return w.schedules.advance(ctx) }) })
	running.Go(func() { w.repeat(ctx, "flash sales", nil, nil, func() error { return w.app.FlashGate.Warm(ctx) }) })
	running.Go(func() { w.repeat(ctx, "backups", nil, nil, func() error { return w.backups.advance(ctx) }) })
	running.Go(func() { w.repeat(ctx, "journal", nil, nil, func() error { return w.journal.advance(ctx) }) })
	running.Go(func() { w.app.Search.KeepReady(ctx) })
	running.Go(func() { w.repeat(ctx, "embeddings", nil, nil, func() error { return w.app.Search.Embed(ctx) }) })
	listener.Run(ctx)
	running.Wait()
}

// repeat runs step now, at each tick and whenever it is woken, until ctx ends. It does nothing while the clock is wrong.
func (w *Worker) repeat(ctx context.Context, name string, announced, room <-chan struct{}, step func() error) {
	ticker := time.NewTicker(w.tick)
	defer ticker.Stop()
	for failing := false; ctx.Err() == nil; {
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
		case <-announced:
		case <-room:
		}
	}
}

// Drain does all that is due, and all that this makes due, and then returns. It is instead of Run, not beside it.
func (w *Worker) Drain(ctx context.Context) error {
	if err := w.app.Database.CheckClock(ctx); err != nil {
		return err
	}
	err := w.schedules.advance(ctx)
	for started := 1; started > 0 && err == nil; {
		started = 0
		for _, q := range w.queues {
			n, failure := q.fill(ctx, ctx)
			q.running.Wait()
			started, err = started+n, errors.Join(err, failure)
		}
	}
	return errors.Join(err, w.app.FlashGate.Warm(ctx), w.app.Search.Embed(ctx), w.journal.advance(ctx), w.backups.advance(ctx))
}
