package shoptest

import (
	"context"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"

	"larder/internal/dev/pgtest"
	"larder/internal/platform/pg"
	"larder/internal/platform/telemetry"
	"larder/migrations"
)

// A database is lent to one shop after another, with its connections. Most of what a
// short test costs PostgreSQL is a new connection's first look at each table and statement.
type database struct {
	*pgtest.Reusable
	connections *pg.Database
	sql         sqlCounter
	// log is that of the shop that has the database.
	log  atomic.Pointer[Log]
	uses int
}

// maxUses bounds the dead rows that a database gathers.
const maxUses = 40

var idle struct {
	sync.Mutex
	databases []*database
}

func (d *database) Write(line []byte) (int, error) { return d.log.Load().Write(line) }

// connectionSettings are those with which a shop needs connections of its own.
var connectionSettings = []string{"LARDER_DATABASE_URL", "LARDER_DIRECT_URL", "LARDER_REPLICA_URL", "LARDER_OTLP_URL"}

func setsConnections(overrides []Settings) bool {
	return slices.ContainsFunc(overrides, func(settings Settings) bool {
		return slices.ContainsFunc(connectionSettings, func(name string) bool { return settings[name] != "" })
	})
}

// borrowDatabase returns an empty database, which goes back when the test ends.
func (s *Shop) borrowDatabase() *database {
	s.t.Helper()
	d := takeIdle()
	if d == nil {
		d = &database{Reusable: pgtest.NewReusable(s.t, migrations.FS)}
		options := pg.Options{Log: telemetry.Logger(slog.New(slog.NewTextHandler(d, nil))), Tracer: &d.sql}
		var err error
		d.connections, err = pg.Open(context.WithoutCancel(s.t.Context()), pg.URLs{Primary: d.URL}, options)
		s.Must(err)
	}
	d.log.Store(s.Log)
	s.t.Cleanup(func() { s.giveBack(d) })
	return d
}

func takeIdle() *database {
	idle.Lock()
	defer idle.Unlock()
	last := len(idle.databases) - 1
	if last < 0 {
		return nil
	}
	d := idle.databases[last]
	idle.databases = idle.databases[:last]
	return d
}

func (s *Shop) giveBack(d *database) {
	ctx := context.WithoutCancel(s.t.Context())
	d.uses++
	reusable := !s.t.Failed() && d.uses < maxUses
	if reusable {
		reusable = d.Reset(ctx)
	}
	if reusable {
		idle.Lock()
		defer idle.Unlock()
		idle.databases = append(idle.databases, d)
		return
	}
	d.connections.Close()
	if err := d.Drop(ctx); err != nil {
		s.t.Errorf("drop the test database: %v", err)
	}
}
