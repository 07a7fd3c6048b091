package order

import (
	"context"
	"time"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/shop"
	"larder/internal/shop/audit"
)

// An order lapses when it is never paid, having kept its goods from others. A person's lapses
// are counted for a day from the first, and too many pause their ordering.

const (
	lapsePeriod = 24 * time.Hour
	// wholeLapse is what an order counts that held its goods until its deadline.
	wholeLapse = 1000
	// leastLapse is what any counts. Orders are kept for good, so placing and cancelling them must come to an end.
	leastLapse = wholeLapse / 50
)

// CountLapse counts a locked order that has just ended unpaid. One that is cancelled early counts for the part
// of its time that has passed: changing one's mind costs next to nothing, and cancelling at the last minute saves nothing.
func CountLapse(ctx context.Context, tx *shop.Tx, o db.Order) error {
	allowed := o.PayBy.Sub(o.CreatedAt)
	held := min(tx.Now.Sub(o.CreatedAt), allowed)
	weight := max(int(wholeLapse*held/allowed), leastLapse)
	rules, err := tx.OrderRulesGet(ctx)
	if err != nil {
		return err
	}
	before, err := tx.LapsesLock(ctx, db.LapsesLockParams{UserID: o.UserID, Now: tx.Now})
	if err != nil {
		return shop.IfMissing(err, nil)
	}
	return tx.LapsesSave(ctx, db.LapsesSaveParams(addLapse(before, weight, rules, tx.Now)))
}

// addLapse returns a person's count after one more lapse. Each whole lapse from the rules' number on
// begins a pause: the first of the rules' length, the second twice as long, and so on up to a day.
func addLapse(l db.OrderLapse, weight int, rules db.OrderRule, now time.Time) db.OrderLapse {
	if !now.Before(l.CountedUntil) {
		l.Lapses, l.CountedUntil = 0, now.Add(lapsePeriod)
	}
	before := l.Lapses / wholeLapse
	l.Lapses += weight
	after := l.Lapses / wholeLapse
	if after == before || after < rules.LapsesBeforePause || rules.PauseMinutes == 0 {
		return l
	}
	pause := time.Duration((after-rules.LapsesBeforePause+1)*rules.PauseMinutes) * time.Minute
	until := now.Add(min(pause, lapsePeriod)).Truncate(time.Minute) // as the customer is told it
	if l.PausedUntil == nil || until.After(*l.PausedUntil) {
		l.PausedUntil = &until
	}
	return l
}

// A LapseStatus is what a customer's lapses mean for their next order. The zero value restricts nothing.
type LapseStatus struct {
	// HasLapsed is true from the first whole lapse of a day.
	HasLapsed bool
	// PausedUntil is nil unless they are paused now.
	PausedUntil *time.Time
}

// LoadLapseStatuses returns the standing of some customers, with times in now's zone.
func LoadLapseStatuses(ctx context.Context, q *db.Queries, now time.Time, customerIDs []uuid.UUID) (map[uuid.UUID]LapseStatus, error) {
	found, err := q.LapsesByUser(ctx, db.LapsesByUserParams{UserIDs: customerIDs, Now: now})
	standings := make(map[uuid.UUID]LapseStatus, len(found))
	for _, row := range found {
		standing := LapseStatus{HasLapsed: row.Lapses >= wholeLapse && row.CountedUntil.After(now)}
		if row.PausedUntil != nil && row.PausedUntil.After(now) {
			standing.PausedUntil = new(row.PausedUntil.In(now.Location()))
		}
		standings[row.UserID] = standing
	}
	return standings, err
}

// LiftPause lets a customer order again, and forgets their lapses. Safe to repeat.
func LiftPause(ctx context.Context, env *shop.Env, by shop.Actor, customerID uuid.UUID) error {
	return env.InTx(ctx, by, func(tx *shop.Tx) error {
		customers, err := tx.UsersByID(ctx, []uuid.UUID{customerID})
		if err != nil {
			return err
		}
		if len(customers) == 0 {
			return shop.ErrNoCustomer.At("id")
		}
		forgotten, err := tx.LapsesDelete(ctx, customerID)
		if err != nil || forgotten == 0 {
			return err
		}
		return audit.Record(ctx, tx, audit.Entry{Action: "customerPauseLift", Target: audit.Target("customer", customerID)})
	})
}

// PruneLapses forgets the counts whose day and pause are over.
func PruneLapses(ctx context.Context, tx *shop.Tx) error { return tx.LapsesPrune(ctx, tx.Now) }
