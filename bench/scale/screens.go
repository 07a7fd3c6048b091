package main

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/formatter"
	"github.com/vektah/gqlparser/v2/parser"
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

var (
	inScript = regexp.MustCompile("graphql\\(\\s*`([^`]*)`")
	spread   = regexp.MustCompile(`\.\.\.\s*(\w+)`)
)

// readScreens returns a screen for each query of each page, and one more for each of its [choices].
func readScreens(web fs.FS) (screens []screen, err error) {
	for _, page := range []string{"client", "admin", "rider"} {
		all, err := readPage(web, page)
		if err != nil {
			return nil, err
		}
		for _, op := range all.Operations {
			s := screen{page: page, operation: op.Name, document: withFragments(op, all.Fragments)}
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

func readPage(web fs.FS, page string) (*ast.QueryDocument, error) {
	var text strings.Builder
	err := fs.WalkDir(web, page, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			if err == nil && slices.Contains([]string{"generated", "node_modules", "dist", "test"}, entry.Name()) {
				return fs.SkipDir
			}
			return err
		}
		source, err := fs.ReadFile(web, name)
		if path.Ext(name) == ".graphql" {
			fmt.Fprintf(&text, "%s\n", source)
		}
		for _, found := range inScript.FindAllSubmatch(source, -1) {
			fmt.Fprintf(&text, "%s\n", found[1])
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return parser.ParseQuery(&ast.Source{Name: page, Input: text.String()})
}

// withFragments writes an operation with the fragments that it needs, and no others.
func withFragments(op *ast.OperationDefinition, known ast.FragmentDefinitionList) string {
	document := &ast.QueryDocument{Operations: ast.OperationList{op}}
	for {
		var text strings.Builder
		formatter.NewFormatter(&text, formatter.WithIndent(" ")).FormatQueryDocument(document)
		had := len(document.Fragments)
		for _, found := range spread.FindAllStringSubmatch(text.String(), -1) {
			if f := known.ForName(found[1]); f != nil && document.Fragments.ForName(f.Name) == nil {
				document.Fragments = append(document.Fragments, f)
			}
		}
		if len(document.Fragments) == had {
			return text.String()
		}
	}
}
