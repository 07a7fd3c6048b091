// Package blob keeps files by key, in a local folder or in an S3-compatible
// bucket, and signs the forms and addresses with which clients reach them.
package blob

import (
	"context"
	"errors"
	"io"
	"iter"
	"time"
)

var (
	// ErrNotFound says that nothing is stored under a key.
	ErrNotFound = errors.New("no such file")
	// ErrUnavailable says that the storage did not respond, and may later.
	ErrUnavailable = errors.New("the storage is unavailable")
)

// A Store is a [Folder] or a [Bucket]. Keys are paths with forward slashes.
type Store interface {
	// Form returns a signed upload form. Its holder may write one key, as often as they like until it expires.
	Form(ctx context.Context, key string, maxBytes int, expires time.Time) (Form, error)
	// SignedURL returns an address from which anyone can read one key, for at least lifetime.
	SignedURL(key string, lifetime time.Duration) string

	Open(ctx context.Context, key string) (io.ReadSeekCloser, error)
	Put(ctx context.Context, key, contentType string, content []byte) error
	// Write stores content of any length, in bounded memory. If reading it fails, nothing is stored.
	Write(ctx context.Context, key string, content io.Reader) error
	// List yields the files below a folder, which ends in a slash or is empty, in no promised order. An error ends it.
	List(ctx context.Context, folder string) iter.Seq2[File, error]
	// Delete succeeds if there is no such file, unless the whole store may be unavailable.
	Delete(ctx context.Context, key string) error
	// RemoveParts removes what is left of the writes that a crash cut off.
	RemoveParts(ctx context.Context) error
}

// A File is one entry of a listing.
type File struct {
	Key      string
	Bytes    int64
	Modified time.Time
}

// FileField names the part of a form that holds the file. It comes last.
const FileField = "file"

// A Form is posted to its URL as multipart/form-data.
type Form struct {
	URL    string
	Fields map[string]string
}
