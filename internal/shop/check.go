package shop

import (
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"larder/internal/platform/money"
)

// Limits on input that hold wherever such a value is taken.
const (
	MaxName     = 100
	MaxNote     = 500
	MaxFen      = 10_000_000_000
	MaxQuantity = 1_000_000
	MaxPoints   = 10_000_000

	// MaxLines and MaxLineQuantity bound an order, and so a cart.
	MaxLines        = 100
	MaxLineQuantity = 9999
)

var (
	errTooLong = Refuse(Invalid, "最多 %d 个字符", "This may have at most %d characters.")
	errRange   = Refuse(Invalid, "应在 %v 到 %v 之间", "This must be between %v and %v.")
	errBadCode = Refuse(Invalid,
		"首尾不能有空格，也不能含控制字符",
		"This must not start or end with a space, or hold control characters.")
	errYearRange          = Refuse(Invalid, "日期应在 2000 年到 2199 年之间", "This must lie between the years 2000 and 2199.")
	errLocation           = Refuse(Invalid, "经纬度无效", "These are not valid coordinates.")
	errAlreadyOver        = Refuse(Invalid, "结束时间应晚于当前时间", "The end must lie ahead.")
	errTooManyLines       = Refuse(Invalid, "最多 %d 行", "This may list at most %d lines.").With(MaxLines)
	errAboveOrdinaryPrice = Refuse(Invalid, "不能高于原价 ¥%s", "This may not be more than the ordinary price, ¥%s.")
	errNoChange           = Refuse(Invalid, "调整数量不能为 0", "An adjustment cannot be zero.")
)

// Refusals that several owners make.
var (
	ErrEmpty          = Refuse(Invalid, "此项不能为空", "This must not be empty.")
	ErrBackwards      = Refuse(Invalid, "结束时间应晚于开始时间", "The end must come after the start.")
	ErrBadPhoneSearch = Refuse(Invalid, "请输入完整的电话号码或其后四位", "Expected a whole phone number, or its last four digits.")
	ErrBadPhone       = Refuse(Invalid, "电话号码格式不正确", "This is not a phone number.")
	ErrNoProduct      = Refuse(NotFound, "商品不存在", "There is no such product.")
	ErrNoCustomer     = Refuse(NotFound, "顾客不存在", "There is no such customer.")
	ErrNoTemplate     = Refuse(NotFound, "优惠券活动不存在", "There is no such coupon offer.")
	ErrAccountClosed  = Refuse(WrongState, "该账号已注销", "This account has been closed.")
	// ErrNotText refuses what PostgreSQL cannot store as text.
	ErrNotText = Refuse(Invalid, "含有无法保存的字符", "This holds a character that cannot be stored.")
)

// IsText reports whether s is valid UTF-8 without NUL.
func IsText(s string) bool { return utf8.ValidString(s) && !strings.ContainsRune(s, 0) }

// A Location is a point in GCJ-02, the coordinates that maps in China use.
type Location struct{ Lat, Lng float64 }

// Columns returns the latitude and longitude, or nils for no location.
func (l *Location) Columns() (lat, lng *float64) {
	if l == nil {
		return nil, nil
	}
	return &l.Lat, &l.Lng
}

// A Check collects what is wrong with an input. The zero value is ready for use.
type Check struct{ Refusals }

// That adds the refusal r, at path, unless ok. Like the other checks, it reports whether the input passed.
func (c *Check) That(ok bool, r *Refusal, path ...any) bool {
	if !ok {
		c.Refusals = append(c.Refusals, r.At(path...))
	}
	return ok
}

// refuse adds a refusal at path. It returns false, for the check that failed to return.
func (c *Check) refuse(r *Refusal, path []any) bool { return c.That(false, r, path...) }

// Text requires text that is not blank, of at most limit characters.
func (c *Check) Text(s string, limit int, path ...any) bool {
	if strings.TrimSpace(s) == "" {
		return c.refuse(ErrEmpty, path)
	}
	return c.OptionalText(&s, limit, path...)
}

// OptionalText requires at most limit characters, or nothing.
func (c *Check) OptionalText(s *string, limit int, path ...any) bool {
	if s == nil {
		return true
	}
	if utf8.RuneCountInString(*s) > limit {
		return c.refuse(errTooLong.With(limit), path)
	}
	return c.That(IsText(*s), ErrNotText, path...)
}

// Code requires a short identifier that survives being printed, scanned and typed.
func (c *Check) Code(s string, path ...any) bool {
	const limit = 64
	if !c.Text(s, limit, path...) {
		return false
	}
	clean := s == strings.TrimSpace(s) && !strings.ContainsFunc(s, unicode.IsControl)
	return c.That(clean, errBadCode, path...)
}

// Int requires least <= n <= most.
func (c *Check) Int(n, least, most int, path ...any) bool {
	if n < least || n > most {
		return c.refuse(errRange.With(least, most), path)
	}
	return true
}

// OptionalInt is [Check.Int] for a number that may be left out.
func (c *Check) OptionalInt(n *int, least, most int, path ...any) bool {
	return n == nil || c.Int(*n, least, most, path...)
}

// Fen requires an amount from least up to [MaxFen].
func (c *Check) Fen(fen, least int64, path ...any) bool {
	if fen < least || fen > MaxFen {
		return c.refuse(errRange.With("¥"+money.Yuan(least), "¥"+money.Yuan(MaxFen)), path)
	}
	return true
}

// OptionalFen is [Check.Fen] for an amount that may be left out.
func (c *Check) OptionalFen(fen *int64, least int64, path ...any) bool {
	return fen == nil || c.Fen(*fen, least, path...)
}

// SpecialPrice requires a special price that is no higher than the ordinary one.
func (c *Check) SpecialPrice(fen, ordinaryFen int64, path ...any) bool {
	return c.That(fen <= ordinaryFen, errAboveOrdinaryPrice.With(money.Yuan(ordinaryFen)), path...)
}

// Time requires an instant or day in the years 2000 to 2199. Any other is taken for a typing error.
func (c *Check) Time(t time.Time, path ...any) bool {
	return c.That(2000 <= t.Year() && t.Year() < 2200, errYearRange, path...)
}

// Period requires an end that comes after its start, by at least the microsecond that PostgreSQL can store.
func (c *Check) Period(startsAt, endsAt time.Time) bool {
	if !c.Time(startsAt, "startsAt") {
		return false
	}
	if !c.Time(endsAt, "endsAt") {
		return false
	}
	return c.That(endsAt.Sub(startsAt) >= time.Microsecond, ErrBackwards, "endsAt")
}

// PeriodNotOver is [Check.Period] for one that must not be over.
func (c *Check) PeriodNotOver(startsAt, endsAt, now time.Time) bool {
	if !c.Period(startsAt, endsAt) {
		return false
	}
	return c.That(endsAt.After(now), errAlreadyOver, "endsAt")
}

// Lines requires a list that is no longer than an order can be.
func (c *Check) Lines(n int, path ...any) bool {
	return c.That(n <= MaxLines, errTooManyLines, path...)
}

// NonZero requires an adjustment that makes a difference.
func (c *Check) NonZero(delta int, path ...any) bool { return c.That(delta != 0, errNoChange, path...) }

// Location requires a point on the globe, or nothing.
func (c *Check) Location(l *Location, path ...any) bool {
	if l == nil {
		return true
	}
	onGlobe := -90 <= l.Lat && l.Lat <= 90 && -180 <= l.Lng && l.Lng <= 180
	return c.That(onGlobe, errLocation, path...)
}
