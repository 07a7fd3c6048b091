package pg

import (
	"context"
	"log/slog"
	"net"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	"golang.org/x/sync/singleflight"

	"larder/internal/platform/tick"
)

// A pulse notices a server that has gone without a word, as one does whose
// machine loses power. TCP would take a quarter of an hour to say so, and the
// pools would be full of dead connections all that time.
type pulse struct {
	server string
	config *pgx.ConnConfig
	log    *slog.Logger
	// clock, if not nil, is told the server's time at each ping.
	clock *clock

	era    atomic.Pointer[era]
	taking singleflight.Group
	// conn is used only under taking.
	conn *pgx.Conn
}

// An era lasts for as long as the server answers. The connections made in it end with it.
type era struct {
	context.Context
	end context.CancelFunc
}

// newPulse ties to itself the connections of any pool that is made from config.
func newPulse(server string, config *pgxpool.Config, log *slog.Logger) *pulse {
	p := &pulse{server: server, config: config.ConnConfig.Copy(), log: log}
	p.era.Store(newEra())
	config.BeforeConnect = func(_ context.Context, c *pgx.ConnConfig) error {
		p.era.Load().tie(c)
		return nil
	}
	return p
}

func newEra() *era {
	e := new(era)
	e.Context, e.end = context.WithCancel(context.Background())
	return e
}

func (e *era) tie(c *pgx.ConnConfig) {
	dial := c.DialFunc
	c.DialFunc = func(ctx context.Context, network, address string) (net.Conn, error) {
		// pgx dials again to cancel a broken connection's statement, and keeps its place in the pool meanwhile.
		if e.Err() != nil {
			return nil, net.ErrClosed
		}
		conn, err := dial(ctx, network, address)
		if err != nil {
			return nil, err
		}
		return tiedConn{conn, context.AfterFunc(e, func() { _ = conn.Close() })}, nil // whoever uses it gets the error
	}
}

type tiedConn struct {
	net.Conn
	untie func() bool
}

func (c tiedConn) Close() error {
	c.untie()
	return c.Conn.Close()
}

func (p *pulse) watch(ctx context.Context) {
	for range tick.NowAndEvery(ctx, time.Second) {
		_ = p.take(ctx) // a server that refuses is reported by those who need it
	}
}

// take pings the server. Callers at the same time share one ping.
func (p *pulse) take(ctx context.Context) error {
	select {
	case result := <-p.taking.DoChan("", func() (any, error) { return nil, p.ping() }):
		return result.Err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (p *pulse) ping() (err error) {
	now := p.era.Load()
	if p.conn == nil || p.conn.IsClosed() {
		config := p.config.Copy()
		now.tie(config)
		p.conn, err = pgx.ConnectConfig(now, config)
	}
	if err == nil {
		err = p.ask(now)
	}
	if pgconn.Timeout(err) && now.Err() == nil {
		p.log.Warn("PostgreSQL does not answer; cutting the connections to it", "server", p.server)
		p.era.Swap(newEra()).end()
	}
	return err
}

func (p *pulse) ask(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, p.config.ConnectTimeout)
	defer cancel()
	if p.clock == nil {
		return p.conn.Ping(ctx)
	}
	theirs, err := readClock(ctx, p.conn)
	if err == nil {
		p.clock.compare(theirs)
	}
	return err
}

func (p *pulse) close() { p.era.Load().end() }
