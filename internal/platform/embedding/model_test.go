package embedding_test

import (
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"larder/internal/dev/embeddingtest"
	"larder/internal/platform/embedding"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func tiny(t *testing.T) string {
	t.Helper()
	return embeddingtest.Write(t, 1, "羊 lamb", "排", "汤")
}

func rewrite(t *testing.T, dir, name string, change func(string) string) {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(change(string(must(os.ReadFile(path))))), 0o600); err != nil {
		t.Fatal(err)
	}
}

// The figures are those of Python's transformers for the same files.
func TestVectorsAgreeWithTheReference(t *testing.T) {
	t.Parallel()
	for pooling, want := range map[string][]float64{
		"mean_tokens": {0.01384, -0.01029, -0.11428, 0.01155, -0.11174, 0.05880},
		"cls_token":   {-0.01185, 0.09806, -0.08853, -0.05507, -0.05786, 0.07085},
	} {
		dir := tiny(t)
		rewrite(t, dir, "1_Pooling/config.json", func(config string) string {
			return strings.Replace(config, "mean_tokens", pooling, 1)
		})
		got := must(must(embedding.Open(dir)).Embed(t.Context(), "Lamb排骨汤"))
		for i := range want {
			if math.Abs(float64(got[i])-want[i]) > 1e-4 || len(got) != embedding.Dimensions {
				t.Fatalf("by %s, the vector starts %v, want %v", pooling, got[:len(want)], want)
			}
		}
	}
}

func TestALongTextIsCutShort(t *testing.T) {
	t.Parallel()
	model := must(embedding.Open(tiny(t)))
	long := strings.Repeat("羊排", 100)
	if a, b := must(model.Embed(t.Context(), long)), must(model.Embed(t.Context(), long+"汤")); a[0] != b[0] {
		t.Errorf("the end of a long text counts: %v and %v", a[0], b[0])
	}
}

func TestTheModelIsLoadedOnUseAndReleasedWhenIdle(t *testing.T) {
	t.Parallel()
	dir := tiny(t)
	synctest.Test(t, func(t *testing.T) {
		model := must(embedding.Open(dir))
		wantLoadedAfter := func(d time.Duration, want bool) {
			t.Helper()
			<-time.After(d) // on the bubble's clock
			synctest.Wait()
			if model.Loaded() != want {
				t.Fatalf("Loaded() = %t", !want)
			}
		}
		wantLoadedAfter(0, false)
		for range 2 {
			must(model.Embed(t.Context(), "羊"))
			wantLoadedAfter(29*time.Minute, true)
			must(model.Embed(t.Context(), "羊"))
			wantLoadedAfter(29*time.Minute, true)
			wantLoadedAfter(time.Minute, false)
		}
	})
}

func TestWaitingForAFreeSlotEndsWithTheContext(t *testing.T) {
	t.Parallel()
	dir := tiny(t)
	synctest.Test(t, func(t *testing.T) {
		model := must(embedding.Open(dir))
		model.TakeAllSlots()
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if _, err := model.Embed(ctx, "羊"); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("Embed() = %v, want it to wait in vain", err)
		}
	})
}

func TestABadModelIsNamedAsSuch(t *testing.T) {
	t.Parallel()
	replace := func(old, with string) func(string) string {
		return func(s string) string { return strings.Replace(s, old, with, 1) }
	}
	for want, c := range map[string]struct {
		file   string
		change func(string) string
	}{
		"only bert":         {"config.json", replace("bert", "gpt2")},
		"768 dimensions":    {"config.json", replace("64", "768")},
		"encoder.layer.2":   {"config.json", replace(`layers": 2`, `layers": 3`)},
		"must pool":         {"1_Pooling/config.json", replace("mean", "max")},
		"not a safetensors": {"model.safetensors", func(string) string { return "<html>Sign in to this network" }},
		"EOF":               {"model.safetensors", func(s string) string { return s[:len(s)/2] }},
	} {
		dir := tiny(t)
		rewrite(t, dir, c.file, c.change)
		model, err := embedding.Open(dir)
		if err == nil {
			_, err = model.Embed(t.Context(), "羊")
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error = %v, want %q in it", err, want)
		}
	}
}
