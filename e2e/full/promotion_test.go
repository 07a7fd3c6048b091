//go:build full

package full

import (
	"context"
	"testing"

	"larder/internal/dev/cluster"
)

// promotion loses the primary at the worst time: when it has orders that both standbys lack, and
// one of those is far behind. Synchronous replication has kept it from acknowledging what neither has.
func promotion(s *site) {
	network := newProxy(s.t, s.DatabaseURL)
	all := parseURL(s.t, network.URL)
	var streams [2]*proxy
	var standbys [2]standby
	for i := range standbys {
		streams[i] = newProxy(s.t, s.DatabaseURL)
		standbys[i] = newStandby(s.t, s.Cluster, streams[i].URL)
		all.Host += "," + parseURL(s.t, standbys[i].URL).Host
	}
	execute(s.t, s.db, "ALTER SYSTEM SET synchronous_standby_names = 'ANY 1 (*)'")
	execute(s.t, s.db, "SELECT pg_reload_conf()")
	const synchronous = "SELECT FROM pg_stat_replication WHERE state = 'streaming' AND sync_state <> 'async'"
	until(s.t, "both standbys stream", func() bool { return s.count(synchronous) == 2 })

	// The primary is killed, since on a clean stop it would wait for its standbys.
	s.t.Cleanup(func() { must(s.t, s.Stack.Postgres.Kill(context.WithoutCancel(s.t.Context()))) })
	s.open(cluster.Settings{"LARDER_DATABASE_URL": all.String(), "LARDER_REPLICA_URL": standbys[1].shopURL})

	s.scene("either standby goes silent", func(t *testing.T) {
		for i, stream := range []*proxy{streams[1], streams[0]} {
			until(t, "both standbys stream", func() bool {
				return s.count(synchronous+" AND flush_lsn >= pg_current_wal_flush_lsn()") == 2
			})
			stream.hang()
			s.untilSold()
			if s.count(synchronous) < 2 {
				t.Error("the shop stood still until PostgreSQL gave the standby up")
			}
			if i == 0 {
				stream.heal()
			}
		}
	})

	// The primary lives on behind the silence, or the proxy would refuse connections, which is the easier case.
	s.scene("the primary's machine is lost", func(t *testing.T) {
		streams[1].hang()
		sold := s.crowd.paid.Load()
		until(t, "the primary is ahead", func() bool {
			const waiting = "SELECT FROM pg_stat_activity WHERE wait_event = 'SyncRep' AND application_name LIKE 'server%'"
			return s.crowd.paid.Load() > sold+shoppers || s.count(waiting) > 0
		})
		network.hang()

		ahead := standbys[0]
		if standbys[1].received(t) > ahead.received(t) {
			ahead = standbys[1]
		}
		execute(t, ahead.db, "SELECT pg_promote()")
		s.db = ahead.db
		s.Settings["LARDER_DATABASE_URL"] = ahead.shopURL
	})
}

func (r standby) received(t *testing.T) (position int64) {
	t.Helper()
	must(t, r.db.QueryRow(t.Context(), "SELECT (pg_last_wal_receive_lsn() - '0/0')::bigint").Scan(&position))
	return position
}
