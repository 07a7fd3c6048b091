package shoptest

import "time"

// CheckBooks has the owner run the book check, a little later, so that any number of calls stay within its rate limit.
func (s *Shop) CheckBooks() Response {
	s.t.Helper()
	s.Advance(6 * time.Second)
	return s.Owner.Query("bookCheck { discrepancies { subject what found expected } }")
}
