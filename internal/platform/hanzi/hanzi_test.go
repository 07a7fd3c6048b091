package hanzi_test

import (
	"regexp"
	"strings"
	"testing"

	"larder/internal/platform/hanzi"
)

func TestFold(t *testing.T) {
	t.Parallel()
	for typed, want := range map[string]string{
		"　Ｔ骨·牛排（５００Ｇ）": "t骨 牛排 500g", "LÜ'rou": "lvrou", "%_\x00\xff": "", "𠮷": "𠮷",
		"雞鷄 豬腳 滷味 裡脊 肉捲 牛肉乾 什麼": "鸡鸡 猪脚 卤味 里脊 肉卷 牛肉干 什么",
	} {
		if got := hanzi.Fold(typed); got != want {
			t.Errorf("Fold(%q) = %q, want %q", typed, got, want)
		}
	}
}

func TestReadingsAreAButchers(t *testing.T) {
	t.Parallel()
	for r, want := range map[rune]string{
		'肉': "rou", '驴': "lv", '长': "chang zhang", '肋': "lei le", '雞': "ji", '嗯': "", 'a': "",
	} {
		if got := strings.Join(hanzi.Readings(r), " "); got != want {
			t.Errorf("Readings(%c) = %q, want %q", r, got, want)
		}
	}
}

func TestFoldingTwiceChangesNothingMore(t *testing.T) {
	t.Parallel()
	for r := rune(0x3400); r < 0x32000; r++ {
		if once := hanzi.Fold(string(r)); hanzi.Is(r) && hanzi.Fold(once) != once {
			t.Errorf("%c folds to %s, and that to %s", r, once, hanzi.Fold(once))
		}
	}
}

func TestPattern(t *testing.T) {
	t.Parallel()
	for _, tt := range []struct {
		typed, text string
		found       bool
	}{
		{"雞", "三黄鸡", true},
		{"鸡翅", "鷄翅中", true},
		{"t骨(5", "Ｔ骨（500g）", true},
		{"Ｔ骨", "t骨", true},
		{"", "鸡", true},
		{"鴨", "三黄鸡", false},
		{".*", "鸡", false},
		{`[\`, `a[\b`, true},
		{"123456", "123456", false},
	} {
		if got := regexp.MustCompile(hanzi.Pattern(tt.typed, 5)).MatchString(tt.text); got != tt.found {
			t.Errorf("%q in %q: %t, want %t", tt.typed, tt.text, got, tt.found)
		}
	}
}
