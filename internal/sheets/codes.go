package sheets

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"larder/db"
	"larder/internal/platform/sheet"
	"larder/internal/shop"
)

// keysPerQuery bounds the memory that one look-up takes.
const keysPerQuery = 5000

var errWhichDuplicate = shop.Refuse(shop.Invalid,
	"%s 可能是 %q 中的任何一个。请照其中一个原样填写，并把这一列设为“文本”，以免丢失首尾的 0",
	"%s could be any of %q. Write one of them exactly, and format the column as text, so that it keeps its zeros.")

// keys holds, for each of some texts, what it has in common with its other spellings. The database
// works that out, so that a sheet follows the same rule as the API: see identifier_key and name_key.
type keys map[string]string

func loadKeys[Row db.SheetIdentifierKeysRow | db.SheetNameKeysRow](
	ctx context.Context, query func(context.Context, []string) ([]Row, error), texts []string,
) (keys, error) {
	k := keys{}
	distinct := slices.Compact(slices.Sorted(slices.Values(texts)))
	for some := range slices.Chunk(distinct, keysPerQuery) {
		found, err := query(ctx, some)
		if err != nil {
			return nil, fmt.Errorf("compare the sheet's spellings: %w", err)
		}
		for _, row := range found {
			pair := db.SheetNameKeysRow(row)
			// The sheet's own text is kept instead of the copy that came back.
			if i, ok := slices.BinarySearch(some, pair.Typed); ok {
				k[some[i]] = pair.Key
			}
		}
	}
	return k, nil
}

func (k keys) all() []string { return slices.Compact(slices.Sorted(maps.Values(k))) }

// typedIn returns those cells of a column that can be read.
func typedIn(lines []*line, column string, read func(sheet.Cell) (string, error)) (texts []string) {
	for _, l := range lines {
		if text, err := read(l.cell(column)); err == nil {
			texts = append(texts, text)
		}
	}
	return texts
}

// spellings finds how the shop spells the identifiers in one column of a sheet.
type spellings struct {
	keys keys
	// byKey has one spelling for each key, unless the shop has duplicates by spelling.
	byKey map[string][]string
}

func loadSpellings(ctx context.Context, tx *shop.Tx, lines []*line, column string) (spellings, error) {
	k, err := loadKeys(ctx, tx.SheetIdentifierKeys, typedIn(lines, column, sheet.Cell.Code))
	return spellings{keys: k, byKey: map[string][]string{}}, err
}

func (s spellings) add(key, spelling string) { s.byKey[key] = append(s.byKey[key], spelling) }

// read returns a row's identifier as the shop spells it or, if it is new, as the first row that has it does.
func (s spellings) read(l *line, column string) (identifier string, ok bool) {
	typed, ok := l.code(column)
	if !ok {
		return "", false
	}
	key := s.keys[typed]
	switch known := s.byKey[key]; {
	case slices.Contains(known, typed):
		return typed, true
	case len(known) == 1:
		return known[0], true
	case len(known) == 0:
		s.add(key, narrow(typed))
		return narrow(typed), true
	default:
		// An export cannot write the invisible marks around an identifier.
		if i := slices.IndexFunc(known, l.cell(column).Is); i >= 0 {
			return known[i], true
		}
		return "", l.check(column, errWhichDuplicate.With(typed, known))
	}
}

// codes finds the shop's products by what a sheet calls them.
type codes struct {
	spellings
	products map[string]db.SheetProductCodesRow
}

func loadCodes(ctx context.Context, tx *shop.Tx, lines []*line) (codes, error) {
	s, err := loadSpellings(ctx, tx, lines, "code")
	if err != nil {
		return codes{}, err
	}
	c := codes{spellings: s, products: map[string]db.SheetProductCodesRow{}}
	for some := range slices.Chunk(s.keys.all(), keysPerQuery) {
		found, err := tx.SheetProductCodes(ctx, some)
		if err != nil {
			return codes{}, err
		}
		for _, p := range found {
			c.add(p.Key, p.Code)
			c.products[p.Code] = p
		}
	}
	return c, nil
}

// narrow replaces the full-width letters and digits that a Chinese keyboard types.
func narrow(code string) string {
	return strings.Map(func(r rune) rune {
		properties := width.LookupRune(r)
		isInCodes := unicode.IsLetter(r) || unicode.IsDigit(r) || r == '－' || r == '．'
		if isInCodes && properties.Kind() == width.EastAsianFullwidth {
			return properties.Narrow()
		}
		return r
	}, code)
}
