//go:build full

package e2e

import (
	"compress/gzip"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/gjson"

	"larder/internal/app"
	"larder/internal/dev/pgtest"
	"larder/internal/dev/shoptest"
)

const shopFile = lastRelease + "shop.json.gz"

// A recordedShop is a demo that a release filled with its month of history. Its secret and its people are made up.
type recordedShop struct {
	// SQL is pg_dump's, with the rows as INSERTs, so that it takes no psql to restore.
	SQL    string
	Secret string
	// Picture is one of its files: the first picture of the product with this id.
	Picture struct {
		ProductID, Key string
		Content        []byte
	}
	Answers []answer
}

// An answer is what the release itself said of that shop. In the query of a list, ? stands for the cursor.
type answer struct {
	AsOwner bool
	Query   string
	Rows    []any
}

// questions have answers that the passing of time does not change.
func questions() []answer {
	list := func(field, nodes string) string {
		return "{ " + field + "first: 50, after: ?) { nodes { " + nodes + " } pageInfo { hasNextPage endCursor } } }"
	}
	day := func(ago int) string { return time.Now().AddDate(0, 0, -ago).Format(time.DateOnly) }
	return []answer{
		{Query: "{ me { id nickname phone spent points { available frozen consumed } addresses { phone detail } } }"},
		{Query: list("orders(", "orderNo address { phone }")},
		{AsOwner: true, Query: list("orders(", `orderNo status paidAt discount deliveryFee total refunded address { phone } payment { status }
			lines { name price quantity grams } refunds { amount status } timeline { kind }`)},
		{AsOwner: true, Query: list(`orders(filter: { phone: "8008" }, `, "orderNo")},
		{AsOwner: true, Query: list("products(", "code name price status sales")},
		{AsOwner: true, Query: list("batches(", "batchNo total reserved movements { totalCount } trace { farmName }")},
		{AsOwner: true, Query: shoptest.Fill("{ dailyClose(from: ?, to: ?) { day orders receipts refunds net } }", day(30), day(1))},
	}
}

func TestAShopOfTheLastReleaseIsUpgraded(t *testing.T) {
	t.Parallel()
	old := readShop(t)
	database, files := pgtest.New(t), t.TempDir()
	sql(t, database, old.SQL)
	must(t, os.MkdirAll(filepath.Join(files, filepath.Dir(old.Picture.Key)), 0o755))
	writeText(t, filepath.Join(files, old.Picture.Key), string(old.Picture.Content))
	settings := env{"LARDER_DATABASE_URL": database}

	run(t, settings, "migrate").wantExit(0)
	run(t, settings, "check").wantExit(0, "The books balance.")

	s := serveShop(t, database, old.Secret, files)
	for _, a := range old.Answers {
		if diff := cmp.Diff(a.Rows, s.rows(a)); diff != "" {
			t.Errorf("%s (-before +after the upgrade):\n%.3000s", a.Query, diff)
		}
	}
	if got := s.customer.want(http.StatusOK, s.picturePath(old.Picture.ProductID)); got != string(old.Picture.Content) {
		t.Error("the picture has changed")
	}

	s.owner.ask(`mutation { batchReceive(input: {productId: ?, batchNo: "UPGRADED", quantity: 50, expiresAt: ?}) { userErrors { code } } }`,
		old.Picture.ProductID, time.Now().AddDate(0, 0, 7))
	s.customer.ask(`mutation { orderPlace(input: {idempotencyKey: "upgraded", checkout: {fulfilment: PICKUP, lines: [{productId: ?, quantity: 2}]}}) {
		userErrors { code } } }`, old.Picture.ProductID)
	s.interrupt()
	run(t, settings, "check").wantExit(0, "The books balance.")
}

// A servedShop is a demo's data behind a production server. It has no worker, so nothing changes unasked.
type servedShop struct {
	*process
	owner, customer client
}

