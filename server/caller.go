package server

import (
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"larder/graph"
	"larder/internal/shop/auth"
)

var languages = language.NewMatcher([]language.Tag{language.Chinese, language.TraditionalChinese, language.English})

// identify returns who is calling, from where, and in which language.
func (s *Server) identify(r *http.Request) graph.Caller {
	caller := graph.Caller{Address: s.address(r), English: prefersEnglish(r.Header.Get("Accept-Language"))}
	caller.Bearer, caller.Token = s.readToken(r.Header.Get("Authorization"))
	return caller
}

// readToken parses an Authorization header. An invalid token is no error here: the first field that needs one refuses.
func (s *Server) readToken(authorization string) (bearer string, token auth.Token) {
	words := strings.Fields(authorization)
	if len(words) == 0 {
		return "", token
	}
	bearer = words[len(words)-1]
	token, _ = s.app.Auth.Verify(bearer)
	return bearer, token
}

func prefersEnglish(header string) bool {
	if header == "" {
		return false
	}
	wanted, _, _ := language.ParseAcceptLanguage(header) // a malformed header asks for nothing
	_, i, confidence := languages.Match(wanted...)
	return i == 2 && confidence >= language.High
}

// address returns the client's address: the nearest hop that is not one of the operator's own proxies.
// Anything further back in X-Forwarded-For was written by that hop, and cannot be trusted.
func (s *Server) address(r *http.Request) string {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr) // net/http wrote it
	address := peer.Addr().Unmap()
	hops := strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")
	for _, hop := range slices.Backward(hops) {
		earlier, err := netip.ParseAddr(strings.TrimSpace(hop))
		if err != nil || !s.isProxy(address) {
			break
		}
		address = earlier.Unmap().WithZone("")
	}
	return address.String()
}

func (s *Server) isProxy(address netip.Addr) bool {
	return slices.ContainsFunc(s.app.Settings.TrustedProxies, func(p netip.Prefix) bool { return p.Contains(address) })
}

// clientNetwork returns the caller's network, or nothing if that is a proxy's, whose connections carry everyone.
func (s *Server) clientNetwork(c graph.Caller) string {
	address, err := netip.ParseAddr(c.Address)
	if err != nil || s.isProxy(address) {
		return ""
	}
	return c.Network()
}

// peerNetwork is [Server.clientNetwork] for a connection that has sent no request.
func (s *Server) peerNetwork(conn net.Conn) string {
	peer, _ := netip.ParseAddrPort(conn.RemoteAddr().String()) // one that is not TCP has none
	return s.clientNetwork(graph.Caller{Address: peer.Addr().Unmap().String()})
}
