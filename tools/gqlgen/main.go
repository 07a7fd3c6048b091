// Gqlgen is gqlgen's generator, made to resolve everything below a root field
// in one goroutine. As it comes, it starts one for each element of a list and
// each field with a resolver, so that loaders can gather their keys. Larder's
// loaders know their keys beforehand, and those goroutines only cost time and memory.
package main

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/99designs/gqlgen/api"
	"github.com/99designs/gqlgen/codegen"
	"github.com/99designs/gqlgen/codegen/config"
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
	return makeListsSequential(settings.Exec.Dir())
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

// The call with which gqlgen's template marshals a list, and the one that replaces it.
const (
	concurrentName = "MarshalSliceConcurrently"
	concurrentCall = "graphql." + concurrentName + "(ctx, len(v), 0, false,"
	sequentialCall = "marshalList(ctx, len(v),"
)

// makeListsSequential has lists call the executor's own marshalList. No setting or plugin reaches
// that line of the template, so it replaces text. If a new gqlgen spells the call differently,
// it fails rather than leave lists concurrent.
func makeListsSequential(dir string) error {
	files, err := filepath.Glob(filepath.Join(dir, "*.generated.go"))
	if err != nil {
		return err
	}
	replaced := 0
	for _, file := range files {
		code, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		replaced += bytes.Count(code, []byte(concurrentCall))
		code = bytes.ReplaceAll(code, []byte(concurrentCall), []byte(sequentialCall))
		if bytes.Contains(code, []byte(concurrentName)) {
			return fmt.Errorf("%s calls %s in a new way: update concurrentCall", file, concurrentName)
		}
		if err := os.WriteFile(file, code, 0o644); err != nil {
			return err
		}
	}
	if replaced == 0 {
		return fmt.Errorf("no file in %s contains %q: update concurrentCall", dir, concurrentCall)
	}
	return nil
}
