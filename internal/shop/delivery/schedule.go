package delivery

import (
	"context"
	"fmt"
	"slices"
	"time"

	"larder/db"
	"larder/internal/platform/rows"
	"larder/internal/shop"
	"larder/internal/shop/audit"
)

const (
	maxDaysAhead     = 14
	maxSlotsADay     = 24
	maxCutOffMinutes = 7 * minutesADay
	minutesADay      = 24 * 60
)

var (
	errClock       = shop.Refuse(shop.Invalid, "时间应写作 09:30", "A time of day is written like 09:30.")
	errWeekdays    = shop.Refuse(shop.Invalid, "请选择 1 到 7 天", "This takes from 1 to 7 days of the week.")
	errSlotTwice   = shop.Refuse(shop.Invalid, "同一天的这个时段重复了", "This day already has a slot with these times.")
	errManySlots   = shop.Refuse(shop.Invalid, "每天最多 %d 个时段", "A day has at most %d slots.").With(maxSlotsADay)
	errDayTooFar   = shop.Refuse(shop.Invalid, "日期应在今天到一年后之间", "This must lie between today and a year from now.").At("day")
	errNeverOnSale = shop.Refuse(shop.Invalid, "截单太早：时段开放预约前就已截单", "With this cut-off the slot would close before it is offered.")
)

// A Schedule says which slots the shop has, week after week.
type Schedule struct {
	db.DeliverySchedule
	// Slots run from Monday to Sunday.
	Slots []db.DeliveryWeeklySlot `json:"slots"`
	// ClosedDays start today.
	ClosedDays []db.DeliveryClosedDay `json:"closedDays"`
}

// isClosed reports whether the day of t, in t's zone, is a closed one.
func (s Schedule) isClosed(t time.Time) bool {
	return slices.ContainsFunc(s.ClosedDays, func(closed db.DeliveryClosedDay) bool { return closed.Day.Equal(shop.Day(t)) })
}

// Schedule returns the schedule.
func (s *Service) Schedule(ctx context.Context) (schedule Schedule, err error) {
	err = s.env.Snapshot(ctx, func(tx *shop.Tx) error {
		schedule, err = readSchedule(ctx, tx, tx.DeliveryScheduleGet)
		return err
	})
	return schedule, err
}

func lockSchedule(ctx context.Context, tx *shop.Tx) (Schedule, error) {
	return readSchedule(ctx, tx, tx.DeliveryScheduleLock)
}

func readSchedule(ctx context.Context, tx *shop.Tx, head func(context.Context) (db.DeliverySchedule, error)) (s Schedule, err error) {
	if s.DeliverySchedule, err = head(ctx); err != nil {
		return s, err
	}
	if s.Slots, err = tx.WeeklySlotList(ctx); err != nil {
		return s, err
	}
	s.ClosedDays, err = tx.ClosedDaysFrom(ctx, shop.Day(tx.Now))
	return s, err
}

// A ScheduleInput is a new schedule, as staff typed it.
type ScheduleInput struct {
	Slots []WeeklySlot
	// DaysAhead counts today.
	DaysAhead int
	// AsSoonAsPossible takes orders without a slot whenever none lies ahead.
	AsSoonAsPossible bool
	// Version is that of the schedule which staff saw; nil replaces any.
	Version *int
}

// A WeeklySlot recurs on some days of the week.
type WeeklySlot struct {
	Weekdays []time.Weekday
	// From and To are times on the shop's clock, such as 09:30.
	From, To string
	// CutOffMinutes is how long before its start it stops taking orders.
	CutOffMinutes int
	Capacity      int
}

// FormatTimeOfDay writes minutes after midnight as a time of day.
func FormatTimeOfDay(minute int) string { return fmt.Sprintf("%02d:%02d", minute/60, minute%60) }

func parseClock(text string) (minute int, ok bool) {
	if text == FormatTimeOfDay(minutesADay) {
		return minutesADay, true
	}
	t, err := time.Parse("15:04", text)
	return t.Hour()*60 + t.Minute(), err == nil
}

// expand returns a row for each day of each slot.
func (w ScheduleInput) expand() ([]db.DeliveryWeeklySlot, error) {
	var c shop.Check
	if !c.Int(w.DaysAhead, 1, maxDaysAhead, "daysAhead") || !c.That(len(w.Slots) <= 7*maxSlotsADay, errManySlots, "slots") {
		return nil, c.Err()
	}
	var days [7][]db.DeliveryWeeklySlot
	for i, in := range w.Slots {
		slot, refusals := in.parse(w.DaysAhead)
		if c.Refusals = append(c.Refusals, refusals.At("slots", i)...); refusals != nil {
			continue
		}
		for _, day := range in.Weekdays {
			twice := slices.ContainsFunc(days[day], func(other db.DeliveryWeeklySlot) bool {
				return other.StartMinute == slot.StartMinute && other.EndMinute == slot.EndMinute
			})
			if !c.That(!twice, errSlotTwice, "slots", i, "weekdays") || !c.That(len(days[day]) < maxSlotsADay, errManySlots, "slots", i, "weekdays") {
				break
			}
			slot.Weekday = int(day)
			days[day] = append(days[day], slot)
		}
	}
	return slices.Concat(days[:]...), c.Err()
}

