package server

import "sync"

// A quota counts what each holder has open.
type quota struct {
	mu   sync.Mutex
	held map[string]int
}

// take counts one more, unless the holder is at the limit.
func (q *quota) take(holder string, limit int) bool { return q.takeMany(holder, 1, limit) }

func (q *quota) give(holder string) { q.giveMany(holder, 1) }

// takeMany counts n more, unless that would put the holder past the limit.
func (q *quota) takeMany(holder string, n, limit int) bool {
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

func (q *quota) giveMany(holder string, n int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.held[holder] == n {
		delete(q.held, holder)
	} else {
		q.held[holder] -= n
	}
}

// A stock is something of which the server has only so much, and one address may hold only a part.
type stock struct {
	total, perAddress int
	all, byAddress    quota
}

// take returns errOverShare or errBusy, or else the caller must give the same back.
func (s *stock) take(address string, n int) error {
	if !s.byAddress.takeMany(address, n, s.perAddress) {
		return errOverShare
	}
	if !s.all.takeMany("", n, s.total) {
		s.byAddress.giveMany(address, n)
		return errBusy
	}
	return nil
}

func (s *stock) give(address string, n int) {
	s.all.giveMany("", n)
	s.byAddress.giveMany(address, n)
}
