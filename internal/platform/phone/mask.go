package phone

import "regexp"

// gap is what people type between the groups of a number.
const gap = `[\p{Zs}\p{Pd}.．。·]`

var (
	digitRun = regexp.MustCompile(`[+＋]?\p{Nd}(?:(?:` + gap + `|[()（）]){0,2}\p{Nd}){9,}`)
	// numberInRun finds what may be a mobile or a landline in a longer run, with any digits that go on from it.
	numberInRun = regexp.MustCompile(`[1１][3-9３-９]\p{Nd}(?:` + gap + `?\p{Nd}{4}){2}\p{Nd}*` +
		`|\b0\d{2,3}(?:` + gap + `|[)）]){0,2}\d{3,4}` + gap + `?\d{4,}`)
	// runOn is a landline with its extension run on from it. It cannot be dialled, but is somebody's all the same.
	runOn = regexp.MustCompile(`^0[12]\d{8,10}$`)
)

// MaskWithin hides the middle of each mainland number that someone has typed into text.
func MaskWithin(text string) string {
	return digitRun.ReplaceAllStringFunc(text, func(run string) string {
		if number, ok := parseMain(plain(run)); ok {
			return Mask(number)
		}
		// A number may stand beside others, as in "1203 13800138000", or before its extension.
		return numberInRun.ReplaceAllStringFunc(run, func(typed string) string {
			if number, ok := parseMain(plain(typed)); ok {
				return Mask(number)
			}
			if digits := separators.Replace(plain(typed)); runOn.MatchString(digits) {
				return Mask(digits)
			}
			return typed
		})
	})
}

// Mask hides the middle of a number that Parse returned: 138****8000. It leaves out any extension.
func Mask(number string) string {
	return number[:3] + "****" + Tail(number)
}
