package review

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"larder/db"
	"larder/internal/shop"
)

func TestScreeningShowsOnlyWhatHasWhollyPassed(t *testing.T) {
	risky, doubtful := new(db.ReviewConcernRisky), new(db.ReviewConcernDoubtful)
	unchecked, photos := new(db.ReviewConcernUnchecked), new(db.ReviewConcernPhotos)
	for name, tt := range map[string]struct {
		found     *db.ReviewConcern
		hasPhotos bool
		status    db.ReviewStatus
		concern   *db.ReviewConcern
	}{
		"passed":               {nil, false, db.ReviewStatusShown, nil},
		"passed with photos":   {nil, true, db.ReviewStatusHeld, photos},
		"risky":                {risky, false, db.ReviewStatusHidden, risky},
		"risky with photos":    {risky, true, db.ReviewStatusHidden, risky},
		"doubtful":             {doubtful, false, db.ReviewStatusHeld, doubtful},
		"doubtful with photos": {doubtful, true, db.ReviewStatusHeld, doubtful},
		"unchecked":            {unchecked, false, db.ReviewStatusHeld, unchecked},
	} {
		status, concern := verdict(tt.found, tt.hasPhotos)
		if status != tt.status {
			t.Errorf("%s: status %s, want %s", name, status, tt.status)
		}
		if diff := cmp.Diff(tt.concern, concern); diff != "" {
			t.Errorf("%s: concern (-want +got):\n%s", name, diff)
		}
	}
}

func TestWhatAReviewMayHold(t *testing.T) {
	for name, tt := range map[string]struct {
		rating  int
		text    *string
		refused string
	}{
		"one star alone":   {1, nil, ""},
		"the longest text": {5, new(strings.Repeat("好", 500)), ""},
		"no stars":         {0, nil, "rating"},
		"too long":         {5, new(strings.Repeat("好", 501)), "text"},
		"both wrong":       {6, new("a\x00"), "rating text"},
	} {
		var fields []string
		for _, r := range shop.RefusalsIn(checkReview(tt.rating, tt.text)) {
			fields = append(fields, r.Field...)
		}
		if got := strings.Join(fields, " "); got != tt.refused {
			t.Errorf("%s: refused %q, want %q", name, got, tt.refused)
		}
	}
}

func TestMaskNameShowsNeitherAWholeNameNorItsLength(t *testing.T) {
	for nickname, want := range map[string]string{
		"":          "***",
		"王":         "***",
		" 王 ":       "***",
		"王五":        "王***",
		"  Annabel": "A***",
		"🐷🐷":        "🐷***",
	} {
		if got := MaskName(&nickname); got != want {
			t.Errorf("MaskName(%q) = %q, want %q", nickname, got, want)
		}
	}
	if got := MaskName(nil); got != "***" {
		t.Errorf("MaskName(nil) = %q, want only stars", got)
	}
}
