package pg

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"larder/internal/platform/group"
	"larder/internal/platform/tick"
)

const (
	// maxLag is how long a read waits for the replica to catch up, and fenceTimeout for an answer at all.
	maxLag       = 50 * time.Millisecond
	fenceTimeout = time.Second
	lagPoll      = time.Millisecond
	maxFenced    = 1 << 16
)

// primaryPosition is past every commit that has been acknowledged.
const primaryPosition = `SELECT (CASE current_setting('synchronous_commit')
	WHEN 'off' THEN pg_current_wal_insert_lsn() ELSE pg_current_wal_flush_lsn() END - '0/0')::bigint`

const replicaPosition = `SELECT CASE WHEN pg_is_in_recovery() THEN (pg_last_wal_replay_lsn() - '0/0')::bigint ELSE -1 END`

// lineage tells whether positions can be compared: they mean nothing in another cluster, or in one that has branched off.
const lineage = `SELECT system_identifier, EXISTS (SELECT FROM pg_stat_wal_receiver) FROM pg_control_system()`

var (
	errLagging  = errors.New("it lags")
	errStranger = errors.New("it does not stream from the primary")

	replicaReads = promauto.NewCounterVec(prometheus.CounterOpts{
		Name: "larder_replica_reads_total", Help: "Reads that the replica may answer, by the server that did.",
	}, []string{"server"})
	readOnReplica, readOnPrimary = replicaReads.WithLabelValues("replica"), replicaReads.WithLabelValues("primary")
)

// A Replica is a streaming standby whose answers are never stale. A read first
// passes a fence: it asks how far the primary has written, and waits until the
// replica has replayed that far. So everyone sees all that was committed before
// they asked, whichever server took the write, and no client has a token to
// carry. Concurrent reads share one fence.
type Replica struct {
	pool, primary *pgxpool.Pool
	pulse         *pulse
	log           *slog.Logger

	fence group.Queue[struct{}, struct{}]
	// well is cleared by a fence that fails, so that others need not wait for theirs, and set again by watch.
	well atomic.Bool
}

func newReplica(ctx context.Context, primary *pgxpool.Pool, config *pgxpool.Config, log *slog.Logger) (_ *Replica, err error) {
	r := &Replica{primary: primary, pulse: newPulse("replica", config, log), log: log}
	r.fence.Name, r.fence.Serve, r.fence.MaxGroup, r.fence.MaxWaiting = "replica", r.pass, maxFenced, maxFenced
	if r.pool, err = pgxpool.NewWithConfig(ctx, config); err != nil {
		return nil, err
	}
	return r, nil
}

func (r *Replica) pass(waiting []struct{}) ([]group.Result[struct{}], error) {
	if !r.well.Load() || r.catchUp(context.Background()) != nil {
		r.well.Store(false)
		return nil, errLagging
	}
	return make([]group.Result[struct{}], len(waiting)), nil
}

// catchUp returns once the replica has all that the primary had at the call.
func (r *Replica) catchUp(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, fenceTimeout)
	defer cancel()
	var written, replayed int64
	if err := r.primary.QueryRow(ctx, primaryPosition).Scan(&written); err != nil {
		return fmt.Errorf("read the primary's WAL position: %w", err)
	}
	for giveUp := time.Now().Add(maxLag); ; time.Sleep(lagPoll) {
		if err := r.pool.QueryRow(ctx, replicaPosition).Scan(&replayed); err != nil {
			return fmt.Errorf("read the replica's WAL position: %w", err)
		}
		if replayed >= written {
			return nil
		}
		if time.Now().After(giveUp) {
			return errLagging
		}
	}
}

func (r *Replica) watch(ctx context.Context) {
	was := true
	for range tick.NowAndEvery(ctx, time.Second) {
		err := r.examine(ctx)
		well := err == nil
		r.well.Store(well)
		switch {
		case ctx.Err() != nil || well == was:
		case well:
			r.log.InfoContext(ctx, "reading from the replica again")
		default:
			r.log.WarnContext(ctx, "not reading from the replica", "error", err)
		}
		was = well
	}
}

func (r *Replica) examine(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, fenceTimeout)
	defer cancel()
	var ours, theirs int64
	var streaming bool
	if err := r.primary.QueryRow(ctx, lineage).Scan(&ours, nil); err != nil {
		return fmt.Errorf("identify the primary: %w", err)
	}
	if err := r.pool.QueryRow(ctx, lineage).Scan(&theirs, &streaming); err != nil {
		return fmt.Errorf("identify the replica: %w", err)
	}
	if ours != theirs || !streaming {
		return errStranger
	}
	return r.catchUp(ctx)
}

// A reading is the queries under one call of [Replica.Allow]. The first passes the fence for all.
type reading struct {
	replica *Replica

	mu             sync.Mutex
	fenced, passed bool
}

type readingKey struct{}

// Allow returns a context whose queries may go to the replica. Under it, [Database.Reader] must write only by Exec.
func (r *Replica) Allow(ctx context.Context) context.Context {
	return context.WithValue(ctx, readingKey{}, &reading{replica: r})
}

// RequireLatest makes the next query under ctx see all that has been committed by
// now. A cache calls it after a miss: the copy may have been dropped only just.
func RequireLatest(ctx context.Context) {
	if r, ok := ctx.Value(readingKey{}).(*reading); ok {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.fenced = false
	}
}

func (r *reading) isFresh(ctx context.Context) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.replica.well.Load() {
		return false
	}
	if !r.fenced {
		_, err := r.replica.fence.Do(ctx, struct{}{})
		r.fenced, r.passed = true, err == nil
	}
	return r.passed
}

// TryReplica runs read on the replica if ctx allows it and the replica is
// fresh. It reports whether that succeeded; if not, the caller asks the primary.
func TryReplica(ctx context.Context, read func(context.Context, *pgxpool.Pool) error) bool {
	r, allowed := ctx.Value(readingKey{}).(*reading)
	if !allowed {
		return false
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(r.replica.pulse.era.Load(), cancel)()
	if !r.isFresh(ctx) || read(ctx, r.replica.pool) != nil {
		readOnPrimary.Inc()
		return false
	}
	readOnReplica.Inc()
	return true
}
