//go:build full

package e2e

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"larder/internal/dev/shoptest"
	"larder/internal/dev/storytest"
	"larder/internal/platform/pg"
)

// A client calls one server as one person.
type client struct {
	t          *testing.T
	url, token string
}

// ask returns the first root field of a document in which each ? stands for one of args.
func (c client) ask(document string, args ...any) gjson.Result {
	c.t.Helper()
	request := storytest.Request{Query: shoptest.Fill(document, args...), Token: c.token}
	response, err := request.Post(c.t.Context(), c.url)
	if err != nil || response.Get("errors").Exists() || response.Get("data.*.userErrors.0").Exists() {
		c.t.Fatalf("%s\ngave %s, error %v", document, response, err)
	}
	return response.Get("data.*")
}

func (c client) signIn(field string, args ...any) client {
	c.t.Helper()
	payload := c.ask("mutation { "+field+" { session { accessToken } userErrors { code } } }", args...)
	c.token = payload.Get("session.accessToken").String()
	return c
}

// want requires a status of a path, and returns the body. With a body of its own, it posts.
func (c client) want(status int, path string, body ...string) string {
	c.t.Helper()
	method := http.MethodGet
	if len(body) > 0 {
		method = http.MethodPost
	}
	content := strings.NewReader(strings.Join(body, ""))
	request, err := http.NewRequestWithContext(c.t.Context(), method, c.url+path, content)
	must(c.t, err)
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	must(c.t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	must(c.t, err)
	if response.StatusCode != status {
		c.t.Fatalf("%s %s gave %s %s, want %d", method, path, response.Status, text, status)
	}
	return string(text)
}

// sql runs statements directly in the database, and returns the first value of the last, if it has one.
func sql(t *testing.T, url, statements string) string {
	t.Helper()
	pool, err := pg.Connect(t.Context(), url, nil)
	must(t, err)
	defer pool.Close()
	conn, err := pool.Acquire(t.Context())
	must(t, err)
	defer conn.Release()
	results, err := conn.Conn().PgConn().Exec(t.Context(), statements).ReadAll()
	must(t, err)
	if rows := results[len(results)-1].Rows; len(rows) > 0 {
		return string(rows[0][0])
	}
	return ""
}

const listTables = `SELECT string_agg(schemaname || '.' || tablename, ' ') FROM pg_tables
	WHERE schemaname NOT IN ('pg_catalog', 'information_schema')`
