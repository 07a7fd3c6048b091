package backup

import (
	"context"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"larder/db"
	"larder/internal/platform/rows"
	"larder/internal/shop"
)

const scrapeTimeout = 2 * time.Second

var (
	lastSuccess = map[string]*prometheus.Desc{
		DumpJob:  prometheus.NewDesc("larder_backup_last_success_timestamp_seconds", "When the last good backup was finished; 0 if none was.", nil, nil),
		DrillJob: prometheus.NewDesc("larder_drill_last_success_timestamp_seconds", "When a drill last passed; 0 if none has.", nil, nil),
	}
	walFailing = prometheus.NewDesc("larder_wal_archive_failing", "1 while PostgreSQL cannot archive its WAL, or the base backup fails.", nil, nil)
)

// archiverFailing also takes silence for failure: PostgreSQL counts none for a
// command that hangs or is not found, and a running shop writes all the time.
const archiverFailing = `
	SELECT current_setting('archive_mode') <> 'off' AND (
	    coalesce(last_failed_time > coalesce(last_archived_time, '-infinity'), false)
	    OR period > '0' AND greatest(last_archived_time, stats_reset, pg_postmaster_start_time()) < now() - period - interval '5 minutes')
	FROM pg_stat_archiver, CAST(current_setting('archive_timeout') AS interval) AS period`

// Collector returns the metrics of backups. While the database does not answer, there are none.
func Collector(env *shop.Env) prometheus.Collector { return collector{env} }

type collector struct{ env *shop.Env }

func (collector) Describe(descriptions chan<- *prometheus.Desc) {
	for _, description := range lastSuccess {
		descriptions <- description
	}
	descriptions <- walFailing
}

func (c collector) Collect(metrics chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), scrapeTimeout)
	defer cancel()
	var stuck bool
	list, err := c.env.DB.BackupJobList(ctx)
	if err != nil || c.env.Pool.QueryRow(ctx, archiverFailing).Scan(&stuck) != nil {
		return
	}
	jobs := rows.Index(list, func(j db.BackupJob) string { return j.Name })
	for name, description := range lastSuccess {
		var seconds float64
		if at := jobs[name].SucceededAt; at != nil {
			seconds = float64(at.Unix())
		}
		metrics <- prometheus.MustNewConstMetric(description, prometheus.GaugeValue, seconds)
	}
	var failing float64
	if stuck || jobs[BaseJob].Failing {
		failing = 1
	}
	metrics <- prometheus.MustNewConstMetric(walFailing, prometheus.GaugeValue, failing)
}
