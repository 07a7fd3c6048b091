package web

import (
	"embed"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/parser"
)

const storyDir = "playground/story"

//go:embed playground/story/*.graphql
var storyFiles embed.FS

// A Step is one of the playground's tabs: a file with one named operation,
// whose first line is its title and whose comments say how to run it.
//
//	# @as customer                    who sends it: customer, staff, rider or nobody
//	# @remember orderNo = a.b.0.c     keep this value of the response, under this name
//	# @until order.status = PAID      the worker may lag: repeat the query until this
//	                                  holds and every value to remember is there
//	# @confirm a.b.package            the customer now confirms this payment in WeChat
//
// A path starts inside the response's "data", with numbers for positions in lists.
// Each variable takes the value remembered under its name, and a caller's
// token is the one remembered as customerToken, staffToken or riderToken.
// playground/story.ts reads the same convention for the page.
type Step struct {
	Name      string // the file's, such as "05-place-order"
	Query     string // the whole file
	Operation ast.Operation
	Variables []string
	Token     string            // the name of the token to send; empty for nobody
	Remember  map[string]string // name to path
	Until     map[string]string // path to value
	Confirm   string            // a path, or empty
}

// Story returns the steps in order. The files are embedded, so a malformed one
// is a bug, and panics.
func Story() []Step {
	files, err := storyFiles.ReadDir(storyDir)
	if err != nil {
		panic(err)
	}
	steps := make([]Step, len(files))
	for i, file := range files {
		text, err := storyFiles.ReadFile(path.Join(storyDir, file.Name()))
		if err == nil {
			steps[i], err = parseStep(strings.TrimSuffix(file.Name(), ".graphql"), string(text))
		}
		if err != nil {
			panic(fmt.Errorf("%s: %w", file.Name(), err))
		}
	}
	return steps
}

func parseStep(name, query string) (Step, error) {
	doc, err := parser.ParseQuery(&ast.Source{Name: name, Input: query})
	if err != nil {
		return Step{}, err
	}
	if len(doc.Operations) != 1 || doc.Operations[0].Name == "" {
		return Step{}, errors.New("want one named operation")
	}
	operation := doc.Operations[0]
	step := Step{
		Name: name, Query: query, Operation: operation.Operation,
		Remember: map[string]string{}, Until: map[string]string{},
	}
	for _, definition := range operation.VariableDefinitions {
		step.Variables = append(step.Variables, definition.Variable)
	}
	if strings.Count(query, "# @as ") != 1 {
		return Step{}, errors.New("want one @as")
	}
	for line := range strings.Lines(query) {
		annotation, ok := strings.CutPrefix(line, "# @")
		if !ok {
			continue
		}
		understood := step.annotate(strings.Fields(annotation))
		if !understood {
			return Step{}, fmt.Errorf("cannot read %q", strings.TrimSpace(line))
		}
	}
	return step, nil
}

// annotate applies one annotation, and reports whether it made sense.
func (s *Step) annotate(words []string) bool {
	single := len(words) == 2
	pair := len(words) == 4 && words[2] == "="
	switch {
	case single && words[0] == "as":
		switch words[1] {
		case "customer", "staff", "rider":
			s.Token = words[1] + "Token"
		default:
			return words[1] == "nobody"
		}
	case single && words[0] == "confirm":
		s.Confirm = words[1]
	case pair && words[0] == "remember":
		s.Remember[words[1]] = words[3]
	case pair && words[0] == "until":
		s.Until[words[1]] = words[3]
	default:
		return false
	}
	return true
}
