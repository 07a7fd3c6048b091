// Package webtest reads the GraphQL operations of the pages and the client from their sources, for
// tests and benchmarks.
package webtest

import (
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/formatter"
	"github.com/vektah/gqlparser/v2/parser"
)

// An Operation is one that a page sends.
type Operation struct {
	*ast.OperationDefinition
	// Document has the operation and the fragments that it needs.
	Document string
}

var (
	// A comment writes graphql(`…`), which is no document.
	inScript = regexp.MustCompile("graphql\\(\\s*`([^`…]*)`")
	spread   = regexp.MustCompile(`\.\.\.\s*(\w+)`)
)

// Operations returns those of one folder of web/.
func Operations(web fs.FS, page string) ([]Operation, error) {
	all, err := readPage(web, page)
	if err != nil {
		return nil, err
	}
	operations := make([]Operation, len(all.Operations))
	for i, op := range all.Operations {
		operations[i] = Operation{op, withFragments(op, all.Fragments)}
	}
	return operations, nil
}

func readPage(web fs.FS, page string) (*ast.QueryDocument, error) {
	var text strings.Builder
	err := fs.WalkDir(web, page, func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() {
			if slices.Contains([]string{"generated", "node_modules", "dist", "test"}, entry.Name()) {
				return fs.SkipDir
			}
			return nil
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
