package restore

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/flow/privacy"
	"larder/internal/flow/stock"
	"larder/internal/ops/backup"
	"larder/internal/ops/journal"
	"larder/internal/shop"
	"larder/internal/shop/asset"
	"larder/internal/shop/audit"
	"larder/internal/shop/auth"
	"larder/internal/shop/review"
)

// replayOrder has staff before roles, since a role is deleted only once nobody has it.
var replayOrder = []string{journal.Recall, journal.Customer, journal.Staff, journal.Role, journal.Review, journal.Checkpoint}

// replay repeats the changes of the entries with these keys.
func (s *Service) replay(ctx context.Context, folder journal.Folder, keys []string) (repeated int, err error) {
	if len(keys) == 0 {
		return 0, nil
	}
	if err := s.markRestored(context.WithoutCancel(ctx)); err != nil {
		return 0, err
	}
	entries, err := folder.Read(ctx, keys)
	if err != nil {
		return 0, err
	}
	slices.SortFunc(entries, func(a, b journal.Entry) int {
		return cmp.Or(slices.Index(replayOrder, a.Kind)-slices.Index(replayOrder, b.Kind), a.RecordedAt.Compare(b.RecordedAt))
	})
	for _, e := range entries {
		changed, err := s.replayEntry(ctx, e)
		if err != nil {
			return repeated, fmt.Errorf("repeat the change of %s %s: %w", e.Kind, e.SubjectID, err)
		}
		if changed {
			repeated++
		}
	}
	return repeated, nil
}

// markRestored keeps every process from opening until the replay is finished, wherever this one stops.
func (s *Service) markRestored(ctx context.Context) error {
	return s.env.InTx(ctx, shop.System, func(tx *shop.Tx) error { return backup.MarkRestored(ctx, tx) })
}

// replayEntry reports whether there was a change to repeat.
func (s *Service) replayEntry(ctx context.Context, e journal.Entry) (bool, error) {
	// Nothing undoes a recall, so it can have a transaction of its own, however many processes repeat it.
	if e.Kind == journal.Recall {
		if err := s.repeatRecall(ctx, e); err != nil && !isAbsent(err) {
			return false, err
		}
	}
	return shop.Transact(ctx, s.env, shop.System, func(tx *shop.Tx) (bool, error) { return adopt(ctx, tx, e) })
}

func adopt(ctx context.Context, tx *shop.Tx, e journal.Entry) (bool, error) {
	isNews, err := journal.Adopt(ctx, tx, e)
	if err != nil || !isNews {
		return false, err
	}
	if e.Kind == journal.Checkpoint {
		return false, nil
	}
	if err := repeat(ctx, tx, e); err != nil && !isAbsent(err) {
		return false, err
	}
	return true, audit.Record(ctx, tx, audit.Entry{Action: "restoreReplay", Target: audit.Target(e.Kind, e.SubjectID)})
}

// isAbsent reports whether a change was refused because its subject is younger than the backup.
func isAbsent(err error) bool {
	refusals := shop.RefusalsIn(err)
	return len(refusals) == 1 && refusals[0].Code == shop.NotFound
}

func repeat(ctx context.Context, tx *shop.Tx, e journal.Entry) error {
	switch e.Kind {
	case journal.Recall:
		return nil // see replayEntry
	case journal.Customer:
		return withState(ctx, tx, e, repeatCustomer)
	case journal.Staff:
		return withState(ctx, tx, e, auth.RestoreStaff)
	case journal.Role:
		return withState(ctx, tx, e, auth.RestoreRole)
	case journal.Review:
		return withState(ctx, tx, e, repeatReview)
	}
	return fmt.Errorf("a later release has written the entry, of the kind %q", e.Kind)
}

// withState decodes an entry's state, which the query JournalRecord has spelled.
func withState[State any](ctx context.Context, tx *shop.Tx, e journal.Entry, apply func(context.Context, *shop.Tx, uuid.UUID, State) error) error {
	var state State
	if err := json.Unmarshal(e.State, &state); err != nil {
		return err
	}
	return apply(ctx, tx, e.SubjectID, state)
}

// repeatRecall goes by number, since a batch that the backup lacks may have been imported again under another id.
func (s *Service) repeatRecall(ctx context.Context, e journal.Entry) error {
	var state struct {
		BatchNo string `json:"batchNo"`
		Reason  string `json:"reason"`
	}
	if err := json.Unmarshal(e.State, &state); err != nil {
		return err
	}
	_, err := stock.Recall(ctx, s.env, shop.System, state.BatchNo, state.Reason)
	return err
}

type customerState struct {
	Status db.AccountStatus `json:"status"`
}

// repeatCustomer closes an account even if the backup shows open orders: they were finished before it was closed.
func repeatCustomer(ctx context.Context, tx *shop.Tx, id uuid.UUID, state customerState) error {
	if state.Status != db.AccountStatusClosed {
		return auth.RestoreCustomerStatus(ctx, tx, id, state.Status)
	}
	credential, err := tx.CredentialGet(ctx, id)
	if err != nil {
		return shop.IfMissing(err, nil)
	}
	if credential.Status == db.AccountStatusClosed {
		return nil
	}
	return privacy.Erase(ctx, tx, id)
}

type reviewState struct {
	Status db.ReviewStatus `json:"status"`
	Reason *string         `json:"reason"`
}

func repeatReview(ctx context.Context, tx *shop.Tx, id uuid.UUID, state reviewState) error {
	if state.Status != db.ReviewStatusWithdrawn {
		return review.RestoreStatus(ctx, tx, id, state.Status, state.Reason)
	}
	if _, err := review.Withdraw(ctx, tx, id); err != nil {
		return err
	}
	return asset.Attach(ctx, tx, db.AssetPurposeReview, id, nil)
}
