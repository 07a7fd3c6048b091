package server

import "sync"

// A quota counts what each holder has open.
type quota struct {
	mu   sync.Mutex
	held map[string]int
}

// take counts one more, unless the holder is at the limit.
func (q *quota) acquire(holder string, limit int) bool { return q.acquireN(holder, 1, limit) }

func (q *quota) release(holder string) { q.releaseN(holder, 1) }

// acquireN counts n more, unless that would put the holder past the limit.
func (q *quota) acquireN(holder string, n, limit int) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.held[holder]+n > limit {
		return false
	}
	if q.held == nil {
		q.held = map[string]int{}
	}
	q.held[holder] += n
	return true
}

func (q *quota) releaseN(holder string, n int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.held[holder] == n {
		delete(q.held, holder)
	} else {
		q.held[holder] -= n
	}
}

// A resourcePool is a limited resource of the server, such as memory, of which one address may use only a part.
type resourcePool struct {
	total, perAddress int
	all, byAddress    quota
}

// acquire takes n units, which the caller must release. The error is errRateLimited or errBusy.
func (s *resourcePool) acquire(address string, n int) error {
	if !s.byAddress.acquireN(address, n, s.perAddress) {
		return errRateLimited
	}
	if !s.all.acquireN("", n, s.total) {
		s.byAddress.releaseN(address, n)
		return errBusy
	}
	return nil
}

func (s *resourcePool) release(address string, n int) {
	s.all.releaseN("", n)
	s.byAddress.releaseN(address, n)
}
