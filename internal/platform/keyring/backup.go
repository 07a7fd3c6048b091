package keyring

import (
	"crypto/hkdf"
	"crypto/sha256"
	"fmt"
	"strings"

	"filippo.io/age"
	"github.com/btcsuite/btcutil/bech32"
)

// A BackupKey is the age identity that one secret gives. Backups are encrypted to its public half.
type BackupKey struct {
	// Fingerprint is the secret's.
	Fingerprint string
	Identity    *age.HybridIdentity
}

// BackupKeys returns the secret's backup key, and then that of any spare.
func (k *Keyring) BackupKeys() []BackupKey {
	keys := make([]BackupKey, len(k.secrets))
	for i, fingerprint := range k.Fingerprints() {
		keys[i] = BackupKey{Fingerprint: fingerprint, Identity: k.secrets[i].backup}
	}
	return keys
}

// deriveIdentity spells its seed as a key file would, which is the only way in which age takes one.
func deriveIdentity(secret string) (*age.HybridIdentity, error) {
	seed, err := hkdf.Key(sha256.New, []byte(secret), nil, "larder backups", 32)
	if err != nil {
		return nil, fmt.Errorf("derive the backup key: %w", err)
	}
	digits, err := bech32.ConvertBits(seed, 8, 5, true)
	if err != nil {
		return nil, fmt.Errorf("regroup the backup key's bits: %w", err)
	}
	text, err := bech32.Encode("age-secret-key-pq-", digits)
	if err != nil {
		return nil, fmt.Errorf("encode the backup key: %w", err)
	}
	return age.ParseHybridIdentity(strings.ToUpper(text))
}

// FormatBackupKeys returns a key file, as "age --identity" reads it.
func FormatBackupKeys(keys []BackupKey) string {
	var file strings.Builder
	for _, key := range keys {
		fmt.Fprintf(&file, "# For the backups under the secret %s.\n%s\n", key.Fingerprint, key.Identity)
	}
	return file.String()
}

// ParseBackupKeys reads a key file. Its keys have no fingerprints, and so serve only to decrypt.
func ParseBackupKeys(file string) ([]BackupKey, error) {
	identities, err := age.ParseIdentities(strings.NewReader(file))
	if err != nil {
		return nil, err
	}
	var keys []BackupKey
	for _, identity := range identities {
		if hybrid, ok := identity.(*age.HybridIdentity); ok {
			keys = append(keys, BackupKey{Identity: hybrid})
		}
	}
	return keys, nil
}
