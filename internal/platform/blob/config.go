package blob

import (
	"cmp"
	"errors"
	"net"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

// A Config names a folder or, if Dir is empty, a bucket.
type Config struct {
	Dir string

	Endpoint             url.URL
	Bucket, Region       string
	AccessKey, SecretKey string
	// VirtualHost puts the bucket's name in the host, and not in the path.
	VirtualHost bool
	// COS signs forms in Tencent's own way.
	COS bool
	// Timeout is how long one attempt at a call may go without a byte sent or received.
	Timeout time.Duration
}

var (
	errURL = errors.New("not a storage URL")

	cosHost    = regexp.MustCompile(`^cos\.([a-z0-9-]+)\.myqcloud\.com$`)
	bucketName = regexp.MustCompile(`^[a-z0-9][a-z0-9.-]{1,61}[a-z0-9]$`)
)

// ParseURL reads file:///folder, or s3://key:secret@host/bucket with the
// options region, style (path or virtual) and timeout. A bucket is reached over HTTPS,
// unless it is on loopback. Tencent COS is known by its host, and needs no option.
func ParseURL(text string) (Config, error) {
	u, err := url.Parse(text)
	switch {
	case err != nil || u.Fragment != "":
		return Config{}, errURL // url's own error repeats the secret
	case u.Scheme == "file" && u.Host == "" && u.RawQuery == "" && filepath.IsAbs(u.Path):
		return Config{Dir: filepath.Clean(u.Path)}, nil
	case u.Scheme == "s3":
		return parseBucket(u)
	}
	return Config{}, errURL
}

func parseBucket(u *url.URL) (Config, error) {
	options, err := url.ParseQuery(u.RawQuery)
	style := options.Get("style")
	c := Config{
		Endpoint: url.URL{Scheme: "https", Host: strings.ToLower(u.Host)}, Bucket: strings.Trim(u.Path, "/"),
		Region: cmp.Or(options.Get("region"), "us-east-1"), AccessKey: u.User.Username(), VirtualHost: style == "virtual",
	}
	c.SecretKey, _ = u.User.Password()
	var timeoutErr error
	c.Timeout, timeoutErr = time.ParseDuration(cmp.Or(options.Get("timeout"), "15s"))
	options.Del("timeout")
	options.Del("region")
	options.Del("style")
	if err != nil || timeoutErr != nil || c.Timeout <= 0 || len(options) > 0 || style != "" && style != "path" && style != "virtual" ||
		u.Hostname() == "" || c.AccessKey == "" || c.SecretKey == "" || !bucketName.MatchString(c.Bucket) {
		return Config{}, errURL
	}
	if u.Hostname() == "localhost" || net.ParseIP(u.Hostname()).IsLoopback() {
		c.Endpoint.Scheme = "http"
	}
	if cos := cosHost.FindStringSubmatch(c.Endpoint.Host); cos != nil {
		c.COS, c.VirtualHost, c.Region = true, true, cos[1]
	}
	return c, nil
}
