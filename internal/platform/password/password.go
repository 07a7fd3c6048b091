// Package password hashes passwords with argon2id.
package password

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"errors"
	"fmt"
	"strings"

	"golang.org/x/crypto/argon2"
)

const (
	costFormat = "m=%d,t=%d,p=%d"
	saltBytes  = 16
	keyBytes   = 32
)

type cost struct {
	memoryKiB, passes uint32
	lanes             uint8
}

var current = cost{memoryKiB: 19 * 1024, passes: 2, lanes: 1}

// hashSlots bounds how many hashes run at once, and so the memory and the
// processor time that a flood of sign-ins can take from everything else.
var hashSlots = make(chan struct{}, 2)

// DummyHash is a hash that no password matches. Checking it takes as long as
// checking a real one, which hides whether an account exists.
var DummyHash = encode(make([]byte, saltBytes), make([]byte, keyBytes))

// Hash returns a salted hash in the PHC string format.
func Hash(ctx context.Context, password string) (string, error) {
	salt := make([]byte, saltBytes)
	rand.Read(salt)
	key, err := derive(ctx, password, salt, current)
	if err != nil {
		return "", err
	}
	return encode(salt, key), nil
}

// Matches reports whether hash was made from password, at whatever cost.
func Matches(ctx context.Context, hash, password string) (bool, error) {
	parts := strings.Split(hash, "$")
	if len(parts) != 6 || parts[1] != "argon2id" {
		return false, errors.New("read password hash: not argon2id")
	}
	var stored cost
	_, costErr := fmt.Sscanf(parts[3], costFormat, &stored.memoryKiB, &stored.passes, &stored.lanes)
	salt, saltErr := base64.RawStdEncoding.DecodeString(parts[4])
	want, keyErr := base64.RawStdEncoding.DecodeString(parts[5])
	if err := errors.Join(costErr, saltErr, keyErr); err != nil {
		return false, fmt.Errorf("read password hash: %w", err)
	}
	if stored.passes == 0 || stored.lanes == 0 { // argon2 would panic
		return false, errors.New("read password hash: a cost is zero")
	}
	got, err := derive(ctx, password, salt, stored)
	if err != nil {
		return false, err
	}
	return subtle.ConstantTimeCompare(got, want) == 1, nil
}

func derive(ctx context.Context, password string, salt []byte, c cost) ([]byte, error) {
	select {
	case hashSlots <- struct{}{}:
		defer func() { <-hashSlots }()
		return argon2.IDKey([]byte(password), salt, c.passes, c.memoryKiB, c.lanes, keyBytes), nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func encode(salt, key []byte) string {
	costs := fmt.Sprintf(costFormat, current.memoryKiB, current.passes, current.lanes)
	return fmt.Sprintf("$argon2id$v=%d$%s$%s$%s", argon2.Version, costs,
		base64.RawStdEncoding.EncodeToString(salt), base64.RawStdEncoding.EncodeToString(key))
}
