package config

import (
	"net/url"
	"strconv"
	"strings"

	"larder/internal/platform/telemetry"
)

func (r *reader) traces() telemetry.Config {
	return telemetry.Config{
		URL:   read(r, "LARDER_OTLP_URL", optional, "a collector's URL, such as http://127.0.0.1:4318", collectorURL),
		Share: read(r, "LARDER_TRACE_SHARE", "1", "a number from 0 to 1", share),
	}
}

// collectorURL allows plain http anywhere, since spans hold nothing secret.
func collectorURL(text string) (string, error) {
	u, err := url.Parse(text)
	if err != nil {
		return strings.TrimSuffix(text, "/"), err
	}
	usable := (u.Scheme == "http" || u.Scheme == "https") && u.Host != "" && !strings.ContainsAny(text, "?#")
	return check(strings.TrimSuffix(text, "/"), usable)
}

func share(text string) (float64, error) {
	part, err := strconv.ParseFloat(text, 64)
	return check(part, err == nil && 0 <= part && part <= 1)
}
