package pgtest

import (
	"crypto/rand"
	"sync"
	"testing"
	"testing/fstest"

	"larder/internal/platform/pg"
)

func queryRow(t *testing.T, url, sql string, into ...any) {
	t.Helper()
	pool, err := pg.Connect(t.Context(), url, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer pool.Close()
	if err := pool.QueryRow(t.Context(), sql).Scan(into...); err != nil {
		t.Fatal(err)
	}
}

func TestNewIsEmptyAndDroppedAfterwards(t *testing.T) {
	t.Parallel()
	var name string
	t.Run("use", func(t *testing.T) {
		var tables int
		const query = "SELECT current_database(), count(*) FROM pg_tables WHERE schemaname = 'public'"
		queryRow(t, New(t), query, &name, &tables)
		if tables != 0 {
			t.Errorf("%d tables, want none", tables)
		}
	})

	var left int
	queryRow(t, New(t), "SELECT count(*) FROM pg_database WHERE datname = '"+name+"'", &left)
	if left != 0 {
		t.Errorf("%s outlived its test", name)
	}
}

func TestCopiesMadeAtOnceShareOneBuildAndNoRows(t *testing.T) {
	t.Parallel()
	// The comment makes migrations that this server has not seen.
	migrations := fstest.MapFS{"00001_marks.sql": {Data: []byte(
		"-- +goose Up\n-- " + rand.Text() + "\nCREATE TABLE marks AS SELECT gen_random_uuid()::text AS build, 0 AS uses;",
	)}}
	template, err := templateName(migrations)
	if err != nil {
		t.Fatal(err)
	}

	builds := make([]string, 4)
	var wg sync.WaitGroup
	for i := range builds {
		wg.Go(func() {
			t.Run("copy", func(t *testing.T) {
				var uses int
				queryRow(t, NewFrom(t, migrations), "UPDATE marks SET uses = uses + 1 RETURNING build, uses", &builds[i], &uses)
				if uses != 1 {
					t.Errorf("the copy has been used %d times", uses)
				}
			})
		})
	}
	wg.Wait()

	for _, build := range builds {
		if build != builds[0] {
			t.Errorf("the copies come from different builds: %v", builds)
		}
	}
	if err := serverFor(t).exec(t.Context(), "DROP DATABASE "+template); err != nil {
		t.Error(err)
	}
}
