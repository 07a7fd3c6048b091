package delivery

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5/pgtype"

	"larder/db"
	"larder/internal/shop"
)

var (
	errSlotFull    = shop.Refuse(shop.SlotUnavailable, "该时段已约满", "This slot is full.")
	errSlotClosed  = shop.Refuse(shop.SlotUnavailable, "该时段已截单", "This slot no longer takes orders.")
	errNoSlotOpen  = shop.Refuse(shop.SlotUnavailable, "暂无可约的配送时段", "No delivery slot has room at the moment.")
	errClosedToday = shop.Refuse(shop.SlotUnavailable,
		"今日休息，请选择其他日期的时段",
		"The shop is closed today. Please choose a slot on another day.")
)

// A Calendar is some slots, booked in memory and then saved at once.
type Calendar struct {
	now    time.Time
	today  db.DeliveryScheduleTodayRow
	slots  []db.DeliverySlot // earliest first
	booked map[uuid.UUID]int
}

// LockCalendar locks the slots named and, with allUpcoming, every one that is on offer.
func LockCalendar(ctx context.Context, tx *shop.Tx, ids []uuid.UUID, allUpcoming bool) (*Calendar, error) {
	batch := tx.NewBatch()
	calendar := QueueLockCalendar(batch, ids, allUpcoming)
	if err := batch.Send(ctx); err != nil {
		return nil, err
	}
	return calendar, nil
}

// QueueLockCalendar is [LockCalendar] as part of a larger batch.
func QueueLockCalendar(batch *shop.Batch, ids []uuid.UUID, allUpcoming bool) *Calendar {
	calendar := queueToday(batch)
	params := db.SlotsLockParams{IDs: ids, AllAhead: allUpcoming, Now: batch.Now}
	shop.Queue(batch, (*db.Queries).SlotsLock, params, calendar.setSlots)
	return calendar
}

// QueuePeekCalendar is [QueueLockCalendar] without the locks, for a calendar that will not be saved.
func QueuePeekCalendar(batch *shop.Batch, ids []uuid.UUID, allUpcoming bool) *Calendar {
	calendar := queueToday(batch)
	params := db.SlotsUpcomingParams{IDs: ids, AllAhead: allUpcoming, Now: batch.Now}
	shop.Queue(batch, (*db.Queries).SlotsUpcoming, params, calendar.setSlots)
	return calendar
}

// queueToday starts a calendar that has no slots yet, and reads into it what the delivery schedule says of today.
func queueToday(batch *shop.Batch) *Calendar {
	calendar := newCalendar(nil, db.DeliveryScheduleTodayRow{}, batch.Now)
	shop.Queue(batch, (*db.Queries).DeliveryScheduleToday, shop.Day(batch.Now), shop.Into(&calendar.today))
	return calendar
}

func newCalendar(slots []db.DeliverySlot, today db.DeliveryScheduleTodayRow, now time.Time) *Calendar {
	calendar := &Calendar{now: now, today: today, booked: map[uuid.UUID]int{}}
	calendar.setSlots(slots)
	return calendar
}

func (c *Calendar) setSlots(slots []db.DeliverySlot) {
	slices.SortStableFunc(slots, func(a, b db.DeliverySlot) int { return a.StartsAt.Compare(b.StartsAt) })
	c.slots = slots
}

// Remaining returns how many more orders a slot takes at the time now.
func Remaining(slot db.DeliverySlot, now time.Time) int {
	if slot.Withdrawn || !now.Before(slot.CutOffAt) {
		return 0
	}
	return slot.Capacity - slot.Taken
}

// SlotByID returns the slot if it can take an order.
func (c *Calendar) SlotByID(id uuid.UUID) (*db.DeliverySlot, *shop.Refusal) {
	i := slices.IndexFunc(c.slots, func(s db.DeliverySlot) bool { return s.ID == id })
	switch {
	case i < 0:
		return nil, errNoSlot
	case c.slots[i].Withdrawn || !c.now.Before(c.slots[i].CutOffAt):
		return nil, errSlotClosed
	case Remaining(c.slots[i], c.now) == 0:
		return nil, errSlotFull
	}
	return &c.slots[i], nil
}

// EarliestSlot returns the first slot that can take an order; nil if the order is to come as soon as possible.
func (c *Calendar) EarliestSlot() (*db.DeliverySlot, *shop.Refusal) {
	for i, slot := range c.slots {
		if Remaining(slot, c.now) > 0 {
			return &c.slots[i], nil
		}
	}
	isUpcoming := func(slot db.DeliverySlot) bool { return !slot.Withdrawn && slot.EndsAt.After(c.now) }
	if c.today.NeedsSlot || slices.ContainsFunc(c.slots, isUpcoming) {
		return nil, errNoSlotOpen
	}
	return nil, c.CheckWithoutSlot()
}

// CheckWithoutSlot refuses an order for as soon as possible on a day when the shop is closed.
func (c *Calendar) CheckWithoutSlot() *shop.Refusal {
	if c.today.Closed {
		return errClosedToday
	}
	return nil
}

// Book books one order, in memory, into a slot that [Calendar.SlotByID] or [Calendar.EarliestSlot] returned.
func (c *Calendar) Book(slot *db.DeliverySlot) {
	slot.Taken++
	c.booked[slot.ID]++
}

// QueueSave writes the bookings.
func (c *Calendar) QueueSave(batch *shop.Batch) {
	if len(c.booked) == 0 {
		return
	}
	var params db.SlotsBookParams
	for id, bookings := range c.booked {
		params.IDs = append(params.IDs, id)
		params.Places = append(params.Places, bookings)
	}
	shop.QueueExec(batch, (*db.Queries).SlotsBook, params)
}

// ReleaseSlot frees the booking of a cancelled order, if it had one.
func ReleaseSlot(ctx context.Context, tx *shop.Tx, o db.Order) error {
	if o.SlotID == nil {
		return nil
	}
	return tx.SlotRelease(ctx, *o.SlotID)
}

// Rebook moves a locked order's booking to another slot that can take it.
func Rebook(ctx context.Context, tx *shop.Tx, o db.Order, slotID uuid.UUID) (db.DeliverySlot, error) {
	slotIDs := []uuid.UUID{slotID}
	if o.SlotID != nil {
		slotIDs = append(slotIDs, *o.SlotID)
	}
	calendar, err := LockCalendar(ctx, tx, slotIDs, false)
	if err != nil {
		return db.DeliverySlot{}, err
	}
	slot, refusal := calendar.SlotByID(slotID)
	if refusal != nil {
		return db.DeliverySlot{}, refusal
	}
	calendar.Book(slot)
	batch := tx.NewBatch()
	calendar.QueueSave(batch)
	if err := batch.Send(ctx); err != nil {
		return *slot, err
	}
	return *slot, ReleaseSlot(ctx, tx, o)
}

// Window returns a slot's time as an order keeps it.
func Window(slot db.DeliverySlot) pgtype.Range[pgtype.Timestamptz] {
	return pgtype.Range[pgtype.Timestamptz]{
		Lower:     pgtype.Timestamptz{Time: slot.StartsAt, Valid: true},
		LowerType: pgtype.Inclusive,
		Upper:     pgtype.Timestamptz{Time: slot.EndsAt, Valid: true},
		UpperType: pgtype.Exclusive,
		Valid:     true,
	}
}
