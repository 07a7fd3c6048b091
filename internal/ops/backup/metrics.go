package backup

import (
	"context"
	"slices"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"larder/internal/shop"
)

const scrapeTimeout = 2 * time.Second

var (
	lastDump = prometheus.NewDesc("larder_backup_last_success_timestamp_seconds",
		"When the last good backup was finished; 0 if none was.", nil, nil)
	lastDrill = prometheus.NewDesc("larder_drill_last_success_timestamp_seconds",
		"When a drill last passed; 0 if none has.", nil, nil)
	walFailing = prometheus.NewDesc("larder_wal_archive_failing",
		"1 while PostgreSQL cannot archive its WAL, or the base backup fails.", nil, nil)
)

// Collector returns the metrics of backups. While the database does not answer, there are none.
func Collector(env *shop.Env) prometheus.Collector { return collector{env} }

type collector struct{ env *shop.Env }

func (collector) Describe(descriptions chan<- *prometheus.Desc) {
	descriptions <- lastDump
	descriptions <- lastDrill
	descriptions <- walFailing
}

func (c collector) Collect(metrics chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), scrapeTimeout)
	defer cancel()
	status, err := ReadStatus(ctx, c.env, false)
	if err != nil {
		return
	}
	metrics <- timestampGauge(lastDump, status.LastDump)
	metrics <- timestampGauge(lastDrill, status.LastDrill)
	var failing float64
	if slices.Contains(status.Problems, WALFailing) {
		failing = 1
	}
	metrics <- prometheus.MustNewConstMetric(walFailing, prometheus.GaugeValue, failing)
}

// timestampGauge reports a time in Unix seconds, and nil as 0.
func timestampGauge(description *prometheus.Desc, at *time.Time) prometheus.Metric {
	var seconds float64
	if at != nil {
		seconds = float64(at.Unix())
	}
	return prometheus.MustNewConstMetric(description, prometheus.GaugeValue, seconds)
}