func serveShop(t *testing.T, database, secret, files string) servedShop {
	t.Helper()
	server := run(t, productionEnv(t, database).with(env{"LARDER_SECRET": secret, "LARDER_STORAGE_URL": "file://" + files}), "serve")
	anyone := server.listening("serving")
	return servedShop{server, demo{server, anyone}.as("owner"), anyone.signIn(`customerLogin(code: "customer8")`)}
}

// rows asks an answer's query, through all of its pages.
func (s servedShop) rows(a answer) (all []any) {
	s.t.Helper()
	caller := s.customer
	if a.AsOwner {
		caller = s.owner
	}
	var found []gjson.Result
	if !strings.Contains(a.Query, "?") {
		found = caller.ask(a.Query).Array()
	}
	for more, after := found == nil, any(nil); more; {
		page := caller.ask(a.Query, after)
		found = append(found, page.Get("nodes").Array()...)
		more, after = page.Get("pageInfo.hasNextPage").Bool(), page.Get("pageInfo.endCursor").String()
	}
	for _, row := range found {
		all = append(all, row.Value())
	}
	return all
}

func (s servedShop) picturePath(productID string) string {
	s.t.Helper()
	address, err := url.Parse(s.customer.ask("{ product(id: ?) { images { url } } }", productID).Get("images.0.url").String())
	must(s.t, err)
	return address.Path
}

func recordShop(t *testing.T) {
	t.Helper()
	database := pgtest.New(t)
	d := run(t, demoEnv(t, database), "demo").opened()
	files := filepath.Join(d.await(`Data +(.+)`), "wechat-"+sql(t, database, "SELECT id FROM larder_demo.marker"), "files")
	d.interrupt()
	// Being encrypted, these would be two fifths of the packed dump.
	sql(t, database, "DELETE FROM payment_notifications WHERE id NOT IN (SELECT id FROM payment_notifications ORDER BY id DESC LIMIT 5)")
	sql(t, database, "DELETE FROM list_tallies WHERE list = 'payment_notifications'")
	sql(t, database, "INSERT INTO list_tallies SELECT * FROM list_lengths WHERE list = 'payment_notifications'")

	shop := recordedShop{Secret: sql(t, database, "SELECT secret FROM larder_demo.marker"), Answers: questions()}
	s := serveShop(t, database, shop.Secret, files)
	for i, a := range shop.Answers {
		if shop.Answers[i].Rows = s.rows(a); len(shop.Answers[i].Rows) == 0 {
			t.Fatalf("%s finds nothing, so it would prove nothing", a.Query)
		}
	}
	shop.Picture.ProductID = s.customer.ask("{ products(first: 1) { nodes { id } } }").Get("nodes.0.id").String()
	shop.Picture.Key = strings.TrimPrefix(s.picturePath(shop.Picture.ProductID), app.FilesPath+"/")
	shop.Picture.Content = []byte(readText(t, files, shop.Picture.Key))
	s.interrupt()

	pgDump := filepath.Join(sql(t, database, "SELECT setting FROM pg_config WHERE name = 'BINDIR'"), "pg_dump")
	dump := tool(t, ".", pgDump, "--no-owner", "--no-privileges", "--exclude-schema=larder_demo", "--rows-per-insert=1000", database)
	shop.SQL = regexp.MustCompile(`(?m)^\\(un)?restrict .*`).ReplaceAllString(dump, "") // these are for psql

	file, err := os.Create(shopFile)
	must(t, err)
	packer, err := gzip.NewWriterLevel(file, gzip.BestCompression)
	must(t, err)
	must(t, errors.Join(json.NewEncoder(packer).Encode(shop), packer.Close(), file.Close()))
}

func readShop(t *testing.T) (shop recordedShop) {
	t.Helper()
	unpacker, err := gzip.NewReader(strings.NewReader(readText(t, shopFile)))
	must(t, err)
	must(t, json.NewDecoder(unpacker).Decode(&shop))
	return shop
}
