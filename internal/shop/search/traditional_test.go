package search_test

import (
	"testing"

	"larder/internal/dev/shoptest"
)

func TestSimplifiedAndTraditionalCharactersFindEachOther(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	for code, name := range map[string]string{"A": "三黄鸡", "B": "滷豬腳（500g）", "C": "五花肉", "0017": "牛腩"} {
		shop.Product(1000, 0, shoptest.Object{"code": code, "name": name})
	}
	shop.Work()

	for typed, code := range map[string]string{"雞": "A", "三黃鷄": "A", "猪": "B", "卤猪脚(500G)": "B", "17": "0017"} {
		shop.Anyone.Query("search(query: ?) { nodes { code } }", typed).Has("nodes.#.code", []string{code})
		shop.Anyone.Query("products(filter: {text: ?}) { totalCount nodes { code } }", typed).
			Has("totalCount", 1, "nodes.0.code", code)
	}
	shop.Anyone.Query(`search(query: "三層肉") { nodes { code } }`).Has("nodes.0.code", "C")
	shop.Anyone.Query(`searchSuggestions(query: "雞")`).Has("0", "三黄鸡")
	shop.Owner.Query(`synonyms(text: "三層") { totalCount nodes { words } }`).Has("totalCount", 1, "nodes.0.words.0", "五花肉")
	for _, typed := range []string{".*", "(", `\`, "***=", "[[:alpha:]]"} {
		shop.Anyone.Query("products(filter: {text: ?}) { totalCount }", typed+"鸡").Has("totalCount", 0)
	}

	for _, nickname := range []string{"愛吃雞的Tom", "爱吃鱼"} {
		shop.Customer().Mutate("profileUpdate(nickname: ?)", nickname).OK()
	}
	for typed, found := range map[string]int{"爱": 2, "愛吃": 2, "吃鸡的tOM": 1, "魚": 1, "ｔｏｍ": 1, "鸭": 0} {
		shop.Owner.Query("customers(nickname: ?) { totalCount nodes { id } }", typed).
			Has("totalCount", found, "nodes.#", found)
	}
}
