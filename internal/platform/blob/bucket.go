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

// attempts is low because a person, or the outbox with its own retries, is waiting.
const attempts = 3

// partBytes is how much of a stream is in memory. S3 takes 10,000 parts, so a file may have 320 GiB.
const partBytes = 32 << 20

// A Bucket keeps files in S3, or in anything that speaks its protocol.
type Bucket struct {
	config Config
	client *minio.Client
	// root is the address below which the keys lie.
	root url.URL
}

// NewBucket makes no call: the shop starts while its storage is away.
func NewBucket(c Config) (*Bucket, error) {
	root, lookup := c.Endpoint, minio.BucketLookupPath
	root.Path = "/" + c.Bucket + "/"
	if c.VirtualHost {
		root.Host, root.Path, lookup = c.Bucket+"."+root.Host, "/", minio.BucketLookupDNS
	}
	secure := c.Endpoint.Scheme == "https"
	transport, err := newTransport(secure, c.Timeout)
	if err != nil {
		return nil, err
	}
	client, err := minio.New(c.Endpoint.Host, &minio.Options{
		Creds: credentials.NewStaticV4(c.AccessKey, c.SecretKey, ""), Secure: secure, Transport: transport,
		Region: c.Region, BucketLookup: lookup, MaxRetries: attempts,
	})
	return &Bucket{config: c, client: client, root: root}, err
}

// URL is the address to which forms are posted, and below which signed addresses lie.
func (b *Bucket) URL() string { return b.root.String() }

func (b *Bucket) Form(ctx context.Context, key string, maxBytes int, expires time.Time) (Form, error) {
	if b.config.COS {
		fields, err := cosFields(b.config, key, maxBytes, time.Now(), expires)
		return Form{URL: b.URL(), Fields: fields}, err
	}
	policy := minio.NewPostPolicy()
	if err := errors.Join(
		policy.SetBucket(b.config.Bucket), policy.SetKey(key), policy.SetExpires(expires), policy.SetContentLengthRange(1, int64(maxBytes)),
	); err != nil {
		return Form{}, err
	}
	_, fields, err := b.client.PresignedPostPolicy(ctx, policy)
	return Form{URL: b.URL(), Fields: fields}, err
}

func (b *Bucket) SignedURL(key string, life time.Duration) string {
	get := http.Request{Method: http.MethodGet, URL: b.root.JoinPath(key)}
	return signer.PreSignV4(get, b.config.AccessKey, b.config.SecretKey, "", b.config.Region, int64(life.Seconds())).URL.String()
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
	_, err := b.client.PutObject(ctx, b.config.Bucket, key, bytes.NewReader(content), int64(len(content)), minio.PutObjectOptions{
		ContentType: contentType, DisableMultipart: true, SendContentMd5: true,
	})
	return classify(err)
}

func (b *Bucket) Write(ctx context.Context, key string, content io.Reader) error {
	_, err := b.client.PutObject(ctx, b.config.Bucket, key, content, -1, minio.PutObjectOptions{PartSize: partBytes, SendContentMd5: true})
	return classify(err)
}

func (b *Bucket) List(ctx context.Context, folder string) iter.Seq2[File, error] {
	return func(yield func(File, error) bool) {
		for object := range b.client.ListObjectsIter(ctx, b.config.Bucket, minio.ListObjectsOptions{Prefix: folder, Recursive: true}) {
			if !yield(File{object.Key, object.Size, object.LastModified}, classify(object.Err)) || object.Err != nil {
				return
			}
		}
		if err := ctx.Err(); err != nil { // or a listing that was cut short would pass for a whole one
			yield(File{}, err)
		}
	}
}

func (b *Bucket) Delete(ctx context.Context, key string) error {
	if err := classify(b.client.RemoveObject(ctx, b.config.Bucket, key, minio.RemoveObjectOptions{})); !errors.Is(err, ErrNotFound) {
		return err
	}
	return nil
}

// RemoveParts aborts the multipart uploads that began over a day ago. A bucket bills for them, and does not list them as files.
func (b *Bucket) RemoveParts(ctx context.Context) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	core := minio.Core{Client: b.client}
	for upload := range b.client.ListIncompleteUploads(ctx, b.config.Bucket, "", true) {
		if status := minio.ToErrorResponse(upload.Err).StatusCode; status == http.StatusForbidden || status == http.StatusNotImplemented {
			return nil // nothing else needs this right, so a key may lack it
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

func classify(err error) error {
	switch answer := minio.ToErrorResponse(err); {
	case err == nil:
		return nil
	case answer.Code == minio.NoSuchKey:
		return ErrNotFound
	case answer.StatusCode == 0 || answer.StatusCode >= http.StatusInternalServerError || answer.StatusCode == http.StatusTooManyRequests,
		answer.Code == minio.PreconditionFailed: // the file was replaced while it was being read
		return fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
	return fmt.Errorf("storage: %w", err)
}
