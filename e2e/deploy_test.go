//go:build full

package e2e

import (
	"io/fs"
	"os"
	"slices"
	"testing"
)

// No test runs Docker or systemd, so this one at least keeps their files in step with the program.
func TestTheDeployFilesNameWhatExists(t *testing.T) {
	t.Parallel()
	facts := surface(t)
	must(t, fs.WalkDir(os.DirFS(".."), "deploy", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text := readText(t, "..", path)
		for _, name := range matches(`(LARDER_\w+)`, text) {
			if !slices.Contains(facts, "setting "+name) {
				t.Errorf("%s names %s, which is no setting", path, name)
			}
		}
		for _, command := range matches(`(?m)(?:^ExecStart=\S+/larder |^    command: )(\w+)$`, text) {
			if !slices.Contains(facts, "command "+command+" --help") {
				t.Errorf("%s runs %s, which is no command", path, command)
			}
		}
		return nil
	}))

	example := matches(`(?m)^(LARDER_\w+)=`, readText(t, "../deploy/larder.env.example"))
	for _, name := range without(requiredSettings(), example) {
		t.Errorf("the example lacks %s", name)
	}
}
