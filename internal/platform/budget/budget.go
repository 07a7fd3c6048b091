// Package budget counts what one response really loads and writes, and stops it
// at a limit. What a query names says little about that: a list may have two rows
// or ten thousand, and a text five bytes or fifteen thousand.
//
// A budget travels in the request's context. All methods work on a nil *Budget,
// which is what the worker and the commands have, and which limits nothing.
package budget

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"
)

// The limits of one response.
const (
	MaxLoadedBytes   = 16 << 20
	MaxResponseBytes = 8 << 20
	MaxFields        = 200_000
	MaxErrors        = 1000
)

const (
	// fieldBytes is about the memory that a resolved field takes until the answer is written.
	fieldBytes = 100
	// A response that takes more memory than largeBytes needs [Share.AdmitLarge] to go on.
	largeBytes = 1 << 20
	// bytesPerPoint is about what a server handles in the time of one simple request, which is one point.
	bytesPerPoint = 16 << 10
	timePerPoint  = 2 * time.Millisecond
	maxTimePoints = 100
)

// ErrExceeded says that a response has passed one of its limits.
var ErrExceeded = errors.New("the response is too large")

// A Share is the caller's part of what all responses compete for.
type Share interface {
	// AcquireConnection waits until the caller may use one more database connection. It may refuse the first.
	AcquireConnection(ctx context.Context) (release func(), err error)
	// AdmitLarge waits until a response that has grown to this many bytes may go on. It is called at most once.
	AdmitLarge(bytes int64) error
}

// A Budget is the count for one response. It is safe for concurrent use.
type Budget struct {
	share Share

	loaded, written, fields, errors, points atomic.Int64
	// extraAnswer raises the limit on written.
	extraAnswer atomic.Int64
	changing    atomic.Bool

	large   sync.Once
	stopped atomic.Pointer[error]
}

type contextKey struct{}

// With returns a context with a new budget.
func With(ctx context.Context, share Share) (context.Context, *Budget) {
	b := &Budget{share: share}
	return context.WithValue(ctx, contextKey{}, b), b
}

// Of returns the context's budget, or nil.
func Of(ctx context.Context) *Budget {
	b, _ := ctx.Value(contextKey{}).(*Budget)
	return b
}

// Err returns why the response was stopped: [ErrExceeded], or the refusal of its share.
func (b *Budget) Err() error {
	if b == nil {
		return nil
	}
	if err := b.stopped.Load(); err != nil {
		return *err
	}
	return nil
}

func (b *Budget) stop(err error) { b.stopped.CompareAndSwap(nil, &err) }

// CountLoaded counts bytes that were read from the database or the cache, and returns [Budget.Err].
func (b *Budget) CountLoaded(bytes int) error {
	switch {
	case b == nil:
	case b.changing.Load():
		b.Spend(int64(bytes) / bytesPerPoint)
	case b.loaded.Add(int64(bytes)) > MaxLoadedBytes:
		b.stop(ErrExceeded)
	}
	return b.Err()
}

// Unmetered runs a change to the shop. What that reads is not for the answer, and is bounded by its own rules.
func (b *Budget) Unmetered(change func()) {
	if b != nil {
		b.changing.Store(true)
		defer b.changing.Store(false)
	}
	change()
}

// CountWritten counts fields and bytes that the answer will have, and returns [Budget.Err].
func (b *Budget) CountWritten(fields, bytes int) error {
	if b != nil && (b.fields.Add(int64(fields)) > MaxFields || b.written.Add(int64(bytes)) > MaxResponseBytes+b.extraAnswer.Load()) {
		b.stop(ErrExceeded)
	}
	return b.Err()
}

// AllowExtra lets the answer have this many bytes more than [MaxResponseBytes].
func (b *Budget) AllowExtra(bytes int64) {
	if b != nil {
		b.extraAnswer.Store(bytes)
	}
}

// AddError counts an error, and reports whether the answer has room for it.
func (b *Budget) AddError() bool { return b == nil || b.Err() == nil && b.errors.Add(1) <= MaxErrors }

// Proceed returns [Budget.Err], after waiting for its share if the response has become
// large. Call it only while holding nothing for which another response may wait.
func (b *Budget) Proceed() error {
	if b != nil && b.bytes() > largeBytes && b.Err() == nil {
		b.large.Do(func() {
			if err := b.share.AdmitLarge(b.bytes()); err != nil {
				b.stop(err)
			}
		})
	}
	return b.Err()
}

// AcquireConnection waits until the response may use a database connection, and counts one point for that.
func (b *Budget) AcquireConnection(ctx context.Context) (release func(), err error) {
	if b == nil {
		return func() {}, nil
	}
	if err := b.Err(); err != nil {
		return nil, err
	}
	b.Spend(1)
	release, err = b.share.AcquireConnection(ctx)
	if err != nil && ctx.Err() == nil {
		b.stop(err)
	}
	return release, err
}

// Spend counts work that takes no memory.
func (b *Budget) Spend(points int64) {
	if b != nil {
		b.points.Add(points)
	}
}

// SpendSince counts the time since some work began. Much of a long time may have been waiting, so it is capped.
func (b *Budget) SpendSince(began time.Time) {
	b.Spend(min(int64(time.Since(began)/timePerPoint), maxTimePoints))
}

// Cost returns what the response has cost.
func (b *Budget) Cost() int64 {
	if b == nil {
		return 0
	}
	return b.points.Load() + b.bytes()/bytesPerPoint
}

func (b *Budget) bytes() int64 {
	return b.loaded.Load() + b.written.Load() + fieldBytes*b.fields.Load()
}
