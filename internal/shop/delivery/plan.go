package delivery

import (
	"context"
	"slices"
	"time"

	"larder/db"
	"larder/internal/shop"
)

// GenerateSlots creates the slots of the days that have come within the schedule's DaysAhead.
// It is safe to repeat, and to run in many workers at once.
func GenerateSlots(ctx context.Context, tx *shop.Tx) error {
	schedule, err := lockSchedule(ctx, tx)
	if err != nil {
		return err
	}
	return schedule.apply(ctx, tx)
}

// apply updates the upcoming slots to match a locked schedule.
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

// plan returns the slots to add or change, given all the upcoming ones. A slot is identified by its times, so it
// keeps its id and its orders through every edit. It is withdrawn while the schedule lacks those times or does
// not reach its day, and can come back unless staff have removed it.
func (s Schedule) plan(slots []db.DeliverySlot, now time.Time) (changed []db.DeliverySlot) {
	for _, before := range slots {
		after := s.syncSlot(before, now)
		if after != before {
			changed = append(changed, after)
		}
	}
	return append(changed, s.missingSlots(slots, now)...)
}

// syncSlot returns an existing slot as the schedule now wants it.
func (s Schedule) syncSlot(slot db.DeliverySlot, now time.Time) db.DeliverySlot {
	start := slot.StartsAt.In(now.Location())
	slot.Withdrawn = slot.Removed || s.isClosed(start)
	if !slot.Weekly {
		return slot
	}
	scheduled := s.slotsOn(start)
	if i := slices.IndexFunc(scheduled, hasTimesOf(slot)); i >= 0 {
		syncTerms(&slot, scheduled[i])
	} else {
		slot.Withdrawn = true
	}
	lastDay := shop.Day(now).AddDate(0, 0, s.DaysAhead-1)
	if shop.Day(start).After(lastDay) {
		slot.Withdrawn = true
	}
	return slot
}

// missingSlots returns, with new ids, the upcoming slots that the schedule has and that do not exist yet.
func (s Schedule) missingSlots(existing []db.DeliverySlot, now time.Time) (missing []db.DeliverySlot) {
	for ahead := range s.DaysAhead {
		day := time.Date(now.Year(), now.Month(), now.Day()+ahead, 12, 0, 0, 0, now.Location()) // noon exists on every day
		if s.isClosed(day) {
			continue
		}
		for _, slot := range s.slotsOn(day) {
			if slot.EndsAt.After(now) && !slices.ContainsFunc(existing, hasTimesOf(slot)) {
				slot.ID = shop.NewID()
				missing = append(missing, slot)
			}
		}
	}
	return missing
}

// syncTerms gives a slot the schedule's cut-off and capacity. The capacity never falls below the slot's
// bookings, and is left alone if staff have set it by hand.
func syncTerms(slot *db.DeliverySlot, wanted db.DeliverySlot) {
	if !slot.CutOffAt.Equal(wanted.CutOffAt) {
		slot.CutOffAt = wanted.CutOffAt
	}
	if slot.PlannedCapacity != nil && *slot.PlannedCapacity != wanted.Capacity {
		slot.PlannedCapacity = wanted.PlannedCapacity
		slot.Capacity = max(wanted.Capacity, slot.Taken)
	}
}

// slotsOn returns, without ids, the weekly slots of t's day in t's zone.
func (s Schedule) slotsOn(t time.Time) (slots []db.DeliverySlot) {
	at := func(minute int) time.Time {
		return time.Date(t.Year(), t.Month(), t.Day(), 0, minute, 0, 0, t.Location())
	}
	for _, weekly := range s.Slots {
		if time.Weekday(weekly.Weekday) != t.Weekday() {
			continue
		}
		slot := db.DeliverySlot{
			StartsAt:        at(weekly.StartMinute),
			EndsAt:          at(weekly.EndMinute),
			CutOffAt:        at(weekly.StartMinute - weekly.CutOffMinutes),
			Weekly:          true,
			Capacity:        weekly.Capacity,
			PlannedCapacity: &weekly.Capacity,
		}
		// When the clocks go forward, times in the lost hour can fall out of order, or coincide.
		inOrder := slot.StartsAt.Before(slot.EndsAt) && !slot.CutOffAt.After(slot.EndsAt)
		if inOrder && !slices.ContainsFunc(slots, hasTimesOf(slot)) {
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
