package delivery

import (
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"larder/db"
	"larder/internal/dev/proptest"
	"larder/internal/shop"
)

func drawSchedule(t *rapid.T, now time.Time) (s Schedule) {
	s.DaysAhead = rapid.IntRange(1, 4).Draw(t, "days ahead")
	for weekday := range 7 {
		starts := rapid.SliceOfNDistinct(rapid.SampledFrom([]int{60, 120, 180, 600, 1380}), 0, 3, rapid.ID)
		for _, start := range starts.Draw(t, "starts") {
			s.Slots = append(s.Slots, db.DeliveryWeeklySlot{
				Weekday: weekday, StartMinute: start, EndMinute: start + 60,
				CutOffMinutes: rapid.IntRange(-60, 60).Draw(t, "cut-off"), Capacity: rapid.IntRange(1, 3).Draw(t, "capacity"),
			})
		}
	}
	if closed := rapid.IntRange(-1, 3).Draw(t, "closed"); closed >= 0 {
		s.ClosedDays = []db.DeliveryClosedDay{{Day: shop.Day(now).AddDate(0, 0, closed)}}
	}
	return s
}

// Edits, orders and hours follow each other at random, over a weekend on which Berlin loses an hour.
func TestPlanUnderAnyEdits(t *testing.T) {
	t.Parallel()
	berlin, err := time.LoadLocation("Europe/Berlin")
	if err != nil {
		t.Fatal(err)
	}
	proptest.Check(t, func(t *rapid.T) {
		now := time.Date(2026, time.March, 27, 9, 0, 0, 0, berlin)
		var slots []db.DeliverySlot
		for range rapid.IntRange(1, 6).Draw(t, "edits") {
			now = now.Add(time.Duration(rapid.IntRange(0, 30).Draw(t, "hours")) * time.Hour)
			slots = slices.DeleteFunc(slots, func(s db.DeliverySlot) bool { return !s.EndsAt.After(now) })
			schedule := drawSchedule(t, now)

			for _, slot := range schedule.plan(slots, now) {
				i := slices.IndexFunc(slots, hasTimesOf(slot))
				switch {
				case i < 0:
					slots = append(slots, slot)
				case slots[i].ID != slot.ID || slots[i].Taken != slot.Taken:
					t.Fatalf("%+v has taken the place of %+v", slot, slots[i])
				default:
					slots[i] = slot
				}
			}

			if again := schedule.plan(slots, now); len(again) > 0 {
				t.Fatalf("a second run changes %+v", again)
			}
			for i, slot := range slots {
				switch {
				case slot.Taken > slot.Capacity || !slot.StartsAt.Before(slot.EndsAt) || slot.CutOffAt.After(slot.EndsAt):
					t.Fatalf("the database would refuse %+v", slot)
				case Remaining(slot, now) == 0:
				case schedule.isClosed(slot.StartsAt) || slot.Taken >= *slot.PlannedCapacity:
					t.Fatalf("%+v takes orders", slot)
				case !shop.Day(slot.StartsAt).Before(shop.Day(now).AddDate(0, 0, schedule.DaysAhead)):
					t.Fatalf("%+v takes orders, though only %d days are on offer", slot, schedule.DaysAhead)
				default:
					slots[i].Taken += rapid.IntRange(0, Remaining(slot, now)).Draw(t, "orders")
				}
			}
		}
	})
}
