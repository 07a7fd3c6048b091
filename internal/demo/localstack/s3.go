package localstack

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"

	"larder/internal/demo/localstack/conda"
)

const (
	s3Bucket    = "larder"
	s3AccessKey = "larder"
	// With an identity listed, SeaweedFS rejects unsigned requests.
	s3Identities = `{"identities": [{"name": "larder", "credentials": [{"accessKey": %q, "secretKey": %q}], ` +
		`"actions": ["Admin", "Read", "Write", "List"]}]}`
)

var seaweedEnv = conda.Env{Package: "seaweedfs=4.18"}

// An S3 is a running SeaweedFS with one empty, private bucket. It is for tests.
type S3 struct {
	// URL is a value for LARDER_STORAGE_URL.
	URL string

	server *process
	site   *site
	// sockets are those that SeaweedFS insists on making in /tmp.
	sockets []string
}

// StartS3 starts a SeaweedFS that listens on loopback only, and sends no telemetry.
func StartS3(ctx context.Context) (*S3, error) {
	site, err := openSite(ctx, "", io.Discard)
	if err != nil {
		return nil, err
	}
	s := &S3{site: site}
	if err := s.start(ctx); err != nil {
		return nil, errors.Join(err, site.close())
	}
	return s, nil
}

// Stop ends the server, and all its data is lost. It is safe to repeat.
func (s *S3) Stop() error {
	// A clean shutdown would spend ten seconds saving data that is about to be removed.
	if err := s.server.kill(); err != nil {
		return err
	}
	for _, socket := range s.sockets {
		_ = os.Remove(socket) // an empty file at worst
	}
	return s.site.close()
}

func (s *S3) start(ctx context.Context) error {
	bin, err := s.site.installer.Install(ctx, seaweedEnv)
	if err != nil {
		return err
	}
	data := s.site.path("data")
	identities := s.site.path("identities.json")
	secret := rand.Text()
	if err := errors.Join(
		os.Mkdir(data, 0o700), s.site.user.own(data),
		os.WriteFile(identities, fmt.Appendf(nil, s3Identities, s3AccessKey, secret), 0o600), s.site.user.own(identities),
	); err != nil {
		return fmt.Errorf("prepare SeaweedFS's files: %w", err)
	}
	return onPort(ctx, 0, func(port int) error {
		ports, err := freePorts(ctx, 7, port)
		if err != nil {
			return err
		}
		ports = append(ports, port)
		args := []string{
			"-logtostderr", "server", "-dir=" + data, "-ip=127.0.0.1", "-ip.bind=127.0.0.1",
			"-master.telemetry=false", "-master.peers=none", "-master.volumeSizeLimitMB=64",
			"-volume.max=32", "-volume.minFreeSpace=100MiB",
			"-filer.localSocket=" + filepath.Join(data, "filer.sock"),
			"-s3", "-s3.port.iceberg=0", "-s3.config=" + identities, "-s3.localSocket=" + filepath.Join(data, "s3.sock"),
		}
		for i, part := range []string{"master", "volume", "filer", "s3"} {
			grpc, http := ports[2*i], ports[2*i+1]
			args = append(args, fmt.Sprintf("-%s.port.grpc=%d", part, grpc), fmt.Sprintf("-%s.port=%d", part, http))
			s.sockets = append(s.sockets, fmt.Sprintf("/tmp/seaweedfs-%s-grpc-%d.sock", part, grpc))
		}
		s.server, err = s.site.spawn(ctx, "seaweedfs", "", filepath.Join(bin, "weed"), args...)
		if err != nil {
			return err
		}
		s.URL = fmt.Sprintf("s3://%s:%s@%s/%s", s3AccessKey, secret, loopback(port), s3Bucket)
		return s.server.awaitReady(ctx, func(ctx context.Context) error {
			return prepareBucket(ctx, loopback(port), secret)
		})
	})
}

// freePorts returns n different ports, other than taken.
func freePorts(ctx context.Context, n, taken int) (ports []int, err error) {
	for len(ports) < n {
		probe, err := new(net.ListenConfig).Listen(ctx, "tcp", loopback(0))
		if err != nil {
			return nil, err
		}
		// Not sooner, or the port could come up again.
		defer probe.Close()
		if port := probe.Addr().(*net.TCPAddr).Port; port != taken {
			ports = append(ports, port)
		}
	}
	return ports, nil
}

// prepareBucket also writes to the bucket, since the gateway answers before there is a volume behind it.
func prepareBucket(ctx context.Context, address, secret string) error {
	client, err := minio.New(address, &minio.Options{
		Creds:      credentials.NewStaticV4(s3AccessKey, secret, ""),
		Region:     "us-east-1",
		MaxRetries: 1,
	})
	if err != nil {
		return err
	}
	exists, err := client.BucketExists(ctx, s3Bucket)
	if err == nil && !exists {
		err = client.MakeBucket(ctx, s3Bucket, minio.MakeBucketOptions{})
	}
	if err != nil {
		return fmt.Errorf("make the bucket: %w", err)
	}
	const probe = "ready"
	content := strings.NewReader(probe)
	if _, err := client.PutObject(ctx, s3Bucket, probe, content, content.Size(), minio.PutObjectOptions{}); err != nil {
		return fmt.Errorf("write to the bucket: %w", err)
	}
	return client.RemoveObject(ctx, s3Bucket, probe, minio.RemoveObjectOptions{})
}
