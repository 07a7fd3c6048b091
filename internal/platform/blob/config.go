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
	location, err := url.Parse(text)
	switch {
	case err != nil || location.Fragment != "":
		return Config{}, errURL // url's own error repeats the secret
	case location.Scheme == "file" && location.Host == "" && location.RawQuery == "" && filepath.IsAbs(location.Path):
		return Config{Dir: filepath.Clean(location.Path)}, nil
	case location.Scheme == "s3":
		return parseBucket(location)
	}
	return Config{}, errURL
}

func parseBucket(location *url.URL) (Config, error) {
	config := Config{
		Endpoint:  url.URL{Scheme: "https", Host: strings.ToLower(location.Host)},
		Bucket:    strings.Trim(location.Path, "/"),
		AccessKey: location.User.Username(),
	}
	config.SecretKey, _ = location.User.Password()
	host := location.Hostname()
	if host == "" || config.AccessKey == "" || config.SecretKey == "" || !bucketName.MatchString(config.Bucket) {
		return Config{}, errURL
	}
	if err := config.setOptions(location.RawQuery); err != nil {
		return Config{}, err
	}
	if isLoopback(host) {
		config.Endpoint.Scheme = "http"
	}
	if match := cosHost.FindStringSubmatch(config.Endpoint.Host); match != nil {
		config.COS = true
		config.VirtualHost = true
		config.Region = match[1]
	}
	return config, nil
}

// setOptions applies the query of a bucket's URL, and refuses any option that it does not know.
func (c *Config) setOptions(query string) error {
	options, err := url.ParseQuery(query)
	if err != nil {
		return errURL
	}
	for name := range options {
		if name != "region" && name != "style" && name != "timeout" {
			return errURL
		}
	}
	style := cmp.Or(options.Get("style"), "path")
	if style != "path" && style != "virtual" {
		return errURL
	}
	timeout, err := time.ParseDuration(cmp.Or(options.Get("timeout"), "15s"))
	if err != nil || timeout <= 0 {
		return errURL
	}
	c.Region = cmp.Or(options.Get("region"), "us-east-1")
	c.VirtualHost = style == "virtual"
	c.Timeout = timeout
	return nil
}

func isLoopback(host string) bool { return host == "localhost" || net.ParseIP(host).IsLoopback() }
