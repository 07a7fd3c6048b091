package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const (
	known   = "ret := graphql.MarshalSliceConcurrently(ctx, len(v), 0, false, element)\n"
	changed = "ret := graphql.MarshalSliceConcurrently(ctx, len(v), 8, false, element)\n"
	noList  = "return graphql.Null\n"
)

// generated returns a folder that has a generated file for each of the texts, named by its index.
func generated(t *testing.T, texts ...string) string {
	t.Helper()
	dir := t.TempDir()
	for i, text := range texts {
		file := filepath.Join(dir, fmt.Sprintf("%d.generated.go", i))
		if err := os.WriteFile(file, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestEveryListCallIsReplaced(t *testing.T) {
	dir := generated(t, known+known, noList)
	if err := makeListsSequential(dir); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		"0.generated.go": strings.Repeat("ret := marshalList(ctx, len(v), element)\n", 2),
		"1.generated.go": noList,
	} {
		got, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil || string(got) != want {
			t.Errorf("%s holds %q (error %v), want %q", name, got, err, want)
		}
	}
}

func TestAReplacementThatMissesFails(t *testing.T) {
	for name, c := range map[string]struct {
		files []string
		want  string
	}{
		"no files":               {nil, "no file in"},
		"no such call":           {[]string{noList}, "no file in"},
		"other arguments":        {[]string{changed}, "0.generated.go calls"},
		"one call is left alone": {[]string{known, changed}, "1.generated.go calls"},
	} {
		err := makeListsSequential(generated(t, c.files...))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: error %v, want one with %q", name, err, c.want)
		}
	}
}
