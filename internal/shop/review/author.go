package review

import "strings"

// MaskName returns what others see of an author's nickname: its first
// character, unless that is all of it. The stars do not show its length.
func MaskName(nickname *string) string {
	const stars = "***"
	if nickname == nil {
		return stars
	}
	name := []rune(strings.TrimSpace(*nickname))
	if len(name) <= 1 {
		return stars
	}
	return string(name[0]) + stars
}
