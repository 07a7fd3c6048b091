// Package keyring derives every key that the program needs from one secret, and
// while that is being changed from a spare one as well.
package keyring

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"time"

	"filippo.io/age"
	"github.com/golang-jwt/jwt/v5"

	"larder/internal/platform/rows"
)

// sealFormat opens every sealed value, so that another format can follow it.
const sealFormat = 1

// A Keyring seals, hashes and signs with its secret. It opens, finds and verifies with the spare too.
type Keyring struct {
	// secrets has the spare, if there is one, second.
	secrets []keys
}

// keys are all that one secret gives.
type keys struct {
	token, hash []byte
	aead        cipher.AEAD
	backup      *age.HybridIdentity
}

// New derives the keys. The same secret always gives the same keys. The spare may be empty.
func New(secret, spare string) (*Keyring, error) {
	secrets := []string{secret}
	if spare != "" && spare != secret {
		secrets = append(secrets, spare)
	}
	k := new(Keyring)
	for _, each := range secrets {
		derived, err := derive(each)
		if err != nil {
			return nil, err
		}
		k.secrets = append(k.secrets, derived)
	}
	return k, nil
}

func derive(secret string) (keys, error) {
	const size = 32
	derived, err := hkdf.Key(sha256.New, []byte(secret), nil, "larder keyring", 3*size)
	if err != nil {
		return keys{}, fmt.Errorf("derive keys from the secret: %w", err)
	}
	block, err := aes.NewCipher(derived[:size])
	if err != nil {
		return keys{}, fmt.Errorf("set up AES: %w", err)
	}
	aead, err := cipher.NewGCMWithRandomNonce(block)
	if err != nil {
		return keys{}, fmt.Errorf("set up GCM: %w", err)
	}
	backup, err := deriveIdentity(secret)
	return keys{aead: aead, hash: derived[size : 2*size], token: derived[2*size:], backup: backup}, err
}

// Fingerprints name the secret, and then any spare, without giving them away.
func (k *Keyring) Fingerprints() []string {
	return rows.Map(k.Hashes("the fingerprint"), func(hash []byte) string { return hex.EncodeToString(hash[:6]) })
}

// Sign returns a token of the claims, which must name an audience and a time at which they expire.
func (k *Keyring) Sign(claims jwt.Claims) (string, error) {
	return jwt.NewWithClaims(jwt.SigningMethodHS256, claims).SignedString(k.secrets[0].token)
}

// Verify reads a token's claims, and fails unless it is genuine, for that audience and still good.
func (k *Keyring) Verify(token, audience string, now func() time.Time, claims jwt.Claims) error {
	accepted := jwt.VerificationKeySet{Keys: rows.Map(k.secrets, func(s keys) jwt.VerificationKey { return s.token })}
	_, err := jwt.ParseWithClaims(token, claims, func(*jwt.Token) (any, error) { return accepted, nil },
		jwt.WithValidMethods([]string{jwt.SigningMethodHS256.Name}), jwt.WithStrictDecoding(),
		jwt.WithAudience(audience), jwt.WithExpirationRequired(), jwt.WithTimeFunc(now))
	return err
}

// Seal encrypts text, differently each time. Store it only in a column whose name
// ends in "_sealed": those are what a change of the secret seals anew.
func (k *Keyring) Seal(text string) []byte {
	return k.secrets[0].aead.Seal([]byte{sealFormat}, nil, []byte(text), nil)
}

// Open decrypts what Seal returned.
func (k *Keyring) Open(sealed []byte) (string, error) {
	text, _, err := k.Examine(sealed)
	return text, err
}

// Examine is Open, and also reports whether it was the spare secret that opened the value.
func (k *Keyring) Examine(sealed []byte) (text string, spare bool, err error) {
	if len(sealed) == 0 || sealed[0] != sealFormat {
		return "", false, errors.New("open sealed text: unknown format")
	}
	for i, secret := range k.secrets {
		var plain []byte
		plain, err = secret.aead.Open(nil, nil, sealed[1:], nil)
		if err == nil {
			return string(plain), i > 0, nil
		}
	}
	return "", false, fmt.Errorf("open sealed text, perhaps under another secret: %w", err)
}

// Hash returns a value to store, by which text can be found but not guessed without the secret.
func (k *Keyring) Hash(text string) []byte { return k.secrets[0].sum(text) }

// Hashes returns what to look for: Hash, and then what it is under any spare.
func (k *Keyring) Hashes(text string) [][]byte {
	return rows.Map(k.secrets, func(s keys) []byte { return s.sum(text) })
}

func (s keys) sum(text string) []byte {
	mac := hmac.New(sha256.New, s.hash)
	mac.Write([]byte(text))
	return mac.Sum(nil)
}
