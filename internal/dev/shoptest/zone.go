package shoptest

// NoZone leaves the shop without a zone, as a new one is.
func (s *Shop) NoZone() {
	s.t.Helper()
	s.Exec("DELETE FROM delivery_zones")
}
