package backup

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"filippo.io/age"

	"larder/internal/platform/blob"
	"larder/internal/platform/keyring"
	"larder/internal/platform/rows"
)

const (
	encryptedSuffix = ".age"
	// publicKeyFile lets a command that has no secret encrypt, as PostgreSQL's archive_command must.
	publicKeyFile = Folder + "public-key.json"
)

var (
	// ErrWrongSecret says that none of the given secrets decrypts a backup.
	ErrWrongSecret = errors.New("sealed under another secret")
	// ErrNoPublicKey refuses to write a backup that could not be encrypted.
	ErrNoPublicKey = errors.New(
		"storage has no key to encrypt backups with yet: a server or worker puts it there when it starts")
)

// A publicKey is what backups are encrypted to.
type publicKey struct {
	// Secret is the fingerprint of the secret that decrypts them.
	Secret    string `json:"secret"`
	Recipient string `json:"recipient"`
}

// publicKey returns the public key of the archive's own secret or, if it has none, the published one.
func (a Archive) publicKey(ctx context.Context) (key publicKey, err error) {
	if len(a.Keys) > 0 {
		return publicKey{Secret: a.Keys[0].Fingerprint, Recipient: a.Keys[0].Identity.Recipient().String()}, nil
	}
	text, err := a.readAll(ctx, publicKeyFile)
	if errors.Is(err, blob.ErrNotFound) {
		return key, ErrNoPublicKey
	}
	if err != nil {
		return key, err
	}
	if err := json.Unmarshal(text, &key); err != nil {
		return key, fmt.Errorf("%s is %w: %w", publicKeyFile, ErrDamaged, err)
	}
	return key, nil
}

// PublishKey stores the public key of the archive's secret, unless storage has it already.
func (a Archive) PublishKey(ctx context.Context) error {
	key, err := a.publicKey(ctx)
	if err != nil {
		return err
	}
	text, err := json.MarshalIndent(key, "", "  ")
	if err != nil {
		return fmt.Errorf("encode the public key: %w", err)
	}
	published, err := a.readAll(ctx, publicKeyFile)
	if err != nil && !errors.Is(err, blob.ErrNotFound) {
		return err
	}
	if bytes.Equal(published, text) {
		return nil
	}
	return a.putShared(ctx, publicKeyFile, text)
}

// PublishFirstKey is [Archive.PublishKey] if storage has no key at all.
func (a Archive) PublishFirstKey(ctx context.Context) error {
	_, err := a.readAll(ctx, publicKeyFile)
	if errors.Is(err, blob.ErrNotFound) {
		return a.PublishKey(ctx)
	}
	return err
}

// putShared stores a file that reveals nothing. In a folder it is readable by
// all, so that PostgreSQL's account can read it too.
func (a Archive) putShared(ctx context.Context, key string, content []byte) error {
	if err := a.Store.Put(ctx, key, "application/octet-stream", content); err != nil {
		return err
	}
	if folder, ok := a.Store.(*blob.Folder); ok {
		return os.Chmod(filepath.Join(folder.Dir, filepath.FromSlash(key)), 0o644)
	}
	return nil
}

// encrypt passes what write writes on to w. Only if write succeeds is the result a whole age file.
func (k publicKey) encrypt(w io.Writer, write func(io.Writer) error, notes ...age.Recipient) error {
	recipient, err := age.ParseHybridRecipient(k.Recipient)
	if err != nil {
		return fmt.Errorf("%s is %w: %w", publicKeyFile, ErrDamaged, err)
	}
	plain, err := age.Encrypt(w, append(notes, recipient)...)
	if err != nil {
		return err
	}
	if err := write(plain); err != nil {
		return err
	}
	return plain.Close()
}

// decrypt opens an age file. what names the file in errors.
func (a Archive) decrypt(encrypted io.Reader, what string) (io.Reader, error) {
	wrongSecret := fmt.Errorf("%s is %w: give that one as LARDER_SECRET or LARDER_SPARE_SECRET", what, ErrWrongSecret)
	if len(a.Keys) == 0 {
		return nil, wrongSecret
	}
	identities := rows.Map(a.Keys, func(key keyring.BackupKey) age.Identity { return key.Identity })
	plain, err := age.Decrypt(encrypted, identities...)
	if _, noMatch := errors.AsType[*age.NoIdentityMatchError](err); noMatch {
		return nil, wrongSecret
	}
	if err != nil {
		return nil, fmt.Errorf("%s is %w: %w", what, ErrDamaged, err)
	}
	return plain, nil
}

// readAll is for files that fit in memory.
func (a Archive) readAll(ctx context.Context, key string) ([]byte, error) {
	return readAll(ctx, a.Store, key)
}

func readAll(ctx context.Context, store blob.Store, key string) ([]byte, error) {
	file, err := store.Open(ctx, key)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(file)
}

// readDecrypted is for encrypted files that fit in memory.
func (a Archive) readDecrypted(ctx context.Context, key string) ([]byte, error) {
	encrypted, err := a.readAll(ctx, key)
	if err != nil {
		return nil, err
	}
	plain, err := a.decrypt(bytes.NewReader(encrypted), key)
	if err != nil {
		return nil, err
	}
	content, err := io.ReadAll(plain)
	if err != nil {
		return nil, fmt.Errorf("%s is %w: %w", key, ErrDamaged, err)
	}
	return content, nil
}
