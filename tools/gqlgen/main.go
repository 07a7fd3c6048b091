// Gqlgen is gqlgen's generator, made to resolve everything below a root field
// in one goroutine. As it comes, it starts one for each element of a list and
// each field with a resolver, so that loaders can gather their keys. Larder's
// loaders know their keys beforehand, and those goroutines only cost time and memory.
package main

import (
	"bytes"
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
		return err
	}
	if err := api.Generate(settings, api.AddPlugin(fieldsInTurn{})); err != nil {
		return err
	}
	return listsInTurn(settings.Exec.Dir())
}

type fieldsInTurn struct{}

func (fieldsInTurn) Name() string { return "fieldsInTurn" }

func (fieldsInTurn) GenerateCode(data *codegen.Data) error { //nolint:unparam // gqlgen fixes the signature
	for _, object := range data.Objects {
		object.DisableConcurrency = object.DisableConcurrency || !object.Root
	}
	return nil
}

// listsInTurn has lists call the executor's own marshalList. No setting or plugin reaches that line of the template.
func listsInTurn(dir string) error {
	files, err := filepath.Glob(filepath.Join(dir, "*.generated.go"))
	if err != nil {
		return err
	}
	for _, file := range files {
		code, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		code = bytes.ReplaceAll(code, []byte("graphql.MarshalSliceConcurrently(ctx, len(v), 0, false,"), []byte("marshalList(ctx, len(v),"))
		if err := os.WriteFile(file, code, 0o644); err != nil {
			return err
		}
	}
	return nil
}
