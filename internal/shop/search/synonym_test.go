package search_test

import (
	"slices"
	"strings"
	"testing"

	"larder/internal/dev/shoptest"
)

func TestASynonymHoldsFromTheNextSearchOnEveryServer(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	stock(shop, "猪尾", "节节香", "牛尾")
	shop.Work()
	other := shop.Anyone.On(shop.AddServer())
	finds(other, "皮打皮")

	id := shop.Owner.Mutate(
		"synonymCreate(input: ?) { synonym { id words } }",
		object{"words": []string{" 皮打皮 ", "猪尾"}, "alsoFinds": []string{"牛尾"}},
	).Has("synonym.words", []string{"皮打皮", "猪尾"}).Text("synonym.id")
	finds(other, "皮打皮", "猪尾", "牛尾")
	finds(other, "pidapi", "猪尾", "牛尾")
	finds(other, "牛尾", "牛尾")
	shop.Owner.Query(`synonyms(text: "打皮") { nodes { id } totalCount }`).Has("nodes.#.id", []string{id}, "totalCount", 1)

	update := func() shoptest.Response {
		return shop.Owner.Mutate("synonymUpdate(id: ?, version: 1, input: ?)", id, object{
			"words": []string{"皮打皮", "节节香", "pig tail"},
		})
	}
	update().OK()
	update().Refused("STALE_VERSION", "version")
	finds(other, "皮打皮", "节节香")
	finds(other, "Pig Tail", "节节香")

	shop.Owner.Mutate("synonymDelete(id: ?)", id).OK()
	shop.Owner.Mutate("synonymDelete(id: ?)", id).Refused("NOT_FOUND", "id")
	finds(other, "皮打皮")
}

func TestABadSynonymIsRefusedAtItsWord(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	for _, c := range []struct {
		field string
		words []string
	}{
		{"input.words", []string{"猪尾"}},
		{"input.words", slices.Repeat([]string{"猪尾"}, 21)},
		{"input.words.1", []string{"猪尾", " "}},
		{"input.words.1", []string{"猪尾", "%"}},
		{"input.words.1", []string{"bbq", "ＢＢＱ"}},
		{"input.words.0", []string{strings.Repeat("肉", 21), "肉"}},
	} {
		shop.Owner.Mutate("synonymCreate(input: ?)", object{"words": c.words}).Refused("INVALID", c.field)
	}

	shop.Exec(`INSERT INTO search_synonyms
		SELECT gen_random_uuid(), '{a,b}', '{}' FROM generate_series(1, 1000 - (SELECT count(*) FROM search_synonyms))`)
	shop.Owner.Mutate("synonymCreate(input: ?)", object{"words": []string{"猪尾", "节节香"}}).Refused("INVALID")
}
