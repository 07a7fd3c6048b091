package pg

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

const reconnectDelay = time.Second

// AnyKey watches all of a channel's notifications.
const AnyKey = ""

// A Listener turns the notifications of one channel into wake-up calls, keyed
// by each word of their payload. A call only says "look again": calls merge, and everyone
// gets one whenever notifications may have been missed.
type Listener struct {
	channel string

	mu       sync.Mutex
	watchers map[string]map[chan struct{}]bool
}

// NewListener returns a listener for a channel. It receives nothing until [Database.Listen].
func NewListener(channel string) *Listener {
	return &Listener{channel: channel, watchers: map[string]map[chan struct{}]bool{}}
}

// Watch returns the wake-up calls for any of some keys, until ctx ends.
func (l *Listener) Watch(ctx context.Context, keys ...string) <-chan struct{} {
	calls := make(chan struct{}, 1)
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, key := range keys {
		if l.watchers[key] == nil {
			l.watchers[key] = map[chan struct{}]bool{}
		}
		l.watchers[key][calls] = true
	}
	context.AfterFunc(ctx, func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		for _, key := range keys {
			delete(l.watchers[key], calls)
			if len(l.watchers[key]) == 0 {
				delete(l.watchers, key)
			}
		}
	})
	return calls
}

// Listen serves some listeners until ctx ends. They share one connection, because PostgreSQL wakes every connection
// that listens for each notification, whatever its channel.
func (d *Database) Listen(ctx context.Context, listeners ...*Listener) {
	for {
		err := d.listen(ctx, listeners)
		if ctx.Err() != nil {
			return
		}
		d.log.WarnContext(ctx, "not listening to PostgreSQL", "error", err)
		select {
		case <-ctx.Done():
			return
		case <-time.After(reconnectDelay):
		}
	}
}

func (d *Database) listen(ctx context.Context, listeners []*Listener) error {
	conn, err := pgx.ConnectConfig(ctx, d.direct)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close(ctx) }() // it has already failed, or we are stopping
	if err := d.subscribe(ctx, conn, listeners); err != nil {
		return err
	}
	for _, l := range listeners {
		l.wakeAll()
	}
	for {
		notification, err := d.nextNotification(ctx, conn, listeners)
		if err != nil {
			return err
		}
		for _, l := range listeners {
			l.receive(notification)
		}
	}
}

func (d *Database) subscribe(ctx context.Context, conn *pgx.Conn, listeners []*Listener) error {
	ctx, cancel := context.WithTimeout(ctx, d.direct.ConnectTimeout)
	defer cancel()
	for _, l := range listeners {
		if err := conn.PgConn().Exec(ctx, "LISTEN "+pgx.Identifier{l.channel}.Sanitize()).Close(); err != nil {
			return fmt.Errorf("listen on %s: %w", l.channel, err)
		}
	}
	return nil
}

// nextNotification waits for one. Silence may also mean that the server's machine is lost,
// so after a while it subscribes again, which a live server must acknowledge.
func (d *Database) nextNotification(
	ctx context.Context, conn *pgx.Conn, listeners []*Listener,
) (*pgconn.Notification, error) {
	for {
		quiet, cancel := context.WithTimeout(ctx, d.direct.ConnectTimeout)
		notification, err := conn.WaitForNotification(quiet)
		cancel()
		if notification != nil {
			return notification, nil
		}
		if !pgconn.Timeout(err) {
			return nil, err
		}
		if err := d.subscribe(ctx, conn, listeners); err != nil {
			return nil, err
		}
	}
}

// receive wakes those who watch a notification's keys, if it is on the listener's channel.
func (l *Listener) receive(notification *pgconn.Notification) {
	if notification.Channel != l.channel {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	for key := range strings.FieldsSeq(notification.Payload) {
		wake(l.watchers[key])
	}
	wake(l.watchers[AnyKey])
}

func (l *Listener) wakeAll() {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, watchers := range l.watchers {
		wake(watchers)
	}
}

func wake(watchers map[chan struct{}]bool) {
	for calls := range watchers {
		select {
		case calls <- struct{}{}:
		default:
		}
	}
}
