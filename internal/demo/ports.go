package demo

import (
	"cmp"
	"context"
	"fmt"
	"net"

	"larder/internal/config"
)

// ports are all that the demo's own process listens on.
type ports struct {
	shop, wechat net.Listener
	// metrics is nil unless it was asked for.
	metrics net.Listener
}

func listen(ctx context.Context, getenv func(string) string) (*ports, error) {
	p := new(ports)
	for _, port := range []struct {
		into              *net.Listener
		setting, fallback string
	}{
		{&p.shop, "LARDER_LISTEN", config.DefaultListen},
		{&p.metrics, "LARDER_METRICS_LISTEN", ""},
	} {
		address := cmp.Or(getenv(port.setting), port.fallback)
		if address == "" {
			continue
		}
		var err error
		if *port.into, err = new(net.ListenConfig).Listen(ctx, "tcp", address); err != nil {
			p.close()
			return nil, fmt.Errorf("%w: set %s to a free host:port, or to 127.0.0.1:0 for any", err, port.setting)
		}
	}
	var err error
	if p.wechat, err = new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0"); err != nil {
		p.close()
		return nil, err
	}
	return p, nil
}

func (p *ports) close() {
	for _, listener := range []net.Listener{p.shop, p.wechat, p.metrics} {
		if listener != nil {
			_ = listener.Close() // one that has served is closed already
		}
	}
}

// localURL returns where this machine reaches a listener.
func localURL(address net.Addr) string {
	local := *address.(*net.TCPAddr)
	if local.IP.IsUnspecified() {
		local.IP = net.IPv4(127, 0, 0, 1)
	}
	return "http://" + local.String()
}

// notifyBase returns where the simulator is to send its notifications. Plain
// HTTP is allowed only on loopback, so a shop that listens elsewhere is reached
// through the simulator's own port. The shop's is better where it will do: it
// is the same after a restart, and a payment remembers where to report.
func notifyBase(shop, wechat net.Addr) string {
	if ip := shop.(*net.TCPAddr).IP; ip.IsLoopback() || ip.IsUnspecified() {
		return localURL(shop)
	}
	return localURL(wechat)
}
