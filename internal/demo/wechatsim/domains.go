package wechatsim

import (
	"context"
	"net/http"
	"strings"
)

type backupDomainKey struct{}

// BackupDomain is WeChat Pay's second domain: the same API and books, to be served at another address.
func (s *Simulator) BackupDomain() http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), backupDomainKey{}, true)))
	})
}

// CutMainDomain hangs up on every call to WeChat Pay but those to [Simulator.BackupDomain], until end is called.
func (s *Simulator) CutMainDomain() (end func()) { return s.inject(&fault{kind: mainDomainFault}, nil) }

func isAtMainPayDomain(r request) bool {
	return strings.HasPrefix(r.URL.Path, "/v3/") && r.Context().Value(backupDomainKey{}) == nil
}
