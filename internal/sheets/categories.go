package sheets

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/platform/rows"
	"larder/internal/platform/sheet"
	"larder/internal/shop"
	"larder/internal/shop/catalog"
)

var errWhichCategory = shop.Refuse(shop.Invalid,
	"有多个分类叫“%s”，请改写分类编码",
	"Several categories are called %q. Write the code of one.")

// categories holds the shop's categories by their ids.
type categories map[uuid.UUID]db.Category

func loadCategories(ctx context.Context, q *db.Queries) (categories, error) {
	all, err := q.CategoryList(ctx)
	return rows.Index(all, func(c db.Category) uuid.UUID { return c.ID }), err
}

// name returns a product with the name of its category.
func (cs categories) name(p db.Product) product {
	if c, ok := cs[orZero(p.CategoryID)]; ok {
		return product{p, &c.Name}
	}
	return product{Product: p}
}

// A categoryFinder finds a category by its name or, failing that, its code.
type categoryFinder struct {
	keys keys
	// byName and byCode hold the categories by the keys of their names and codes.
	byName, byCode map[string][]db.Category
}

func (cs categories) finder(ctx context.Context, tx *shop.Tx, lines []*line) (categoryFinder, error) {
	all := slices.Collect(maps.Values(cs))
	texts := typedIn(lines, "category", sheet.Cell.Line)
	for _, c := range all {
		texts = append(texts, c.Name, c.Code)
	}
	k, err := loadKeys(ctx, tx.SheetNameKeys, texts)
	return categoryFinder{
		keys:   k,
		byName: rows.Group(all, func(c db.Category) string { return k[c.Name] }),
		byCode: rows.Group(all, func(c db.Category) string { return k[c.Code] }),
	}, err
}

func (f categoryFinder) find(typed string) []db.Category {
	named, coded := f.byName[f.keys[typed]], f.byCode[f.keys[typed]]
	exact := slices.IndexFunc(coded, func(c db.Category) bool { return c.Code == typed })
	switch {
	case len(named) == 1:
		return named
	case exact >= 0:
		return coded[exact : exact+1]
	case len(named) == 0:
		return coded
	default:
		return named
	}
}

// assign puts after into the category that the row has named, and adds that if it is new.
func (f categoryFinder) assign(ctx context.Context, l *line, before product, after *product) error {
	if l.bad || after.category == before.category {
		return nil
	}
	if after.category == nil {
		after.CategoryID = nil
		return nil
	}
	typed := *after.category
	found := f.find(typed)
	switch {
	case len(found) > 1:
		l.check("category", errWhichCategory.With(typed))
		return nil
	case len(found) == 0 && !l.mayAddName("category"):
		return nil
	case len(found) == 0:
		added, err := catalog.AddCategory(ctx, l.tx, auditReason, typed, typed)
		// Input is refused before any statement. Anything else has ended the transaction.
		refusal := refusalOf(err)
		if refusal != nil && refusal.Code == shop.Invalid {
			l.check("category", refusal)
			return nil
		}
		if err != nil {
			return fmt.Errorf("add a category: %w", err)
		}
		found = []db.Category{added}
		f.byName[f.keys[typed]] = found
		l.report.NewNames = append(l.report.NewNames, typed)
	}
	after.CategoryID, after.category = &found[0].ID, &found[0].Name
	return nil
}
