// Package config reads the program's settings from the environment.
package config

import (
	"errors"
	"log/slog"
	"net/netip"
	"strconv"
	"time"
	_ "time/tzdata" // the binary knows the shop's zone on any machine

	"larder/internal/platform/blob"
	"larder/internal/platform/embedding"
	"larder/internal/platform/pg"
	"larder/internal/platform/telemetry"
	"larder/internal/platform/wechat"
	"larder/internal/platform/wechatpay"
)

// Settings are all that a server or worker is told. docs/settings.md describes each.
type Settings struct {
	DatabaseURL   string
	DirectURL     string
	ReplicaURL    string
	ValkeyURL     string
	ValkeyTimeout time.Duration
	Zone          *time.Location
	LogLevel      slog.Level

	Secret         string
	SpareSecret    string
	Listen         string
	MetricsListen  string
	PublicURL      string
	TrustedProxies []netip.Prefix
	RateLimits     bool
	MaxRequests    int
	Introspection  bool
	Traces         telemetry.Config

	Storage blob.Config
	// BackupStorage is Storage, unless backups have a place of their own.
	BackupStorage blob.Config
	CDNURL        string
	Backups       bool
	PostgresBin   string

	// SearchModel is the zero source for keywords only.
	SearchModel embedding.Source

	WeChat   wechat.Config
	Pay      wechatpay.Config
	Shipping bool
	Messages Messages

	OrderTimeout    time.Duration
	PaymentGrace    time.Duration
	AutoComplete    time.Duration
	AfterSaleWindow time.Duration
	DeliveryProof   bool
}

// Database returns the URLs of PostgreSQL.
func (s Settings) Database() pg.URLs {
	return pg.URLs{Primary: s.DatabaseURL, Direct: s.DirectURL, Replica: s.ReplicaURL}
}

// DefaultListen is where a server listens unless it is told otherwise.
const DefaultListen = "127.0.0.1:8080"

// loopback is trusted to say who is calling, since only a proxy on the same machine can come from there.
const loopback = "127.0.0.0/8,::1"

// Load reads every setting. Its error names each one that is missing or bad,
// and what is expected of it, but never repeats a value.
func Load(getenv func(string) string) (Settings, error) {
	r := reader{getenv: getenv}
	s := r.database()

	r.secrets(&s, required)
	s.Listen = read(&r, "LARDER_LISTEN", DefaultListen, "host:port", hostPort)
	s.MetricsListen = read(&r, "LARDER_METRICS_LISTEN", optional, "host:port", hostPort)
	s.PublicURL = read(&r, "LARDER_PUBLIC_URL", required, expectURL, baseURL)
	s.TrustedProxies = read(&r, "LARDER_TRUSTED_PROXIES", loopback,
		"addresses or networks, such as 127.0.0.1,10.0.0.0/8", networks)
	s.RateLimits = read(&r, "LARDER_RATE_LIMITS", "true", "true or false", strconv.ParseBool)
	s.MaxRequests = read(&r, "LARDER_MAX_REQUESTS", "2000", "a positive whole number", positive)
	s.Introspection = read(&r, "LARDER_INTROSPECTION", "true", "true or false", strconv.ParseBool)
	s.Traces = r.traces()

	r.storage(&s, defaultStorage(getenv))
	s.Backups = read(&r, "LARDER_BACKUPS", "true", "true or false", strconv.ParseBool)
	s.CDNURL = read(&r, "LARDER_CDN_URL", optional, expectURL, baseURL)

	s.SearchModel = r.searchModel()

	s.WeChat = wechat.Config{
		AppID:     read(&r, "LARDER_WECHAT_APP_ID", required, "the mini-program's AppID", length(1, 32)),
		AppSecret: read(&r, "LARDER_WECHAT_APP_SECRET", required, "the mini-program's AppSecret", length(1, 256)),
		APIURL:    read(&r, "LARDER_WECHAT_API_URL", "https://api.weixin.qq.com", expectURL, baseURL),
	}
	s.Shipping = read(&r, "LARDER_WECHAT_SHIPPING", "true", "true or false", strconv.ParseBool)
	s.Messages = r.messages()
	s.Pay = r.pay(s.WeChat.AppID)

	s.OrderTimeout = read(&r, "LARDER_ORDER_TIMEOUT", "30m", expectDuration, duration)
	s.PaymentGrace = read(&r, "LARDER_PAYMENT_GRACE", "3m", expectDuration, duration)
	s.AutoComplete = read(&r, "LARDER_AUTO_COMPLETE", "48h", expectDuration, duration)
	s.AfterSaleWindow = read(&r, "LARDER_AFTER_SALE_WINDOW", "168h", expectDuration, duration)
	s.DeliveryProof = read(&r, "LARDER_DELIVERY_PROOF", "false", "true or false", strconv.ParseBool)
	return s, errors.Join(r.problems...)
}

