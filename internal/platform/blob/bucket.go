package blob

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"net/http"
	"net/url"
	"time"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"
	"github.com/minio/minio-go/v7/pkg/signer"
)

// maxAttempts is low because a person, or the outbox with its own retries, is waiting.
const maxAttempts = 3

// partBytes is how much of a stream is in memory. S3 takes 10,000 parts, so a file may have 320 GiB.
const partBytes = 32 << 20

// A Bucket keeps files in S3, or in anything that speaks its protocol.
type Bucket struct {
	config Config
	client *minio.Client
	// root is the address below which the keys lie.
	root url.URL
}

// NewBucket returns a bucket without calling it, so that the shop can start while its storage is unavailable.
func NewBucket(config Config) (*Bucket, error) {
	root := config.Endpoint
	root.Path = "/" + config.Bucket + "/"
	lookup := minio.BucketLookupPath
	if config.VirtualHost {
		root.Host = config.Bucket + "." + root.Host
		root.Path = "/"
		lookup = minio.BucketLookupDNS
	}
	secure := config.Endpoint.Scheme == "https"
	transport, err := newTransport(secure, config.Timeout)
	if err != nil {
		return nil, err
	}
	client, err := minio.New(config.Endpoint.Host, &minio.Options{
		Creds:        credentials.NewStaticV4(config.AccessKey, config.SecretKey, ""),
		Secure:       secure,
		Transport:    transport,
		Region:       config.Region,
		BucketLookup: lookup,
		MaxRetries:   maxAttempts,
	})
	return &Bucket{config: config, client: client, root: root}, err
}

// URL is the address to which forms are posted, and below which signed addresses lie.
func (b *Bucket) URL() string { return b.root.String() }

func (b *Bucket) Form(ctx context.Context, key string, maxBytes int, expires time.Time) (Form, error) {
	if b.config.COS {
		fields, err := cosFields(b.config, key, maxBytes, time.Now(), expires)
		return Form{URL: b.URL(), Fields: fields}, err
	}
	policy := minio.NewPostPolicy()
	err := errors.Join(
		policy.SetBucket(b.config.Bucket),
		policy.SetKey(key),
		policy.SetExpires(expires),
		policy.SetContentLengthRange(1, int64(maxBytes)),
	)
	if err != nil {
		return Form{}, fmt.Errorf("build the upload policy: %w", err)
	}
	_, fields, err := b.client.PresignedPostPolicy(ctx, policy)
	return Form{URL: b.URL(), Fields: fields}, err
}

func (b *Bucket) SignedURL(key string, lifetime time.Duration) string {
	get := http.Request{Method: http.MethodGet, URL: b.root.JoinPath(key)}
	seconds := int64(lifetime.Seconds())
	signed := signer.PreSignV4(get, b.config.AccessKey, b.config.SecretKey, "", b.config.Region, seconds)
	return signed.URL.String()
}

func (b *Bucket) Open(ctx context.Context, key string) (io.ReadSeekCloser, error) {
	object, err := b.client.GetObject(ctx, b.config.Bucket, key, minio.GetObjectOptions{})
	if err != nil {
		return nil, classify(err)
	}
	if _, err := object.Stat(); err != nil {
		return nil, errors.Join(classify(err), object.Close())
	}
	return download{object}, nil
}

// A download fetches its bytes only when they are read, and so can fail then.
type download struct{ io.ReadSeekCloser }

func (d download) Read(p []byte) (int, error) {
	n, err := d.ReadSeekCloser.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = classify(err)
	}
	return n, err
}

func (b *Bucket) Put(ctx context.Context, key, contentType string, content []byte) error {
	// One plain request with an MD5 is what every S3-compatible service takes.
	options := minio.PutObjectOptions{ContentType: contentType, DisableMultipart: true, SendContentMd5: true}
	_, err := b.client.PutObject(ctx, b.config.Bucket, key, bytes.NewReader(content), int64(len(content)), options)
	return classify(err)
}

func (b *Bucket) Write(ctx context.Context, key string, content io.Reader) error {
	const unknownSize = -1
	options := minio.PutObjectOptions{PartSize: partBytes, SendContentMd5: true}
	_, err := b.client.PutObject(ctx, b.config.Bucket, key, content, unknownSize, options)
	return classify(err)
}

func (b *Bucket) List(ctx context.Context, folder string) iter.Seq2[File, error] {
	return func(yield func(File, error) bool) {
		options := minio.ListObjectsOptions{Prefix: folder, Recursive: true}
		for object := range b.client.ListObjectsIter(ctx, b.config.Bucket, options) {
			file := File{Key: object.Key, Bytes: object.Size, Modified: object.LastModified}
			if !yield(file, classify(object.Err)) {
				return
			}
			if object.Err != nil {
				return
			}
		}
		if err := ctx.Err(); err != nil { // or a listing that was cut short would pass for a whole one
			yield(File{}, err)
		}
	}
}

func (b *Bucket) Delete(ctx context.Context, key string) error {
	err := classify(b.client.RemoveObject(ctx, b.config.Bucket, key, minio.RemoveObjectOptions{}))
	if errors.Is(err, ErrNotFound) {
		return nil
	}
	return err
}

// RemoveParts aborts the multipart uploads that began over a day ago.
// A bucket bills for them, and does not list them as files.
func (b *Bucket) RemoveParts(ctx context.Context) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	core := minio.Core{Client: b.client}
	for upload := range b.client.ListIncompleteUploads(ctx, b.config.Bucket, "", true) {
		status := minio.ToErrorResponse(upload.Err).StatusCode
		if status == http.StatusForbidden || status == http.StatusNotImplemented {
			return nil // nothing else needs this permission, so a key may lack it
		}
		if upload.Err != nil {
			return classify(upload.Err)
		}
		if upload.Initiated.IsZero() || time.Since(upload.Initiated) < 24*time.Hour {
			continue
		}
		if err := core.AbortMultipartUpload(ctx, b.config.Bucket, upload.Key, upload.UploadID); err != nil {
			return classify(err)
		}
	}
	return nil
}

// classify marks an error of the S3 client as [ErrNotFound] or [ErrUnavailable] where it is one. It passes nil on.
func classify(err error) error {
	if err == nil {
		return nil
	}
	response := minio.ToErrorResponse(err)
	switch {
	case response.Code == minio.NoSuchKey:
		return ErrNotFound
	case response.StatusCode == 0, // there was no response
		response.StatusCode >= http.StatusInternalServerError,
		response.StatusCode == http.StatusTooManyRequests,
		response.Code == minio.PreconditionFailed: // the file was replaced while it was being read
		return fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
	return fmt.Errorf("storage: %w", err)
}
