package worker

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"larder/internal/app"
	"larder/internal/platform/rows"
	"larder/internal/shop"
)

// A job is one leased piece of work. Jobs of one kind tend to be slow or to fail together.
type job struct {
	kind string
	// requestID is that of the request that caused it, if one did.
	requestID string
	// run logs its own failure.
	run func(context.Context) error
}

// A leaseFunc leases up to limit jobs that are due, none of them of a busy kind.
type leaseFunc func(ctx context.Context, limit int, busy []string) ([]job, error)

// A queue runs each job that it leases in a goroutine of its own. A kind with concurrency or more
// jobs in flight is busy: the queue leases no more of it, so one slow kind holds up no other.
type queue struct {
	env         *shop.Env
	name        string
	concurrency int
	lease       leaseFunc

	// freed signals that a kind which was busy no longer is.
	freed   chan struct{}
	running sync.WaitGroup

	mu       sync.Mutex
	inFlight map[string]int
}

func newQueue(env *shop.Env, name string, concurrency int, lease leaseFunc) *queue {
	return &queue{
		env:         env,
		name:        name,
		concurrency: concurrency,
		lease:       lease,
		freed:       make(chan struct{}, 1),
		inFlight:    map[string]int{},
	}
}

// fill leases jobs and starts them under jobCtx, until all that are still due are of busy kinds.
// It returns how many it started.
func (q *queue) fill(ctx, jobCtx context.Context) (started int, err error) {
	for {
		jobs, err := q.lease(ctx, q.concurrency, q.busyKinds())
		for _, j := range jobs {
			q.count(j.kind, +1)
			q.running.Go(func() {
				defer q.count(j.kind, -1)
				observe(jobCtx, q.env, j.kind, j.requestID, j.run)
			})
		}
		started += len(jobs)
		if err != nil {
			return started, err
		}
		if len(jobs) < q.concurrency {
			return started, nil
		}
	}
}

func (q *queue) busyKinds() (kinds []string) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for kind, n := range q.inFlight {
		if n >= q.concurrency {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

// count changes a kind's number of jobs in flight, and signals if the kind has stopped being busy.
func (q *queue) count(kind string, change int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.inFlight[kind] += change
	if change < 0 && q.inFlight[kind] == q.concurrency-1 {
		select {
		case q.freed <- struct{}{}:
		default:
		}
	}
}

const (
	rowConcurrency = 16
	// rowTimeout is within the lease of a payment, refund or shipping report.
	rowTimeout = 25 * time.Second
)

// newRowQueue returns a queue of rows that store their own due time, such as payments to check.
// A row that fails comes back when its lease ends, and is never given up.
func newRowQueue[Row any](
	a *app.App,
	name string,
	lease func(context.Context, *shop.Env, int) ([]Row, error),
	process func(context.Context, Row) error,
	requestID func(Row) string,
) *queue {
	jobFor := func(row Row) job {
		run := func(ctx context.Context) error {
			err := runGuarded(ctx, rowTimeout, func(ctx context.Context) error { return process(ctx, row) })
			if err != nil {
				a.Log.ErrorContext(ctx, "job failed", "queue", name, "error", err)
			}
			return err
		}
		return job{kind: name, requestID: requestID(row), run: run}
	}
	return newQueue(a.Env, name, rowConcurrency, func(ctx context.Context, limit int, busy []string) ([]job, error) {
		if len(busy) > 0 { // the queue has only one kind
			return nil, nil
		}
		leased, err := lease(ctx, a.Env, limit)
		return rows.Map(leased, jobFor), err
	})
}

// runGuarded runs work with a timeout, and turns a panic into the failure of this one job.
func runGuarded(ctx context.Context, timeout time.Duration, work func(context.Context) error) (err error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return work(ctx)
}
