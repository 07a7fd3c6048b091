package search_test

import (
	"strings"
	"testing"
	"time"

	"larder/internal/dev/shoptest"
)

func TestPopularSearchesHoldOnlyTheShopsOwnWords(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	stock(shop, "黑猪五花肉", "牛腩")
	for _, query := range []string{"牛腩", "五花肉", " 五花肉!", "wuhua", "无花肉", "五花肉难闻", "黑肉", "手机"} {
		shop.Anyone.Query("search(query: ?) { totalCount }", query).OK()
	}
	shop.Owner.Query(`search(query: "黑猪") { totalCount }`).OK()
	shop.Anyone.Query(`searchSuggestions(query: "黑猪")`).OK()

	shop.Anyone.Query("popularSearches").Has("@this", []string{"五花肉", "牛腩"})
	shop.Anyone.Query("popularSearches(first: 1)").Has("@this", []string{"五花肉"})
}

func TestStaffSeeWhatFoundNothing(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	stock(shop, "牛腩")
	for _, query := range []string{"驴肉", "鹿茸", "驴肉", shoptest.Phone, "138 0013 8000", "%"} {
		finds(shop.Anyone, query)
	}
	shop.Anyone.Query(`search(query: "牛腩", filter: {maxPrice: 1}) { totalCount }`).Has("totalCount", 0)
	shop.Owner.Query("searchMisses { query count }").Has("#.query", []string{"驴肉", "鹿茸"}, "#.count", []int{2, 1})

	shop.AdvanceAndWork(24 * time.Hour)
	stock(shop, "驴肉")
	finds(shop.Anyone, "驴肉", "驴肉")
	shop.Owner.Query("searchMisses { query }").Has("#.query", []string{"鹿茸"})

	shop.AdvanceAndWork(30 * 24 * time.Hour)
	if n := shop.Count("SELECT count(*) FROM search_tallies"); n != 0 {
		t.Errorf("%d search counts are kept after a month, want none", n)
	}
}

func TestNonsenseTakesBoundedRoomAndHidesNoRealSearch(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	stock(shop, "牛腩")
	finds(shop.Anyone, "牛腩", "牛腩")
	finds(shop.Anyone, "驴肉")
	finds(shop.Anyone, "驴肉")
	for i := range 350 {
		finds(shop.Visitor(), strings.Repeat(string(rune('가'+i)), 100))
	}
	for range 3 {
		finds(shop.Anyone, "鹿茸")
	}

	if n := shop.Count("SELECT count(*) FROM search_tallies"); n != 301 {
		t.Errorf("%d queries are kept, want 300 that found nothing and one that named a product", n)
	}
	if n := shop.Count("SELECT max(length(query)) FROM search_tallies"); n != 40 {
		t.Errorf("%d characters of a query are kept, want 40", n)
	}
	shop.Anyone.Query("popularSearches").Has("@this", []string{"牛腩"})
	shop.Owner.Query("searchMisses(first: 2) { query count }").
		Has("#.query", []string{"鹿茸", "驴肉"}, "#.count", []int{3, 2})
}
