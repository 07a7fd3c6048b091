package main

import (
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"

	"larder/internal/dev/webtest"
)

// A screen is one of a page's queries, with one choice of its filters.
type screen struct {
	page, operation, choice string
	document                string
	// variables is a JSON object, in which $name stands for a shop's sample of that name.
	variables string
	// required lists the variables without which the query is refused.
	required []string
}

func (s screen) name() string { return strings.TrimSpace(s.page + " " + s.operation + " " + s.choice) }

// readScreens returns a screen for each query of each page, and one more for each of its [choices].
func readScreens(web fs.FS) (screens []screen, err error) {
	for _, page := range []string{"client", "admin", "rider"} {
		all, err := webtest.Operations(web, page)
		if err != nil {
			return nil, err
		}
		for _, op := range all {
			s := screen{page: page, operation: op.Name, document: op.Document}
			if op.Operation != ast.Query || s.name() == wholeBooks {
				continue
			}
			for _, v := range op.VariableDefinitions {
				if v.Type.NonNull && v.DefaultValue == nil {
					s.required = append(s.required, v.Variable)
				}
			}
			chosen := map[string]string{"": "{}"}
			maps.Copy(chosen, choices[s.name()])
			for _, s.choice = range slices.Sorted(maps.Keys(chosen)) {
				s.variables = chosen[s.choice]
				screens = append(screens, s)
			}
		}
	}
	return screens, nil
}
