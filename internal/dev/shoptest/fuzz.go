package shoptest

import "testing"

// A Fuzzed shop serves every input of a fuzz test, since a new shop for each would be too slow.
type Fuzzed struct {
	*Shop
	current *struct{ testing.TB }
}

// NewFuzzed is [New] for a fuzz test, whose target must begin with [Fuzzed.Use].
func NewFuzzed(f *testing.F) Fuzzed {
	f.Helper()
	current := &struct{ testing.TB }{f}
	return Fuzzed{New(current), current}
}

// Use has the shop report to the test of one input, until that ends.
func (s Fuzzed) Use(t *testing.T) {
	t.Helper()
	outer := s.current.TB
	s.current.TB = t
	t.Cleanup(func() { s.current.TB = outer })
}
