package shop

import (
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/google/uuid"
)

// NewID returns an id that sorts after every earlier one from this process.
func NewID() uuid.UUID { return uuid.Must(uuid.NewV7()) }

const numberTimeLayout = "060102150405"

// NewNumber returns 24 digits for people to quote: the time to the millisecond,
// then nine at random. Numbers sort by time and do not show how many there are.
func NewNumber(now time.Time) string {
	return fmt.Sprintf("%s%03d%09d", now.Format(numberTimeLayout), now.Nanosecond()/1e6, rand.IntN(1e9))
}

// NumbersAround returns bounds for the numbers that were made at an instant, in any zone.
// They let the index of order numbers serve searches by time too.
func NumbersAround(t time.Time) (least, greatest string) {
	const westmost, eastmost = -12 * time.Hour, 14 * time.Hour
	return numberPrefix(t.Add(westmost)), numberPrefix(t.Add(eastmost + time.Second))
}

// numberPrefix returns the digits with which a number made at t, in UTC, begins.
// Outside the years that two digits can spell, it returns a bound below or above every number.
func numberPrefix(t time.Time) string {
	t = t.UTC()
	switch {
	case t.Year() < 2000:
		return "00"
	case t.Year() > 2099:
		return "9999"
	}
	return t.Format(numberTimeLayout)
}
