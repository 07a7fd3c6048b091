package order

import (
	"testing"
	"time"

	"pgregory.net/rapid"

	"larder/db"
	"larder/internal/dev/proptest"
)

// However a person spaces and cancels their orders, the pauses keep them from holding goods for most of a day.
func TestNobodyHoldsGoodsUnpaidForMostOfADay(t *testing.T) {
	t.Parallel()
	const timeToPay = 30 * time.Minute
	rules := db.OrderRule{LapsesBeforePause: 3, PauseMinutes: 60}
	proptest.Check(t, func(t *rapid.T) {
		start := time.Date(2026, time.March, 10, 9, 0, 0, 0, time.UTC)
		var lapses db.OrderLapse
		var held time.Duration
		for now := start; now.Before(start.Add(lapsePeriod)); {
			hold := time.Duration(rapid.IntRange(1, 30).Draw(t, "minutes")) * time.Minute
			now, held = now.Add(hold), held+hold
			lapses = addLapse(lapses, int(wholeLapse*hold/timeToPay), rules, now)
			if lapses.PausedUntil != nil && lapses.PausedUntil.After(now) {
				if held < 3*timeToPay {
					t.Fatalf("paused after holding goods for only %v", held)
				}
				now = *lapses.PausedUntil
			}
		}
		if held > 5*time.Hour {
			t.Fatalf("goods were held for %v of a day", held)
		}
	})
}
