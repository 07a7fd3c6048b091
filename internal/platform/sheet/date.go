package sheet

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/width"
)

var (
	errDate     = &Fault{"%q 不是日期。请写成 2026-01-05 或 2026-01-05 18:00", "%q is not a date. Write it like 2026-01-05, or 2026-01-05 18:00."}
	errDayCount = &Fault{
		"%s 是表格软件里丢了格式的日期。请把这一列设为日期格式",
		"%s is a spreadsheet's count of days, which has lost its format. Format the column as dates.",
	}
	errOrder = &Fault{"看不出 %q 里哪个是月、哪个是日。请写成 2026-01-05 的形式", "In %q it is not clear which is the month and which the day. Write it like 2026-01-05."}

	dayCount  = regexp.MustCompile(`^[3-6]\d{4}(\.\d+)?$`)
	withClock = regexp.MustCompile(`^(.+?)(?:[ T]+|(日))(上午|下午)? ?(\d{1,2})[:时点](?:(\d\d)[:分]?(?:(\d\d)(?:\.\d+)?秒?)?)? ?(AM|PM)? ?(Z|[-+]\d\d:?\d\d)?$`)
	yearFirst = regexp.MustCompile(`^(\d{4}) ?[-/.年] ?(\d{1,2}) ?[-/.月] ?(\d{1,2}) ?[日号]?$`)
	yearLast  = regexp.MustCompile(`^(\d{1,2})[-/.](\d{1,2})[-/.](\d{4})$`)

	dayLayouts = []string{"2006-1-2", "20060102", "2 Jan 2006", "2-Jan-2006", "2 January 2006", "Jan 2, 2006", "January 2, 2006", "Jan 2 2006"}
)

// lastDay is 9999-12-31, counted from 1904. Far beyond it, the count overflows.
const lastDay = 2_957_003

// Time reads a day, with or without a time of day, in zone unless it names an
// offset. A day alone is returned as its midnight.
func (c Cell) Time(zone *time.Location) (t time.Time, hasClock bool, err error) {
	if err := c.Err(); err != nil {
		return t, false, err
	}
	typed := c.String()
	if dayCount.MatchString(typed) {
		if c.kind != storedNumber {
			return t, false, errDayCount.with(typed) // text does not say whether it counts from 1900 or 1904
		}
		days, _ := strconv.ParseFloat(cmp.Or(c.stored, c.shown), 64) // the reader has parsed it
		typed = showDays(days, c.from1904, dateFormat{day: true})
	}
	day, clock := strings.ToUpper(strings.Join(strings.Fields(width.Fold.String(typed)), " ")), "0:00:00"
	layout := " 15:04:05"
	if m := withClock.FindStringSubmatch(day); m != nil {
		day, clock, hasClock = m[1], fmt.Sprintf("%s:%s:%s", m[4], cmp.Or(m[5], "00"), cmp.Or(m[6], "00")), true
		if half := cmp.Or(m[7], map[string]string{"上午": "AM", "下午": "PM"}[m[3]]); half != "" {
			clock, layout = clock+half, " 3:04:05PM"
		}
		if m[8] != "" {
			clock, layout = clock+strings.ReplaceAll(m[8], ":", ""), layout+"Z0700"
		}
	}
	if m := yearFirst.FindStringSubmatch(day); m != nil {
		day = strings.Join(m[1:], "-")
	} else if m := yearLast.FindStringSubmatch(day); m != nil {
		first, _ := strconv.Atoi(m[1])
		second, _ := strconv.Atoi(m[2])
		if first != second && max(first, second) <= 12 {
			return t, false, errOrder.with(typed)
		}
		day = fmt.Sprintf("%s-%d-%d", m[3], min(first, second), max(first, second))
	}
	for _, dayLayout := range dayLayouts {
		if t, err := time.ParseInLocation(dayLayout+layout, day+" "+clock, zone); err == nil {
			return t.In(zone), hasClock, nil
		}
	}
	return t, false, errDate.with(excerpt(typed))
}

// A dateFormat is what a workbook's format shows of a date.
type dateFormat struct{ day, clock bool }

// showDays writes a workbook's count of days as someone would type it. It has a time of day
// if the format shows one, even 00:00, or if the count has one. Without the day, it is not a date that can be read.
func showDays(days float64, from1904 bool, format dateFormat) string {
	t, err := excelize.ExcelDateToTime(days, from1904)
	if err != nil || days > lastDay {
		return general(days)
	}
	t = t.Round(time.Second)
	switch {
	case !format.day && format.clock:
		return t.Format(time.TimeOnly)
	case !format.day:
		return t.Format("2006-01")
	case format.clock || !t.Equal(t.Truncate(24*time.Hour)):
		return t.Format(time.DateTime)
	}
	return t.Format(time.DateOnly)
}
