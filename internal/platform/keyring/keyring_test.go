package keyring_test

import (
	"bytes"
	"encoding/hex"
	"slices"
	"testing"

	"larder/internal/platform/keyring"
)

const number = "13800138000"

func newKeyring(t *testing.T, secret string) *keyring.Keyring {
	t.Helper()
	keys, err := keyring.New(secret, "")
	if err != nil {
		t.Fatal(err)
	}
	return keys
}

func TestSealedTextOpensUnderTheSameSecret(t *testing.T) {
	t.Parallel()
	for _, text := range []string{"", number, "黑猪五花肉\x00"} {
		sealed := newKeyring(t, "secret").Seal(text)
		if got, err := newKeyring(t, "secret").Open(sealed); got != text || err != nil {
			t.Errorf("Open(Seal(%q)) = %q, %v", text, got, err)
		}
	}
}

func TestSealShowsNeitherTheTextNorThatTwoAreEqual(t *testing.T) {
	t.Parallel()
	keys := newKeyring(t, "secret")
	if sealed := keys.Seal(number); bytes.Contains(sealed, []byte(number)) || bytes.Equal(sealed, keys.Seal(number)) {
		t.Errorf("Seal = %q", sealed)
	}
}

func TestOpenRefusesWhatItDidNotSeal(t *testing.T) {
	t.Parallel()
	keys := newKeyring(t, "secret")
	sealed := keys.Seal(number)
	bad := [][]byte{newKeyring(t, "another").Seal(number)}
	for i := range sealed {
		damaged := slices.Clone(sealed)
		damaged[i] ^= 1
		bad = append(bad, damaged, sealed[:i])
	}
	for _, value := range bad {
		if got, err := keys.Open(value); err == nil {
			t.Errorf("Open(%x) = %q, want an error", value, got)
		}
	}
}

func TestHashAndTokenKeyDependOnTheSecret(t *testing.T) {
	t.Parallel()
	keys, other := newKeyring(t, "secret"), newKeyring(t, "another")
	if bytes.Equal(keys.Hash(number), other.Hash(number)) || bytes.Equal(keys.TokenKey(), other.TokenKey()) {
		t.Error("two secrets give the same hash or token key")
	}
}

// Stored hashes and issued tokens must outlive an upgrade. The values were
// worked out apart from this package, by RFC 5869.
func TestDerivationNeverChanges(t *testing.T) {
	t.Parallel()
	keys := newKeyring(t, "secret")
	const (
		wantHash     = "9197ab2c7164ab6b546eade1881f91c9473b971f6437ecc0a6db97e25b13fa1e"
		wantTokenKey = "a0a0570a4310231d3ad8db737ed49d47601fdc63b0ae1fbaf63a8c7fbc0d8668"
	)
	if got := hex.EncodeToString(keys.Hash(number)); got != wantHash {
		t.Errorf("Hash = %s", got)
	}
	if got := hex.EncodeToString(keys.TokenKey()); got != wantTokenKey {
		t.Errorf("TokenKey = %s", got)
	}
}
