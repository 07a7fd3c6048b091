// Package outbox keeps what must happen after a transaction, in that transaction.
//
// It owns outbox_events, outbox_consumed and outbox_schedules. An event is
// handled at least once, in no particular order; a consumer that works inside
// [Consume] takes effect exactly once.
package outbox

import (
	"context"
	"encoding/json"
	"time"

	"larder/db"
	"larder/internal/shop"
)

// Channel is where PostgreSQL announces work, with a queue's name as the payload.
const Channel = "work"

// Queue is the outbox's own name on [Channel].
const Queue = "outbox"

// An Event is stored as JSON.
type Event interface {
	// Topic names the kind of event. It is stored, so it never changes.
	Topic() string
	// Aggregate names the thing that the event is about.
	Aggregate() string
}

// A Deadline is an event that is not due until a later time.
type Deadline interface {
	Event
	DueAt() time.Time
}

// Add stores events, in one statement.
func Add(ctx context.Context, tx *shop.Tx, events ...Event) error {
	batch := db.OutboxAddParams{Now: tx.Now}
	for _, event := range events {
		payload, err := json.Marshal(event)
		if err != nil {
			return err
		}
		due := tx.Now
		if deadline, ok := event.(Deadline); ok {
			due = deadline.DueAt()
		}
		aggregate := event.Aggregate()
		batch.Types = append(batch.Types, event.Topic())
		batch.Aggregates = append(batch.Aggregates, aggregate)
		batch.RequestIDs = append(batch.RequestIDs, tx.RequestIDFor(ctx, aggregate))
		batch.Payloads = append(batch.Payloads, string(payload))
		batch.DueAts = append(batch.DueAts, due)
	}
	return tx.OutboxAdd(ctx, batch)
}

// Wake has the workers look at a queue as soon as the transaction commits.
func Wake(ctx context.Context, tx *shop.Tx, queue string) error { return tx.OutboxWake(ctx, queue) }

// Consume runs work unless the consumer has already consumed the event.
func Consume(ctx context.Context, tx *shop.Tx, eventID int64, consumer string, work func() error) error {
	added, err := tx.OutboxConsume(ctx, db.OutboxConsumeParams{EventID: eventID, Consumer: consumer})
	if err != nil || added == 0 {
		return err
	}
	return work()
}

// A ScheduledJob is the event of a schedule coming due. Its value is the schedule's name.
type ScheduledJob string

func (t ScheduledJob) Topic() string     { return "schedule." + string(t) }
func (t ScheduledJob) Aggregate() string { return string(t) }

// AddScheduledJobIfDue adds the schedule's turn if it is due, and puts the following one at
// next. However many workers call it, each turn is added once. One that is set
// for after latest was set by a clock that ran ahead, and is due too.
func AddScheduledJobIfDue(ctx context.Context, tx *shop.Tx, schedule ScheduledJob, next, latest time.Time) error {
	won, err := tx.ScheduledJobAdvance(ctx, db.ScheduledJobAdvanceParams{Name: string(schedule), Now: tx.Now, Next: next, Latest: latest})
	if err != nil || won == 0 {
		return err
	}
	// An earlier turn that waits out an outage will do this one's work. Otherwise they would pile up.
	if delayed, err := tx.OutboxIsDelayed(ctx, schedule.Topic()); err != nil || delayed {
		return err
	}
	return Add(ctx, tx, schedule)
}
