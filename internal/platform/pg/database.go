package pg

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// probeClient frees, within 30 seconds, the locks of a process whose machine is lost
// halfway through sending a batch. None of PostgreSQL's own timeouts runs just then.
const probeClient = "SET tcp_keepalives_idle = 15; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3"

// URLs say where a database is.
type URLs struct {
	// Primary may name several hosts, of which the leader is used.
	Primary string
	// Direct is set if Primary is a pooler that lends a connection for one
	// transaction at a time, and leads past it.
	Direct string
	// Replica is empty if there is none.
	Replica string
}

// Session returns the URL for whatever keeps state on its connection: LISTEN, the lock of migrations, a dump.
func (u URLs) Session() string { return cmp.Or(u.Direct, u.Primary) }

// Options say how a database is used.
type Options struct {
	Log *slog.Logger
	// Tracer, if not nil, sees every statement.
	Tracer pgx.QueryTracer
	// StatementTimeout, if not zero, has PostgreSQL end any statement that takes longer.
	// A pooler refuses to pass it on; there, as anywhere, a statement is cancelled when its context ends.
	StatementTimeout time.Duration
	// CheckClock has the machine's clock compared with the primary's, on opening and from then on.
	CheckClock bool
}

// A Database is all of one process's connections to PostgreSQL.
type Database struct {
	Pool *pgxpool.Pool
	// ReservePool is a few more connections to the primary, for urgent work that must not queue behind a burst.
	ReservePool *pgxpool.Pool
	// Replica is nil if there is none.
	Replica *Replica

	direct    *pgx.ConnConfig
	heartbeat *heartbeat
	writes    *writeHealth
	log       *slog.Logger
	// leaders has a watch for each URL that names several hosts.
	leaders []*leaderWatch
	// synchronous says whether the primary's commits wait for a standby. Only [Open] sets it.
	synchronous *atomic.Bool
	// borrowed connections are closed by their lender.
	borrowed bool
}

// Open checks that the primary answers. The replica need not.
func Open(ctx context.Context, urls URLs, options Options) (_ *Database, err error) {
	direct, err := parse(urls.Session(), nil)
	if err != nil {
		return nil, err
	}
	config, err := options.configure(urls.Primary, urls.Direct != "")
	if err != nil {
		return nil, err
	}
	d := &Database{direct: direct.ConnConfig, writes: new(writeHealth), log: options.Log, synchronous: new(atomic.Bool)}
	d.followLeader(ctx, direct, config, urls.Direct != "")
	d.detectSynchronous(config)
	d.writes.watch(config.ConnConfig)
	d.heartbeat = newHeartbeat("primary", config, options.Log)
	defer func() {
		if err != nil {
			d.Close()
		}
	}()
	d.Pool, err = connect(ctx, config)
	if err != nil {
		return nil, err
	}
	if options.CheckClock {
		if err := CompareClock(ctx, d.Pool); err != nil {
			return nil, err
		}
		d.heartbeat.clock = newClock(time.Now, options.Log)
	}
	d.ReservePool, err = newReservePool(ctx, config)
	if err != nil {
		return nil, fmt.Errorf("open the reserve pool: %w", err)
	}
	if urls.Replica == "" {
		return d, nil
	}
	replicaConfig, err := options.configure(urls.Replica, urls.Direct != "")
	if err != nil {
		return nil, err
	}
	d.Replica, err = newReplica(ctx, d.Pool, replicaConfig, options.Log)
	return d, err
}

// followLeader keeps connections on the host that leads, where a URL names several.
// Unless the pool goes through a pooler, it has the same hosts as the direct connections.
func (d *Database) followLeader(ctx context.Context, direct, pool *pgxpool.Config, pooled bool) {
	if NamesSeveralHosts(direct) {
		watch := watchLeader(ctx, direct.ConnConfig, true, d.log)
		d.leaders = append(d.leaders, watch)
		watch.guide(direct.ConnConfig)
		if !pooled {
			watch.guide(pool.ConnConfig)
		}
	}
	if pooled && NamesSeveralHosts(pool) {
		watch := watchLeader(ctx, pool.ConnConfig, false, d.log)
		d.leaders = append(d.leaders, watch)
		watch.guide(pool.ConnConfig)
	}
}

// newReservePool returns a pool of a quarter of the main one's size, which connects only when it is used.
func newReservePool(ctx context.Context, main *pgxpool.Config) (*pgxpool.Pool, error) {
	config := main.Copy()
	config.MaxConns = max(2, main.MaxConns/4)
	config.MinConns = 0
	config.MinIdleConns = 0
	return pgxpool.NewWithConfig(ctx, config)
}

// configure returns a pool's settings, leaving alone whatever the URL sets itself.
// Pooled says that the URL leads to a pooler.
func (o Options) configure(url string, pooled bool) (*pgxpool.Config, error) {
	config, err := parse(url, o.Tracer)
	if err != nil {
		return nil, err
	}
	if pooled && !strings.Contains(url, "default_query_exec_mode") {
		// A named statement would stay behind on a connection that was only lent.
		config.ConnConfig.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	}
	if !pooled && !strings.Contains(url, "description_cache_capacity") {
		config.ConnConfig.DescriptionCacheCapacity = customPlanQueries
	}
	if !pooled && o.StatementTimeout > 0 && !strings.Contains(url, "statement_timeout") {
		config.ConnConfig.RuntimeParams["statement_timeout"] = strconv.FormatInt(o.StatementTimeout.Milliseconds(), 10)
	}
	if !pooled && !strings.Contains(url, "tcp_keepalives") {
		config.AfterConnect = func(ctx context.Context, conn *pgx.Conn) error {
			if _, err := conn.Exec(ctx, probeClient); err != nil {
				return fmt.Errorf("set TCP keepalives: %w", err)
			}
			return useUUIDCodec(ctx, conn)
		}
	}
	return config, nil
}

// Reader returns the primary's pool, except that a query under [Replica.Allow] may go to the replica.
// Its statements count against the budget of their context.
func (d *Database) Reader() Pool {
	if d.Replica == nil {
		return budgeted{d.Pool}
	}
	return budgeted{router{d.Pool}}
}

// Ping checks that the primary responds, on a connection for which no request competes.
func (d *Database) Ping(ctx context.Context) error { return d.heartbeat.check(ctx) }

// Watch looks after the connections until ctx ends: it cuts those to a server
// that has stopped answering, and lets reads go to the replica while it keeps up.
func (d *Database) Watch(ctx context.Context) {
	var watching sync.WaitGroup
	if d.Replica != nil {
		watching.Go(func() { d.Replica.heartbeat.watch(ctx) })
		watching.Go(func() { d.Replica.watch(ctx) })
	}
	d.heartbeat.watch(ctx)
	watching.Wait()
}

// Borrow returns the same connections as a Database that does not close them.
func (d *Database) Borrow() *Database {
	borrowed := *d
	borrowed.borrowed = true
	return &borrowed
}

// Close waits for the connections that are in use, and closes all.
func (d *Database) Close() {
	if d.borrowed {
		return
	}
	if d.Replica != nil {
		d.Replica.heartbeat.close()
		d.Replica.pool.Close()
	}
	for _, pool := range []*pgxpool.Pool{d.Pool, d.ReservePool} {
		if pool != nil {
			pool.Close()
		}
	}
	d.heartbeat.close()
	for _, watch := range d.leaders {
		watch.close()
	}
}
