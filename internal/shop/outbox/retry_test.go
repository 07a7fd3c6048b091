package outbox

import (
	"errors"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/uuid"

	"larder/db"
)

var (
	now       = time.Date(2026, time.March, 10, 9, 0, 0, 0, time.UTC)
	holder    = LeaseHolder{id: uuid.UUID{1}}
	errFailed = errors.New("it failed")
)

func TestAFailedEventWaitsTwiceAsLongEachTimeUntilItIsParked(t *testing.T) {
	for _, tt := range []struct {
		attempt int
		failure error
		status  db.OutboxStatus
		wait    time.Duration
	}{
		{1, nil, db.OutboxStatusDone, 0},
		{10, nil, db.OutboxStatusDone, 0},
		{1, errFailed, db.OutboxStatusPending, time.Second},
		{2, errFailed, db.OutboxStatusPending, 2 * time.Second},
		{3, errFailed, db.OutboxStatusPending, 4 * time.Second},
		{9, errFailed, db.OutboxStatusPending, 256 * time.Second},
		{10, errFailed, db.OutboxStatusParked, 0},
		{11, errFailed, db.OutboxStatusParked, 0},
	} {
		want := db.OutboxReleaseParams{
			ID: 7, Worker: holder.id, Status: tt.status, DueAt: now.Add(tt.wait), Attempts: tt.attempt,
		}
		if tt.failure != nil {
			want.LastError = new("it failed")
		}
		got := holder.released(db.OutboxEvent{ID: 7, Attempts: tt.attempt, Outages: 3}, tt.failure, now)
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("attempt %d with error %v (-want +got):\n%s", tt.attempt, tt.failure, diff)
		}
	}
}

func TestAnOutageUsesUpNoAttemptAndWaitsAtMostAMinute(t *testing.T) {
	for outages, wait := range map[int]time.Duration{
		0: time.Second, 1: 2 * time.Second, 5: 32 * time.Second, 6: time.Minute, 64: time.Minute, 9999: time.Minute,
	} {
		want := db.OutboxReleaseParams{
			ID: 7, Worker: holder.id, Status: db.OutboxStatusPending, DueAt: now.Add(wait),
			LastError: new("it failed"), Attempts: MaxAttempts - 1, Outages: outages + 1,
		}
		got := holder.postponed(db.OutboxEvent{ID: 7, Attempts: MaxAttempts, Outages: outages}, errFailed, now)
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("after %d outages (-want +got):\n%s", outages, diff)
		}
	}
}

// ResetSkewedDueTimes assumes that any longer wait was set by a wrong clock.
func TestNoLeaseOrBackOffReachesTheLongestWait(t *testing.T) {
	last := holder.released(db.OutboxEvent{Attempts: MaxAttempts - 1}, errFailed, now)
	if wait := max(last.DueAt.Sub(now), LeaseDuration); wait >= longestWait {
		t.Errorf("an event may wait %v, want less than %v", wait, longestWait)
	}
}
