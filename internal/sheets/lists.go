package sheets

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"larder/internal/platform/rows"
	"larder/internal/platform/sheet"
	"larder/internal/shop"
)

// Several values in one cell are separated by semicolons. Values that would not be read back
// unchanged that way are written as JSON, which an import reads too.

// maxListed is more than the catalog takes. A parsed list is many times larger than its text, so a longer one
// is not kept.
const maxListed = 100

var errLongList = shop.Refuse(shop.Invalid, "这一格列出的项目太多", "This cell lists too many values.")

// parsed returns a reader of cells that refuses what parse cannot read.
func parsed[T []string | map[string]string](
	parse func(string) (T, bool), refusal *shop.Refusal,
) func(sheet.Cell) (T, error) {
	return func(c sheet.Cell) (value T, err error) {
		text, err := c.Text()
		if err != nil {
			return value, err
		}
		value, ok := parse(text)
		if !ok {
			return value, refusal
		}
		if len(value) > maxListed {
			return nil, errLongList
		}
		return value, nil
	}
}

func split(text, separators string) []string {
	parts := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(separators, r) })
	return slices.DeleteFunc(rows.Map(parts, strings.TrimSpace), func(part string) bool { return part == "" })
}

func readList(text string) (list []string, ok bool) {
	if strings.HasPrefix(text, "[") {
		err := json.Unmarshal([]byte(text), &list)
		return list, err == nil
	}
	return split(text, ";；,，、\n\t"), true
}

func writeList(list []string) any {
	if len(list) == 0 {
		return nil
	}
	plain := strings.Join(list, "; ")
	if back, _ := readList(plain); slices.Equal(back, list) {
		return plain
	}
	return asJSON(list)
}

func readAttributes(text string) (attributes map[string]string, ok bool) {
	if strings.HasPrefix(text, "{") {
		err := json.Unmarshal([]byte(text), &attributes)
		return attributes, err == nil
	}
	attributes = map[string]string{}
	for _, pair := range split(text, ";；\n") {
		at := strings.IndexAny(pair, ":：=")
		if at < 0 {
			return nil, false
		}
		name := strings.TrimSpace(pair[:at])
		if _, repeated := attributes[name]; repeated {
			return nil, false
		}
		attributes[name] = strings.TrimSpace(string([]rune(pair[at:])[1:]))
	}
	return attributes, true
}

func writeAttributes(attributes map[string]string) any {
	if len(attributes) == 0 {
		return nil
	}
	pairs := rows.Map(slices.Sorted(maps.Keys(attributes)), func(name string) string {
		return name + ": " + attributes[name]
	})
	plain := strings.Join(pairs, "; ")
	if back, _ := readAttributes(plain); maps.Equal(back, attributes) {
		return plain
	}
	return asJSON(attributes)
}

func asJSON(texts any) string {
	text, _ := json.Marshal(texts) // strings always marshal
	return string(text)
}
