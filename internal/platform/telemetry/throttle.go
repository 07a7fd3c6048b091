package telemetry

import (
	"log/slog"
	"sync"
	"time"
)

const linesPerMinute = 60

// A throttle bounds the lines that each place in the code logs.
type throttle struct {
	mu    sync.Mutex
	sites map[uintptr]*callSite
}

type callSite struct {
	minuteEnds       time.Time
	written, dropped int
}

// allow reports whether to write a line. The first after a gap says how many were dropped.
func (t *throttle) allow(r *slog.Record) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.sites == nil {
		t.sites = map[uintptr]*callSite{}
	}
	place := t.sites[r.PC]
	if place == nil || r.Time.After(place.minuteEnds) {
		if place != nil && place.dropped > 0 {
			r.AddAttrs(slog.Int("dropped_lines", place.dropped))
		}
		place = &callSite{minuteEnds: r.Time.Add(time.Minute)}
		t.sites[r.PC] = place
	}
	if place.written == linesPerMinute {
		place.dropped++
		return false
	}
	place.written++
	return true
}
