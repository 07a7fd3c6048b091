package telemetry_test

import (
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"larder/internal/platform/telemetry"
)

func TestAFloodOfOneWarningTakesLittleRoomAndHidesNoOther(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		var text strings.Builder
		log := telemetry.Logger(slog.New(slog.NewTextHandler(&text, nil)))
		for i := range 1001 {
			if i == 1000 {
				log.Warn("another")
				time.Sleep(2 * time.Minute)
			}
			log.With("n", i).Warn("flood")
		}
		for part, want := range map[string]int{"flood": 61, "another": 1, "dropped_lines=940": 1} {
			if got := strings.Count(text.String(), part); got != want {
				t.Errorf("%d lines hold %q, want %d", got, part, want)
			}
		}
	})
}
