package server

import "sync"

// A quota counts what each holder has open.
type quota struct {
	mu   sync.Mutex
	held map[string]int
}

// take counts one more, unless the holder is at the limit.
func (q *quota) take(holder string, limit int) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.held[holder] >= limit {
		return false
	}
	if q.held == nil {
		q.held = map[string]int{}
	}
	q.held[holder]++
	return true
}

func (q *quota) give(holder string) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.held[holder]--; q.held[holder] == 0 {
		delete(q.held, holder)
	}
}
