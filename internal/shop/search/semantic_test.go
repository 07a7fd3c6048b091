package search_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"larder/internal/dev/embeddingtest"
	"larder/internal/dev/shoptest"
)

var english = []string{"羊 lamb", "牛 beef", "排 chop", "尾 tail", "phone"}

func needPgvector(t *testing.T, shop *shoptest.Shop) {
	t.Helper()
	if shop.Count("SELECT count(*) FROM pg_available_extensions WHERE name = 'vector'") == 0 {
		wantState(shop, "NO_PGVECTOR")
		t.Skip("this PostgreSQL has no pgvector")
	}
}

func wantState(shop *shoptest.Shop, state string) {
	shop.WaitUntil("meaning is "+state, func() bool {
		return shop.Owner.Query("searchStatus { meaning }").Text("meaning") == state
	})
}

func shopWithModel(t *testing.T) *shoptest.Shop {
	t.Helper()
	shop := shoptest.New(t, shoptest.Settings{"LARDER_SEARCH_MODEL": embeddingtest.Write(t, 1, english...)})
	needPgvector(t, shop)
	wantState(shop, "READY")
	return shop
}

func TestMeaningFindsWhatNoKeywordDoes(t *testing.T) {
	t.Parallel()
	shop := shopWithModel(t)
	p := stock(shop, "羊排", "牛尾")
	shop.Owner.Query("searchStatus { modelLoaded embedded products reason }").
		Has("modelLoaded", false, "embedded", 0, "products", 2, "reason", nil)
	shop.Work()
	shop.Owner.Query("searchStatus { modelLoaded embedded }").Has("modelLoaded", true, "embedded", 2)

	finds(shop.Anyone, "lamb chop", "羊排")
	finds(shop.Anyone, "phone")
	shop.Anyone.Query(`search(query: "lamb chop", filter: {maxPrice: 999}) { totalCount }`).Has("totalCount", 0)

	shop.Owner.Mutate(`productUpdate(id: ?, input: {price: 5})`, p["牛尾"].ID).OK()
	shop.Owner.Mutate(`productUpdate(id: ?, input: {name: "牛排"})`, p["羊排"].ID).OK()
	shop.Work()
	finds(shop.Anyone, "beef chop", "牛排")
	finds(shop.Anyone, "beef tail", "牛尾")
}

func TestAnotherModelEmbedsEverythingAgain(t *testing.T) {
	t.Parallel()
	shop := shopWithModel(t)
	stock(shop, "羊排", "牛尾")
	shop.Work()

	shop.Env["LARDER_SEARCH_MODEL"] = embeddingtest.Write(t, 2, "羊 mutton", "排 rack", "牛", "尾")
	first := shop.Server
	defer func() { shop.Server = first }() // which outlives the other
	shop.Server = shop.AddServer()
	shop.Owner, shop.Anyone = shop.Owner.On(shop.Server), shop.Anyone.On(shop.Server)
	wantState(shop, "READY")
	shop.Owner.Query("searchStatus { embedded }").Has("embedded", 0)

	shop.RunWorker()
	shop.WaitUntil("both are embedded", func() bool {
		return shop.Owner.Query("searchStatus { embedded }").Text("embedded") == "2"
	})
	finds(shop.Anyone, "mutton rack", "羊排")
}

func TestKeywordsAnswerUntilTheModelArrives(t *testing.T) {
	t.Parallel()
	var down atomic.Bool
	down.Store(true)
	respond := make(chan struct{})
	files := http.StripPrefix("/shop/tiny/resolve/main", http.FileServer(http.Dir(embeddingtest.Write(t, 1, english...))))
	hub := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-respond:
		case <-r.Context().Done():
		}
		if down.Load() {
			w.WriteHeader(http.StatusBadGateway)
			return
		}
		files.ServeHTTP(w, r)
	}))
	t.Cleanup(hub.Close)
	shop := shoptest.New(t, shoptest.Settings{
		"LARDER_SEARCH_MODEL": "shop/tiny",
		"LARDER_MODEL_HUB":    hub.URL,
		"XDG_CACHE_HOME":      t.TempDir(),
	})
	needPgvector(t, shop)
	stock(shop, "羊排")
	shop.Work()

	shop.Owner.Query("searchStatus { meaning model }").Has("meaning", "FETCHING", "model", "shop/tiny")
	finds(shop.Anyone, "yangpai", "羊排")
	finds(shop.Anyone, "lamb chop")

	close(respond)
	wantState(shop, "FAILED")
	shop.WaitUntil("the log says why", func() bool { return strings.Contains(shop.Log.String(), "502 Bad Gateway") })
	if reason := shop.Owner.Query("searchStatus { reason }").Text("reason"); !strings.Contains(reason, "502") {
		t.Errorf("reason = %q, want the hub's response", reason)
	}

	down.Store(false)
	shop.Advance(time.Minute)
	shop.App.Search.Prepare(t.Context())
	shop.Work()
	finds(shop.Anyone, "lamb chop", "羊排")
}

func TestKeywordsAnswerWithoutPgvector(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	shop.Owner.Query("searchStatus { meaning model }").Has("meaning", "OFF", "model", nil)
	stock(shop, "羊排")

	shop.Exec("CREATE TYPE vector AS (taken int)") // so that the extension cannot be installed
	shop.Env["LARDER_SEARCH_MODEL"] = embeddingtest.Write(t, 1, english...)
	shop.Owner = shop.Owner.On(shop.AddServer())
	wantState(shop, "NO_PGVECTOR")
	finds(shop.Owner, "yangpai", "羊排")
	finds(shop.Owner, "lamb chop")
}

func TestSimilarProducts(t *testing.T) {
	t.Parallel()
	shop := shopWithModel(t)
	lamb := category(shop, "小肥")
	rack := shop.Product(1000, 1, object{"name": "羊排", "categoryId": lamb, "part": "肋"})
	shop.Product(1000, 1, object{"name": "甲", "categoryId": lamb, "part": "肋"})
	shop.Product(1000, 1, object{"name": "乙", "categoryId": lamb})
	draft := shop.Product(1000, 1, object{"name": "丙", "categoryId": lamb, "status": enum("DRAFT")})
	stock(shop, "lamb chop", "牛尾")
	similar := func(p shoptest.Product) shoptest.Response {
		return shop.Anyone.Query("similarProducts(productId: ?) { name }", p.ID)
	}

	similar(rack).Has("#.name", []string{"甲", "乙"})
	shop.AdvanceAndWork(30 * time.Second) // the first response is cached for that long
	similar(rack).Has("#.name", []string{"甲", "乙", "lamb chop"})
	similar(draft).Has("#", 0)
}
