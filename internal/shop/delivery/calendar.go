package delivery

import (
	"cmp"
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
	errClosedToday = shop.Refuse(shop.SlotUnavailable, "今日休息，请选择其他日期的时段", "The shop is closed today. Please choose a slot on another day.")
)

// A Calendar is some slots, booked in memory and then saved at once.
type Calendar struct {
	now    time.Time
	today  db.DeliveryScheduleTodayRow
	slots  []db.DeliverySlot // earliest first
	booked map[uuid.UUID]int
}

// LockCalendar locks the slots named and, with allAhead, every one that is on offer.
func LockCalendar(ctx context.Context, tx *shop.Tx, ids []uuid.UUID, allAhead bool) (*Calendar, error) {
	return loadCalendar(ctx, tx, func() ([]db.DeliverySlot, error) {
		return tx.SlotsLock(ctx, db.SlotsLockParams{IDs: ids, AllAhead: allAhead, Now: tx.Now})
	})
}

// PeekCalendar is [LockCalendar] without the locks, for a calendar that will not be saved.
func PeekCalendar(ctx context.Context, tx *shop.Tx, ids []uuid.UUID, allAhead bool) (*Calendar, error) {
	return loadCalendar(ctx, tx, func() ([]db.DeliverySlot, error) {
		return tx.SlotsUpcoming(ctx, db.SlotsUpcomingParams{IDs: ids, AllAhead: allAhead, Now: tx.Now})
	})
}

func loadCalendar(ctx context.Context, tx *shop.Tx, readSlots func() ([]db.DeliverySlot, error)) (*Calendar, error) {
	today, err := tx.DeliveryScheduleToday(ctx, shop.Day(tx.Now))
	if err != nil {
		return nil, err
	}
	slots, err := readSlots()
	if err != nil {
		return nil, err
	}
	return newCalendar(slots, today, tx.Now), nil
}

func newCalendar(slots []db.DeliverySlot, today db.DeliveryScheduleTodayRow, now time.Time) *Calendar {
	slices.SortStableFunc(slots, func(a, b db.DeliverySlot) int { return a.StartsAt.Compare(b.StartsAt) })
	return &Calendar{now: now, today: today, slots: slots, booked: map[uuid.UUID]int{}}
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
	if i := slices.IndexFunc(c.slots, func(s db.DeliverySlot) bool { return Remaining(s, c.now) > 0 }); i >= 0 {
		return &c.slots[i], nil
	}
	if c.today.NeedsSlot || slices.ContainsFunc(c.slots, func(s db.DeliverySlot) bool { return !s.Withdrawn && s.EndsAt.After(c.now) }) {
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

// Book takes a place in a slot that Named or Earliest returned.
func (c *Calendar) Book(slot *db.DeliverySlot) {
	slot.Taken++
	c.booked[slot.ID]++
}

// Save writes the bookings.
func (c *Calendar) Save(ctx context.Context, tx *shop.Tx) error {
	if len(c.booked) == 0 {
		return nil
	}
	var take db.SlotsBookParams
	for id, places := range c.booked {
		take.IDs, take.Places = append(take.IDs, id), append(take.Places, places)
	}
	return tx.SlotsBook(ctx, take)
}

// ReleaseSlot reopens the place of a cancelled order, if it had one.
func ReleaseSlot(ctx context.Context, tx *shop.Tx, o db.Order) error {
	if o.SlotID == nil {
		return nil
	}
	return tx.SlotRelease(ctx, *o.SlotID)
}

// Rebook moves a locked order's place to another slot that can take it.
func Rebook(ctx context.Context, tx *shop.Tx, o db.Order, slotID uuid.UUID) (db.DeliverySlot, error) {
	calendar, err := LockCalendar(ctx, tx, []uuid.UUID{slotID, *cmp.Or(o.SlotID, &slotID)}, false)
	if err != nil {
		return db.DeliverySlot{}, err
	}
	slot, refusal := calendar.SlotByID(slotID)
	if refusal != nil {
		return db.DeliverySlot{}, refusal
	}
	calendar.Book(slot)
	if err := calendar.Save(ctx, tx); err != nil {
		return *slot, err
	}
	return *slot, ReleaseSlot(ctx, tx, o)
}

// Window returns a slot's time as an order keeps it.
func Window(slot db.DeliverySlot) pgtype.Range[pgtype.Timestamptz] {
	return pgtype.Range[pgtype.Timestamptz]{
		Lower: pgtype.Timestamptz{Time: slot.StartsAt, Valid: true}, LowerType: pgtype.Inclusive,
		Upper: pgtype.Timestamptz{Time: slot.EndsAt, Valid: true}, UpperType: pgtype.Exclusive,
		Valid: true,
	}
}