func (in WeeklySlot) parse(daysAhead int) (db.DeliveryWeeklySlot, shop.Refusals) {
	var c shop.Check
	start, hasStart := parseClock(in.From)
	end, hasEnd := parseClock(in.To)
	c.That(1 <= len(in.Weekdays) && len(in.Weekdays) <= 7, errWeekdays, "weekdays")
	if c.That(hasStart, errClock, "from") && c.That(hasEnd, errClock, "to") && c.That(start < end, shop.ErrBackwards, "to") &&
		c.Int(in.CutOffMinutes, start-end, maxCutOffMinutes, "cutOffMinutes") {
		c.That(in.CutOffMinutes < (daysAhead-1)*minutesADay+start, errNeverOnSale, "cutOffMinutes")
	}
	c.Int(in.Capacity, 1, shop.MaxQuantity, "capacity")
	return db.DeliveryWeeklySlot{StartMinute: start, EndMinute: end, CutOffMinutes: in.CutOffMinutes, Capacity: in.Capacity}, c.Refusals
}

// An ScheduleResult is what a change to the schedule has led to.
type ScheduleResult struct {
	Schedule
	// Stranded counts the orders that have not left the shop, and whose slots are withdrawn.
	Stranded int64
}

// SetSchedule replaces the weekly schedule, and has the slots ahead follow it.
func (s *Service) SetSchedule(ctx context.Context, by shop.Actor, w ScheduleInput) (ScheduleResult, error) {
	slots, err := w.expand()
	if err != nil {
		return ScheduleResult{}, err
	}
	return s.edit(ctx, by, "deliveryScheduleSet", func(tx *shop.Tx, before Schedule) error {
		if err := shop.CheckVersion(w.Version, before.Version); err != nil {
			return err
		}
		if err := tx.DeliveryScheduleSave(ctx, db.DeliveryScheduleSaveParams{DaysAhead: w.DaysAhead, AsSoonAsPossible: w.AsSoonAsPossible}); err != nil {
			return err
		}
		if err := tx.WeeklySlotsDelete(ctx); err != nil {
			return err
		}
		_, err := tx.WeeklySlotsAdd(ctx, rows.Map(slots, func(slot db.DeliveryWeeklySlot) db.WeeklySlotsAddParams { return db.WeeklySlotsAddParams(slot) }))
		return err
	})
}

// CloseDay withdraws every slot that starts on a day. Safe to repeat.
func (s *Service) CloseDay(ctx context.Context, by shop.Actor, day time.Time, note *string) (ScheduleResult, error) {
	var c shop.Check
	today := shop.Day(s.env.Now())
	c.That(!day.Before(today) && !day.After(today.AddDate(1, 0, 0)), errDayTooFar)
	c.OptionalText(note, shop.MaxName, "note")
	if err := c.Err(); err != nil {
		return ScheduleResult{}, err
	}
	return s.edit(ctx, by, "deliveryDayClose", func(tx *shop.Tx, _ Schedule) error {
		return tx.ClosedDaySave(ctx, db.ClosedDaySaveParams{Day: day, Note: note})
	})
}

// ReopenDay undoes [Service.CloseDay]. Safe to repeat.
func (s *Service) ReopenDay(ctx context.Context, by shop.Actor, day time.Time) (ScheduleResult, error) {
	var c shop.Check
	if !c.Time(day, "day") {
		return ScheduleResult{}, c.Err()
	}
	return s.edit(ctx, by, "deliveryDayReopen", func(tx *shop.Tx, _ Schedule) error { return tx.ClosedDayDelete(ctx, day) })
}

func (s *Service) edit(ctx context.Context, by shop.Actor, action string, change func(*shop.Tx, Schedule) error) (ScheduleResult, error) {
	return shop.Transact(ctx, s.env, by, func(tx *shop.Tx) (e ScheduleResult, err error) {
		before, err := lockSchedule(ctx, tx)
		if err != nil {
			return e, err
		}
		if err := change(tx, before); err != nil {
			return e, err
		}
		if e.Schedule, err = lockSchedule(ctx, tx); err != nil {
			return e, err
		}
		if err := e.apply(ctx, tx); err != nil {
			return e, err
		}
		if e.Stranded, err = tx.StrandedOrderCount(ctx); err != nil {
			return e, err
		}
		return e, audit.Record(ctx, tx, audit.Entry{Action: action, Target: audit.Target("schedule", "delivery"), Before: before, After: e.Schedule})
	})
}
