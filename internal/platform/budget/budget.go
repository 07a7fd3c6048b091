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
	// fieldBytes is about the memory that a resolved field takes until the response is written.
	fieldBytes = 100
	// A response that takes more memory than largeBytes needs [Share.AdmitLarge] to go on.
	largeBytes = 1 << 20
	// A cost unit is the work of one simple request: about bytesPerUnit handled, or timePerUnit spent.
	bytesPerUnit = 16 << 10
	timePerUnit  = 2 * time.Millisecond
	maxTimeUnits = 100
)

// ErrExceeded says that a response has passed one of its limits.
var ErrExceeded = errors.New("the response is too large")

// A Share applies the per-caller limits on what all responses compete for: database connections and memory.
type Share interface {
	// AcquireConnection waits until the caller may use one more database connection. It may refuse the first.
	AcquireConnection(ctx context.Context) (release func(), err error)
	// AdmitLarge waits until a response that has grown to this many bytes may go on. It is called at most once.
	AdmitLarge(bytes int64) error
}

// A Budget is the count for one response. It is safe for concurrent use.
type Budget struct {
	share Share

	loaded, written, fields, errors, units atomic.Int64
	// extraBytes raises the limit on written.
	extraBytes atomic.Int64
	// unmetered is set while [Budget.Unmetered] runs.
	unmetered atomic.Bool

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
	if b == nil {
		return nil
	}
	if b.unmetered.Load() {
		b.Spend(int64(bytes) / bytesPerUnit)
		return b.Err()
	}
	loaded := b.loaded.Add(int64(bytes))
	if loaded > MaxLoadedBytes {
		b.stop(ErrExceeded)
	}
	return b.Err()
}

// Unmetered runs a change to the shop. What that reads adds to the cost but not towards [MaxLoadedBytes]:
// it is not for the response, and is bounded by its own rules.
func (b *Budget) Unmetered(change func()) {
	if b != nil {
		b.unmetered.Store(true)
		defer b.unmetered.Store(false)
	}
	change()
}

// CountWritten counts fields and bytes that the response will have, and returns [Budget.Err].
func (b *Budget) CountWritten(fields, bytes int) error {
	if b == nil {
		return nil
	}
	allFields := b.fields.Add(int64(fields))
	if allFields > MaxFields {
		b.stop(ErrExceeded)
		return b.Err()
	}
	written := b.written.Add(int64(bytes))
	if written > MaxResponseBytes+b.extraBytes.Load() {
		b.stop(ErrExceeded)
	}
	return b.Err()
}

// Written returns about how many bytes the response will have. That is none once it has been stopped.
func (b *Budget) Written() int64 {
	if b == nil || b.Err() != nil {
		return 0
	}
	return b.written.Load()
}

// AllowExtra lets the response have this many bytes more than [MaxResponseBytes].
func (b *Budget) AllowExtra(bytes int64) {
	if b != nil {
		b.extraBytes.Store(bytes)
	}
}

// AddError counts an error, and reports whether the response has room for it.
func (b *Budget) AddError() bool {
	if b == nil {
		return true
	}
	if b.Err() != nil {
		return false
	}
	return b.errors.Add(1) <= MaxErrors
}

// Proceed returns [Budget.Err], after waiting for [Share.AdmitLarge] if the response has become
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

// AcquireConnection waits until the response may use a database connection, and counts one cost unit for that.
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

// Spend counts work that takes no memory, in cost units.
func (b *Budget) Spend(units int64) {
	if b != nil {
		b.units.Add(units)
	}
}

// SpendSince counts the time since some work began. Much of a long time may have been waiting, so it is capped.
func (b *Budget) SpendSince(began time.Time) {
	b.Spend(min(int64(time.Since(began)/timePerUnit), maxTimeUnits))
}

// Cost returns what the response has cost, in cost units.
func (b *Budget) Cost() int64 {
	if b == nil {
		return 0
	}
	return b.units.Load() + b.bytes()/bytesPerUnit
}

func (b *Budget) bytes() int64 {
	return b.loaded.Load() + b.written.Load() + fieldBytes*b.fields.Load()
}
