//go:build full

package conformance

import (
	"testing"

	"github.com/vektah/gqlparser/v2"

	"larder/graph"
	"larder/internal/dev/shoptest"
	"larder/web"
)

func TestGraphQLOverHTTP(t *testing.T) {
	t.Parallel()
	runNode(t, "graphql-http.js", map[string]string{"url": shoptest.New(t).URL + "/graphql"})
}

func TestTheStoryFitsTheSchema(t *testing.T) {
	t.Parallel()
	schema := graph.Schema()
	for _, step := range web.Story() {
		if _, problems := gqlparser.LoadQueryWithRules(schema, step.Query, nil); len(problems) > 0 {
			t.Errorf("%s: %v", step.Name, problems)
		}
	}
}
