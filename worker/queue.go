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

// A job is one claimed piece of work. Jobs of one kind tend to be slow or to fail together.
type job struct {
	kind string
	// requestID is that of the request that caused it, if one did.
	requestID string
	// run logs its own failure.
	run func(context.Context) error
}

// A queue runs each job that it claims in a goroutine of its own. It claims no
// more of a kind that has width jobs in hand, so one slow kind holds up no other.
type queue struct {
	env   *shop.Env
	name  string
	width int
	claim func(ctx context.Context, limit int, busy []string) ([]job, error)

	// room signals that a kind which was busy no longer is.
	room    chan struct{}
	running sync.WaitGroup

	mu     sync.Mutex
	inHand map[string]int
}

func newQueue(env *shop.Env, name string, width int, claim func(context.Context, int, []string) ([]job, error)) *queue {
	return &queue{env: env, name: name, width: width, claim: claim, room: make(chan struct{}, 1), inHand: map[string]int{}}
}

// fill claims until nothing more is due or there is no room, and returns how many jobs it started under jobCtx.
func (q *queue) fill(ctx, jobCtx context.Context) (started int, err error) {
	for {
		jobs, err := q.claim(ctx, q.width, q.busy())
		for _, j := range jobs {
			q.count(j.kind, +1)
			q.running.Go(func() {
				defer q.count(j.kind, -1)
				observe(jobCtx, q.env, j.kind, j.requestID, j.run)
			})
		}
		if started += len(jobs); err != nil || len(jobs) < q.width {
			return started, err
		}
	}
}

func (q *queue) busy() (kinds []string) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for kind, n := range q.inHand {
		if n >= q.width {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

func (q *queue) count(kind string, change int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.inHand[kind] += change; change < 0 && q.inHand[kind] == q.width-1 {
		select {
		case q.room <- struct{}{}:
		default:
		}
	}
}

const (
	rowWidth = 16
	// rowTimeout is within the lease of a payment, refund or shipping report.
	rowTimeout = 25 * time.Second
)

// newRowQueue returns a queue of rows that say themselves when they are next
// due. One that fails comes back when its lease ends, and is never given up.
func newRowQueue[Row any](
	a *app.App, name string, claim func(context.Context, *shop.Env, int) ([]Row, error), do func(context.Context, Row) error, requestID func(Row) string,
) *queue {
	return newQueue(a.Env, name, rowWidth, func(ctx context.Context, limit int, busy []string) ([]job, error) {
		if len(busy) > 0 {
			return nil, nil
		}
		claimed, err := claim(ctx, a.Env, limit)
		return rows.Map(claimed, func(row Row) job {
			return job{name, requestID(row), func(ctx context.Context) error {
				err := attempt(ctx, rowTimeout, func(ctx context.Context) error { return do(ctx, row) })
				if err != nil {
					a.Log.ErrorContext(ctx, "job failed", "queue", name, "error", err)
				}
				return err
			}}
		}), err
	})
}

// attempt bounds work's time, and turns a panic into the failure of this one job.
func attempt(ctx context.Context, timeout time.Duration, work func(context.Context) error) (err error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return work(ctx)
}
