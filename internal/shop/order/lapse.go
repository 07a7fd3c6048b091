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
	// wholeLapse is the weight of an order that kept its goods reserved until its deadline.
	wholeLapse = 1000
	// leastLapse is the lowest weight. Orders are stored for good, so nobody may place and cancel them without end.
	leastLapse = wholeLapse / 50
)

// CountLapse counts a locked order that has just ended unpaid. One that is cancelled early counts
// for the part of its time that has passed: changing one's mind costs next to nothing, and
// cancelling at the last minute saves nothing.
func CountLapse(ctx context.Context, tx *shop.Tx, o db.Order) error {
	allowed := o.PayBy.Sub(o.CreatedAt)
	reservedFor := min(tx.Now.Sub(o.CreatedAt), allowed)
	weight := max(int(wholeLapse*reservedFor/allowed), leastLapse)
	rules, err := tx.OrderRulesGet(ctx)
	if err != nil {
		return err
	}
	before, err := tx.LapsesLock(ctx, db.LapsesLockParams{UserID: o.UserID, Now: tx.Now})
	if err != nil {
		return shop.IfMissing(err, nil)
	}
	after := addLapse(before, weight, rules, tx.Now)
	return tx.LapsesSave(ctx, db.LapsesSaveParams(after))
}

// addLapse returns a person's count after one more lapse. Each whole lapse from the rules' number on
// begins a pause: the first of the rules' length, the second twice as long, and so on up to a day.
func addLapse(count db.OrderLapse, weight int, rules db.OrderRule, now time.Time) db.OrderLapse {
	if !now.Before(count.CountedUntil) {
		count.Lapses = 0
		count.CountedUntil = now.Add(lapsePeriod)
	}
	before := count.Lapses / wholeLapse
	count.Lapses += weight
	after := count.Lapses / wholeLapse
	if after == before || after < rules.LapsesBeforePause || rules.PauseMinutes == 0 {
		return count
	}
	pauseNumber := after - rules.LapsesBeforePause + 1
	pause := time.Duration(pauseNumber*rules.PauseMinutes) * time.Minute
	until := now.Add(min(pause, lapsePeriod)).Truncate(time.Minute) // as the customer is told it
	if count.PausedUntil == nil || until.After(*count.PausedUntil) {
		count.PausedUntil = &until
	}
	return count
}

// A LapseStatus is what a customer's lapses mean for their next order. The zero value restricts nothing.
type LapseStatus struct {
	// HasLapsed is true from the first whole lapse of a day.
	HasLapsed bool
	// PausedUntil is nil unless they are paused now.
	PausedUntil *time.Time
}

// LoadLapseStatuses returns the lapse status of some customers, with times in now's zone.
func LoadLapseStatuses(
	ctx context.Context, q *db.Queries, now time.Time, customerIDs []uuid.UUID,
) (map[uuid.UUID]LapseStatus, error) {
	found, err := q.LapsesByUser(ctx, db.LapsesByUserParams{UserIDs: customerIDs, Now: now})
	if err != nil {
		return nil, err
	}
	return lapseStatuses(found, now), nil
}

func lapseStatuses(found []db.LapsesByUserRow, now time.Time) map[uuid.UUID]LapseStatus {
	statuses := make(map[uuid.UUID]LapseStatus, len(found))
	for _, row := range found {
		status := LapseStatus{HasLapsed: row.Lapses >= wholeLapse && row.CountedUntil.After(now)}
		if row.PausedUntil != nil && row.PausedUntil.After(now) {
			status.PausedUntil = new(row.PausedUntil.In(now.Location()))
		}
		statuses[row.UserID] = status
	}
	return statuses
}

// LiftPause lets a customer order again, and resets their lapses. Safe to repeat.
func LiftPause(ctx context.Context, env *shop.Env, by shop.Actor, customerID uuid.UUID) error {
	return env.InTx(ctx, by, func(tx *shop.Tx) error {
		customers, err := tx.UsersByID(ctx, []uuid.UUID{customerID})
		if err != nil {
			return err
		}
		if len(customers) == 0 {
			return shop.ErrNoCustomer.At("id")
		}
		deleted, err := tx.LapsesDelete(ctx, customerID)
		if err != nil {
			return err
		}
		if deleted == 0 {
			return nil // a repeat, or there were no lapses
		}
		return audit.Record(ctx, tx, audit.Entry{Action: "customerPauseLift", Target: audit.Target("customer", customerID)})
	})
}

// PruneLapses deletes the counts whose day and pause are over.
func PruneLapses(ctx context.Context, tx *shop.Tx) error { return tx.LapsesPrune(ctx, tx.Now) }
