package shoptest

import (
	"errors"
	"os"
	"testing"

	"larder/internal/demo/localstack"
)

// NeedValkey skips a test that is about the cache if the machine has none.
func NeedValkey(t testing.TB) {
	t.Helper()
	if os.Getenv("LARDER_TEST_VALKEY_URL") == "" {
		t.Skip("LARDER_TEST_VALKEY_URL is not set")
	}
}

// NewWithValkey opens a shop on a Valkey of its own, which lose takes away.
func NewWithValkey(t testing.TB, overrides ...Settings) (s *Shop, lose func()) {
	t.Helper()
	valkey, err := localstack.StartValkey(t.Context(), 0)
	if errors.Is(err, localstack.ErrNoValkey) {
		t.Skip(err)
	}
	if err != nil {
		t.Fatal(err)
	}
	lose = func() {
		if err := valkey.Stop(); err != nil {
			t.Error(err)
		}
	}
	t.Cleanup(lose)
	return New(t, append(overrides, Settings{"LARDER_VALKEY_URL": valkey.URL})...), lose
}
