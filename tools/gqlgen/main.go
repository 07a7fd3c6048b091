// Gqlgen is gqlgen's generator, made to resolve everything below a root field
// in one goroutine. As it comes, it starts one for each element of a list and
// each field with a resolver, so that loaders can gather their keys. Larder's
// loaders know their keys beforehand, and those goroutines only cost time and memory.
// It also has the fields below the root call the executor's few hand-written functions, in place of gqlgen's general
// ones. Code that a new gqlgen spells differently either fails here, fails to compile, or still works the long way.
package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/99designs/gqlgen/api"
	"github.com/99designs/gqlgen/codegen"
	"github.com/99designs/gqlgen/codegen/config"
	"golang.org/x/tools/imports"
)

func main() {
	if err := generate(); err != nil {
		log.Fatal(err)
	}
}

func generate() error {
	settings, err := config.LoadConfigFromDefaultLocations()
	if err != nil {
		return fmt.Errorf("load the configuration: %w", err)
	}
	if err := api.Generate(settings, api.AddPlugin(sequentialFields{})); err != nil {
		return err
	}
	return rewrite(settings.Exec.Dir())
}

// sequentialFields is a plugin that has only root fields resolved concurrently.
type sequentialFields struct{}

func (sequentialFields) Name() string { return "sequentialFields" }

func (sequentialFields) GenerateCode(data *codegen.Data) error { //nolint:unparam // gqlgen fixes the signature
	for _, object := range data.Objects {
		object.DisableConcurrency = object.DisableConcurrency || !object.Root
	}
	return nil
}

// rewrite changes the lines of gqlgen's templates that no setting or plugin reaches.
func rewrite(dir string) error {
	files, err := filepath.Glob(filepath.Join(dir, "*.generated.go"))
	if err != nil {
		return err
	}
	texts := make([]string, len(files))
	for i, file := range files {
		generated, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		texts[i] = string(generated)
	}
	allCode := strings.Join(texts, "")

	for i, file := range files {
		code, err := makeListsSequential(texts[i])
		if err != nil {
			return fmt.Errorf("%s %w", file, err)
		}
		code = shareFieldContexts(code, allCode)
		code = shortenFields(code)
		texts[i] = shortenObjects(code)
		// Some imports were used only by what has gone.
		tidied, err := imports.Process(file, []byte(texts[i]), nil)
		if err != nil {
			return err
		}
		if err := os.WriteFile(file, tidied, 0o644); err != nil {
			return err
		}
	}
	return checkRewritten(strings.Join(texts, ""))
}

// checkRewritten fails if one of the rewrites found nothing to change.
func checkRewritten(code string) error {
	for _, call := range []string{"marshalList", "resolveInner", "newObject", "newBuffer"} {
		if !strings.Contains(code, call+"(") {
			return fmt.Errorf("the generated code never calls %s: gqlgen's template has changed", call)
		}
	}
	return nil
}
