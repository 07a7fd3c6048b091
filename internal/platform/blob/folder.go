package blob

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"math"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"time"
)

var (
	// ErrDenied says that a form or an address was not signed as it stands, or has expired.
	ErrDenied = errors.New("the signature is wrong or has expired")
	// ErrTooLarge says that a file is larger than its form allows.
	ErrTooLarge = errors.New("the file is larger than the form allows")
)

// A Folder keeps files on this machine. Whoever serves its URL hands forms to
// [Folder.Receive], and asks [Folder.Admit] about downloads.
type Folder struct {
	// Dir is made when the first file arrives.
	Dir string
	// URL is where forms are posted, and below which files are read.
	URL string
	// The first of SigningKeys signs, and any of them is believed.
	SigningKeys [][]byte
	Now         func() time.Time
}

func (f *Folder) Form(_ context.Context, key string, maxBytes int, expires time.Time) (Form, error) {
	limit, until := strconv.Itoa(maxBytes), strconv.FormatInt(expires.Unix(), 10)
	return Form{URL: f.URL, Fields: map[string]string{
		"key": key, "maxBytes": limit, "expires": until, "signature": sign(f.SigningKeys[0], "write", key, limit, until),
	}}, nil
}

// Receive stores the file of a posted form. It reads none of it unless the fields are genuine.
func (f *Folder) Receive(fields map[string]string, file io.Reader) error {
	key, limit, until := fields["key"], fields["maxBytes"], fields["expires"]
	maxBytes, err := strconv.ParseInt(limit, 10, 64)
	if err != nil || !f.holds(fields["signature"], until, "write", key, limit, until) {
		return ErrDenied
	}
	return f.write(key, file, maxBytes)
}

// SignedURL stays the same for a while, so that clients can use their caches.
func (f *Folder) SignedURL(key string, life time.Duration) string {
	step := life / 3
	until := strconv.FormatInt(f.Now().Add(life+step).Truncate(step).Unix(), 10)
	return f.URL + "/" + key + "?" + url.Values{"expires": {until}, "signature": {sign(f.SigningKeys[0], "read", key, until)}}.Encode()
}

// Admit reports whether query is that of a signed URL for key that has not expired.
func (f *Folder) Admit(key string, query url.Values) bool {
	until := query.Get("expires")
	return f.holds(query.Get("signature"), until, "read", key, until)
}

func sign(key []byte, terms ...string) string {
	mac := hmac.New(sha256.New, key)
	fmt.Fprintf(mac, "%q", terms)
	return hex.EncodeToString(mac.Sum(nil))
}

func (f *Folder) holds(signature, until string, terms ...string) bool {
	expires, err := strconv.ParseInt(until, 10, 64)
	return err == nil && f.Now().Unix() < expires && slices.ContainsFunc(f.SigningKeys, func(key []byte) bool {
		return hmac.Equal([]byte(signature), []byte(sign(key, terms...)))
	})
}

func (f *Folder) Open(_ context.Context, key string) (io.ReadSeekCloser, error) {
	path, err := f.path(key)
	if err != nil {
		return nil, err
	}
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, ErrNotFound
	} else if err != nil {
		return nil, err
	}
	return file, nil
}

func (f *Folder) Put(_ context.Context, key, _ string, content []byte) error {
	return f.write(key, bytes.NewReader(content), int64(len(content)))
}

func (f *Folder) Write(_ context.Context, key string, content io.Reader) error {
	return f.write(key, content, math.MaxInt64-1)
}

// List also yields the parts that a killed process has left.
func (f *Folder) List(ctx context.Context, folder string) iter.Seq2[File, error] {
	return func(yield func(File, error) bool) {
		if err := fs.WalkDir(os.DirFS(f.Dir), path.Clean(folder), func(key string, entry fs.DirEntry, err error) error {
			var info fs.FileInfo
			if err == nil {
				info, err = entry.Info()
			}
			switch {
			case errors.Is(err, fs.ErrNotExist): // not made yet, or removed just now
			case err != nil:
				return err
			case key == "lost+found": // of a disk that is mounted here
				return fs.SkipDir
			case !info.IsDir() && !yield(File{key, info.Size(), info.ModTime()}, nil):
				return fs.SkipAll
			}
			return ctx.Err()
		}); err != nil {
			yield(File{}, err)
		}
	}
}

func (f *Folder) Delete(_ context.Context, key string) error {
	path, err := f.path(key)
	if err == nil {
		err = os.Remove(path)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

func (f *Folder) path(key string) (string, error) {
	local, err := filepath.Localize(key)
	if err != nil {
		return "", fmt.Errorf("key %q: %w", key, err)
	}
	return filepath.Join(f.Dir, local), nil
}

// write lets nobody see part of a file, and returns once all of it is on disk.
func (f *Folder) write(key string, content io.Reader, maxBytes int64) error {
	path, err := f.path(key)
	if err != nil {
		return err
	}
	dir := filepath.Dir(path)
	// The umask narrows these modes. They let a default ACL share the folder with PostgreSQL's account, for its WAL.
	if err := os.MkdirAll(dir, 0o770); err != nil {
		return err
	}
	part, err := os.OpenFile(filepath.Join(dir, ".part-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o660)
	if err != nil {
		return err
	}
	n, err := io.Copy(part, io.LimitReader(content, maxBytes+1))
	if n > maxBytes {
		err = ErrTooLarge
	}
	if err = errors.Join(err, part.Sync(), part.Close()); err == nil {
		err = os.Rename(part.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(part.Name()))
	}
	names, err := os.Open(dir)
	if err != nil {
		return err
	}
	defer names.Close()
	return names.Sync()
}
