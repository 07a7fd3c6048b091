package redeem

import (
	"context"
	"errors"
	"fmt"

	"github.com/google/uuid"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"larder/db"
	"larder/internal/shop"
	"larder/internal/shop/reward"
)

var repairs = promauto.NewCounterVec(prometheus.CounterOpts{
	Name: "larder_redemption_repairs_total",
	Help: "Redemptions that were found at fault and put right.",
}, []string{"kind"})

// Repair runs the three repair jobs. A redemption changes whole or not at all,
// so they find something only after a lost event, a bug or an edit by
// hand. Each repair therefore raises an alert. Safe to repeat.
func (s *Service) Repair(ctx context.Context) error {
	overdueErr := s.releaseOverdue(ctx)
	stockErr := s.repairStock(ctx)
	pointsErr := s.repairPoints(ctx)
	return errors.Join(overdueErr, stockErr, pointsErr)
}

// releaseOverdue times out what has been pending too long.
func (s *Service) releaseOverdue(ctx context.Context) error {
	ids, err := s.Env.DB.RedemptionsOverdue(ctx, db.RedemptionsOverdueParams{
		Now:   s.Env.Now(),
		Topic: reward.Due{}.Topic(),
	})
	failures := s.repair(ctx, db.RepairKindOverdue, ids, func(tx *shop.Tx, l *lockedRedemption) (bool, error) {
		if !l.isOverdue(tx.Now) {
			return false, nil
		}
		return true, l.decide(ctx, tx, db.RedemptionStatusTimedOut)
	})
	return errors.Join(err, failures)
}

// repairStock deducts stock that is still locked for a confirmed redemption, and releases it for a cancelled one.
func (s *Service) repairStock(ctx context.Context) error {
	ids, err := s.Env.DB.RedemptionsWithStockLocked(ctx)
	failures := s.repair(ctx, db.RepairKindStockLocked, ids, func(tx *shop.Tx, l *lockedRedemption) (bool, error) {
		if l.StockStatus != db.RedemptionStockStatusLocked {
			return false, nil
		}
		return true, l.sync(ctx, tx)
	})
	return errors.Join(err, failures)
}

// repairPoints unfreezes points that are still frozen for a cancelled redemption, and consumes them for a
// confirmed one.
func (s *Service) repairPoints(ctx context.Context) error {
	ids, err := s.Env.DB.RedemptionsWithPointsFrozen(ctx)
	failures := s.repair(ctx, db.RepairKindPointsFrozen, ids, func(tx *shop.Tx, l *lockedRedemption) (bool, error) {
		if l.PointsStatus != db.RedemptionPointsStatusFrozen {
			return false, nil
		}
		return true, l.sync(ctx, tx)
	})
	return errors.Join(err, failures)
}

// repair has mend look at each suspect under its lock. One that cannot be mended holds up no other.
func (s *Service) repair(
	ctx context.Context, kind db.RepairKind, suspects []uuid.UUID, mend func(*shop.Tx, *lockedRedemption) (bool, error),
) (failures error) {
	// The counter is published at 0, or an alert on its increase would miss the first repair.
	counter := repairs.WithLabelValues(string(kind))
	for _, id := range suspects {
		var mended bool
		_, err := s.change(ctx, shop.System, id, func(tx *shop.Tx, l *lockedRedemption) (err error) {
			mended, err = mend(tx, l)
			if err != nil {
				return err
			}
			if !mended {
				return nil
			}
			return reward.RecordRepair(ctx, tx, id, kind)
		})
		if err != nil {
			failures = errors.Join(failures, fmt.Errorf("repair redemption %s: %w", id, err))
		} else if mended {
			counter.Inc()
			s.Env.Log.ErrorContext(ctx, "a redemption was repaired", "redemption", id, "kind", kind)
		}
	}
	return failures
}
