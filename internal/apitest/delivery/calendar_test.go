package delivery_test

import (
	"testing"
	"time"

	"larder/internal/dev/shoptest"
)

func TestASlotMustHaveALengthAndKeepItsOrders(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	start := shop.Now().Add(time.Hour)
	// PostgreSQL would store a nanosecond later as the same instant.
	for _, end := range []time.Time{start.Add(-time.Minute), start, start.Add(time.Nanosecond)} {
		shop.Owner.Mutate("deliverySlotCreate(input: {startsAt: ?, endsAt: ?, capacity: 1})", start, end).
			Refused("INVALID", "input.endsAt")
	}

	slot := shop.Slot(start, 3)
	shop.Customer().Order(shop.Product(2580, 5).Times(1))
	shop.Owner.Mutate("deliverySlotResize(id: ?, capacity: 0)", slot).Refused("INVALID", "capacity")
	shop.Owner.Mutate("deliverySlotResize(id: ?, capacity: 1) { slot { remaining } }", slot).Has("slot.remaining", 0)
}
