package password

import (
	"context"
	"errors"
	"strings"
	"testing"
)

func hashOf(t *testing.T, password string) string {
	t.Helper()
	hash, err := Hash(t.Context(), password)
	if err != nil {
		t.Fatal(err)
	}
	return hash
}

func wantMatch(t *testing.T, hash, password string, want bool) {
	t.Helper()
	if got, err := Matches(t.Context(), hash, password); got != want || err != nil {
		t.Errorf("Matches(%q, %q) = %t, %v; want %t", hash, password, got, err, want)
	}
}

func TestOnlyThePasswordMatches(t *testing.T) {
	t.Parallel()
	long := strings.Repeat("五花肉", 20)
	hash := hashOf(t, long+"a")

	wantMatch(t, hash, long+"a", true)
	wantMatch(t, hash, long+"A", false)
	wantMatch(t, hash, "", false)
	if hashOf(t, long+"a") == hash {
		t.Error("the hash is not salted")
	}
}

func TestHashOfAnotherCostStillMatches(t *testing.T) {
	t.Parallel()
	// A test vector of the reference implementation of Argon2.
	wantMatch(t, "$argon2id$v=19$m=256,t=2,p=1$c29tZXNhbHQ$nf65EOgLrQMR/uIPnA4rEsF5h7TKyQwu9U1bMCHGi/4", "password", true)
}

func TestDummyHashCostsAsMuchAsARealOne(t *testing.T) {
	t.Parallel()
	hash := hashOf(t, "")
	if len(DummyHash) != len(hash) || strings.Split(DummyHash, "$")[3] != strings.Split(hash, "$")[3] {
		t.Errorf("the dummy hash %q is unlike %q", DummyHash, hash)
	}
	wantMatch(t, DummyHash, "", false)
}

func TestDamagedHashIsAnError(t *testing.T) {
	t.Parallel()
	for _, hash := range []string{
		"",
		"password",
		"$argon2i$v=19$m=256,t=2,p=1$c29tZXNhbHQ$AAAA",
		"$argon2id$v=19$m=256$c29tZXNhbHQ$AAAA",
		"$argon2id$v=19$m=256,t=0,p=1$c29tZXNhbHQ$AAAA",
		"$argon2id$v=19$m=256,t=2,p=0$c29tZXNhbHQ$AAAA",
		"$argon2id$v=19$m=256,t=2,p=1$!$AAAA",
		"$argon2id$v=19$m=256,t=2,p=1$c29tZXNhbHQ$!",
	} {
		if ok, err := Matches(t.Context(), hash, "password"); ok || err == nil {
			t.Errorf("Matches(%q) = %t, %v; want an error", hash, ok, err)
		}
	}
}

// Not parallel: it takes every slot.
func TestWaitingForAFreeSlotEndsWithTheContext(t *testing.T) {
	for range cap(hashSlots) {
		hashSlots <- struct{}{}
		t.Cleanup(func() { <-hashSlots })
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()

	if _, err := Hash(ctx, "password"); !errors.Is(err, context.Canceled) {
		t.Errorf("Hash: %v, want it cancelled", err)
	}
	if ok, err := Matches(ctx, DummyHash, "password"); ok || !errors.Is(err, context.Canceled) {
		t.Errorf("Matches = %t, %v; want it cancelled", ok, err)
	}
}