// pay reads the settings of WeChat Pay.
func (r *reader) pay(appID string) wechatpay.Config {
	const (
		expectSerial     = "the serial number of the merchant's certificate"
		expectPrivateKey = "a readable PEM file with the merchant's RSA private key"
		expectPublicKey  = "a readable PEM file with WeChat Pay's RSA public key"
	)
	pay := wechatpay.Config{
		AppID:      appID,
		MchID:      read(r, "LARDER_PAY_MCH_ID", required, "the merchant number", length(1, 32)),
		Serial:     read(r, "LARDER_PAY_SERIAL", required, expectSerial, length(1, 64)),
		PrivateKey: read(r, "LARDER_PAY_PRIVATE_KEY_FILE", required, expectPrivateKey, keyFile(wechatpay.ParsePrivateKey)),
		APIv3Key:   read(r, "LARDER_PAY_APIV3_KEY", required, "exactly 32 characters", length(32, 32)),
		APIURL:     read(r, "LARDER_PAY_API_URL", wechatpay.MainURL, expectURL, baseURL),
	}
	// A shop that is pointed at a simulator or a gateway must never fall back on the real host.
	backupURL := optional
	if pay.APIURL == wechatpay.MainURL {
		backupURL = wechatpay.BackupURL
	}
	pay.BackupURL = read(r, "LARDER_PAY_BACKUP_API_URL", backupURL, expectURL, baseURL)
	if r.getenv("LARDER_PAY_PUBLIC_KEY_ID") != "" || r.getenv("LARDER_PAY_PUBLIC_KEY_FILE") != "" {
		pay.PublicKeyID = read(r, "LARDER_PAY_PUBLIC_KEY_ID", required, "the id of WeChat Pay's public key", length(1, 64))
		pay.PublicKey = read(r, "LARDER_PAY_PUBLIC_KEY_FILE", required, expectPublicKey, keyFile(wechatpay.ParsePublicKey))
	}
	return pay
}

func (r *reader) database() Settings {
	const (
		expectDatabase = "a URL such as postgres://larder@127.0.0.1/larder"
		expectReplica  = "a URL with one host, such as postgres://larder@10.0.0.2/larder"
	)
	return Settings{
		DatabaseURL:   read(r, "LARDER_DATABASE_URL", required, expectDatabase, databaseURL),
		DirectURL:     read(r, "LARDER_DIRECT_URL", optional, expectDatabase, databaseURL),
		ReplicaURL:    read(r, "LARDER_REPLICA_URL", optional, expectReplica, replicaURL),
		ValkeyURL:     read(r, "LARDER_VALKEY_URL", optional, "a URL such as redis://127.0.0.1:6379", valkeyURL),
		ValkeyTimeout: read(r, "LARDER_VALKEY_TIMEOUT", "250ms", expectDuration, duration),
		Zone:          read(r, "LARDER_TIME_ZONE", "Asia/Shanghai", "a zone such as Asia/Shanghai", time.LoadLocation),
		LogLevel:      read(r, "LARDER_LOG_LEVEL", "info", "debug, info, warn or error", logLevel),
	}
}
