package delivery

import (
	"context"
	"slices"
	"time"

	"larder/db"
	"larder/internal/shop"
)

// GenerateSlots makes the slots of the days that have come within the
// schedule's reach. It is safe to repeat, and to run in many workers at once.
func GenerateSlots(ctx context.Context, tx *shop.Tx) error {
	schedule, err := lockSchedule(ctx, tx)
	if err != nil {
		return err
	}
	return schedule.apply(ctx, tx)
}

// apply brings the slots that have not ended into line with a locked schedule.
func (s Schedule) apply(ctx context.Context, tx *shop.Tx) error {
	slots, err := tx.SlotsLockUnended(ctx, tx.Now)
	if err != nil {
		return err
	}
	for _, slot := range s.plan(slots, tx.Now) {
		if _, err := saveSlot(ctx, tx, slot); err != nil {
			return err
		}
	}
	return nil
}

// plan returns the slots to add or change, given all that have not ended. A
// slot is known by its times: it keeps its id and its orders through every
// edit, is withdrawn while the schedule has no place for it or does not reach its day, and can come back
// unless staff have removed it.
func (s Schedule) plan(slots []db.DeliverySlot, now time.Time) (changed []db.DeliverySlot) {
	lastDay := shop.Day(now).AddDate(0, 0, s.DaysAhead-1)
	for _, was := range slots {
		slot, start := was, was.StartsAt.In(now.Location())
		slot.Withdrawn = slot.Removed || s.isClosed(start)
		if slot.Weekly {
			day := s.slotsOn(start)
			if i := slices.IndexFunc(day, hasTimesOf(slot)); i >= 0 {
				follow(&slot, day[i])
			} else {
				slot.Withdrawn = true
			}
			if shop.Day(start).After(lastDay) {
				slot.Withdrawn = true
			}
		}
		if slot != was {
			changed = append(changed, slot)
		}
	}
	for ahead := range s.DaysAhead {
		day := time.Date(now.Year(), now.Month(), now.Day()+ahead, 12, 0, 0, 0, now.Location()) // noon exists on every day
		if s.isClosed(day) {
			continue
		}
		for _, slot := range s.slotsOn(day) {
			if slot.EndsAt.After(now) && !slices.ContainsFunc(slots, hasTimesOf(slot)) {
				slot.ID = shop.NewID()
				changed = append(changed, slot)
			}
		}
	}
	return changed
}

// follow gives a slot the terms of its place in the schedule, as far as its orders allow.
func follow(slot *db.DeliverySlot, wanted db.DeliverySlot) {
	if !slot.CutOffAt.Equal(wanted.CutOffAt) {
		slot.CutOffAt = wanted.CutOffAt
	}
	if slot.PlannedCapacity != nil && *slot.PlannedCapacity != wanted.Capacity {
		slot.PlannedCapacity, slot.Capacity = wanted.PlannedCapacity, max(wanted.Capacity, slot.Taken)
	}
}

// slotsOn returns, without ids, the weekly slots of t's day in t's zone.
func (s Schedule) slotsOn(t time.Time) (slots []db.DeliverySlot) {
	at := func(minute int) time.Time {
		return time.Date(t.Year(), t.Month(), t.Day(), 0, minute, 0, 0, t.Location())
	}
	for _, w := range s.Slots {
		if time.Weekday(w.Weekday) != t.Weekday() {
			continue
		}
		slot := db.DeliverySlot{
			StartsAt: at(w.StartMinute), EndsAt: at(w.EndMinute), CutOffAt: at(w.StartMinute - w.CutOffMinutes),
			Weekly: true, Capacity: w.Capacity, PlannedCapacity: &w.Capacity,
		}
		// Where the clocks go forward, times in the lost hour fall out of order, or together.
		if slot.StartsAt.Before(slot.EndsAt) && !slot.CutOffAt.After(slot.EndsAt) && !slices.ContainsFunc(slots, hasTimesOf(slot)) {
			slots = append(slots, slot)
		}
	}
	return slots
}

// hasTimesOf matches the weekly slot that starts and ends with this one.
func hasTimesOf(slot db.DeliverySlot) func(db.DeliverySlot) bool {
	return func(other db.DeliverySlot) bool {
		return other.Weekly && other.StartsAt.Equal(slot.StartsAt) && other.EndsAt.Equal(slot.EndsAt)
	}
}
