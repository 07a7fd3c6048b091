package order

import (
	"testing"
	"time"

	"pgregory.net/rapid"

	"larder/db"
	"larder/internal/dev/proptest"
)

// However a person spaces and cancels their orders, the pauses keep them from reserving goods for most of a day.
func TestNobodyReservesGoodsUnpaidForMostOfADay(t *testing.T) {
	t.Parallel()
	const timeToPay = 30 * time.Minute
	rules := db.OrderRule{LapsesBeforePause: 3, PauseMinutes: 60}
	proptest.Check(t, func(t *rapid.T) {
		start := time.Date(2026, time.March, 10, 9, 0, 0, 0, time.UTC)
		var lapses db.OrderLapse
		var reserved time.Duration
		for now := start; now.Before(start.Add(lapsePeriod)); {
			wait := time.Duration(rapid.IntRange(1, 30).Draw(t, "minutes")) * time.Minute
			now = now.Add(wait)
			reserved += wait
			lapses = addLapse(lapses, int(wholeLapse*wait/timeToPay), rules, now)
			if lapses.PausedUntil != nil && lapses.PausedUntil.After(now) {
				if reserved < 3*timeToPay {
					t.Fatalf("paused after reserving goods for only %v", reserved)
				}
				now = *lapses.PausedUntil
			}
		}
		if reserved > 5*time.Hour {
			t.Fatalf("goods were reserved for %v of a day", reserved)
		}
	})
}
