package shop

import "time"

// Day returns the calendar day of t, in t's zone. Days are represented as midnight
// UTC, which is how pgx reads and writes a date.
func Day(t time.Time) time.Time {
	return time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, time.UTC)
}

// DayStart returns the instant at which a calendar day begins in zone.
func DayStart(day time.Time, zone *time.Location) time.Time {
	return time.Date(day.Year(), day.Month(), day.Day(), 0, 0, 0, 0, zone)
}

const maxSpanDays = 366

var errSpan = Refuse(Invalid,
	"结束日期不能早于开始日期，且最多 %d 天",
	"The last day may not come before the first, and the span is at most %d days.").With(maxSpanDays).At("to")

// CheckSpan refuses the days of a report if they run backwards, or are too many.
func CheckSpan(first, last time.Time) error {
	if last.Before(first) || !last.Before(first.AddDate(0, 0, maxSpanDays)) {
		return errSpan
	}
	return nil
}
