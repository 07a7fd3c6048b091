package checkout

import (
	"cmp"
	"context"
	"time"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/platform/group"
	"larder/internal/platform/pg"
	"larder/internal/platform/rows"
	"larder/internal/platform/telemetry"
	"larder/internal/shop"
	"larder/internal/shop/flashsale"
	"larder/internal/shop/idempotency"
)

const groupTimeout = 15 * time.Second

var errPriceChanged = shop.Refuse(shop.PriceChanged, "价格有变动，现在合计 ¥%s，请确认", "The total is now ¥%s. Please check it.").
	At("expectedTotal")

// A Request is a basket that the customer has confirmed. Its JSON is hashed
// for the idempotency key, so renaming a field refuses the repeats of earlier requests.
type Request struct {
	Basket Basket
	// ExpectedFen is the total that they saw; nil accepts any.
	ExpectedFen *int64
	Remark      *string
	// FromCart takes the basket's lines out of the customer's cart.
	FromCart bool
}

// A queuedRequest is a [Request] that waits for its group.
type queuedRequest struct {
	Request
	key idempotency.Key
	// requestID names the HTTP request, for logs and traces.
	requestID string
}

type result = group.Result[db.Order]

// Place reserves stock, coupon and slot, all or nothing, once for each key. An
// order that comes to nothing is paid at once.
func (s *Service) Place(ctx context.Context, by shop.Actor, key string, r Request) (db.Order, error) {
	c := shop.Check{Refusals: r.Basket.checkLines().At("checkout")}
	idempotency.Check(&c, key)
	c.OptionalText(r.Remark, shop.MaxNote, "remark")
	if err := c.Err(); err != nil {
		return db.Order{}, err
	}

	queued := queuedRequest{
		Request:   r,
		key:       idempotency.Key{Owner: by.ID, Text: key},
		requestID: telemetry.RequestID(ctx),
	}
	attempt := flashsale.Attempt{CustomerID: by.ID, Key: key}
	var placed db.Order
	err := s.gate.Admit(ctx, attempt, r.Basket.flashUnits(), func() (err error) {
		placed, err = s.enqueue(ctx, queued)
		return err
	})
	return placed, err
}

// serve answers a group: it sends back the requests that would wait for a lock, and places the others.
func (s *Service) serve(requests []queuedRequest) ([]result, error) {
	if err := s.recheckLocked(requests); err != nil {
		return nil, blockedIfTimedOut(err)
	}
	results := make([]result, len(requests))
	var ready []queuedRequest
	var positions []int
	for i, r := range requests {
		if s.isBlocked(r) {
			results[i].Err = errBlocked
		} else {
			ready = append(ready, r)
			positions = append(positions, i)
		}
	}
	if len(ready) == 0 {
		return results, nil
	}

	placed, err := s.placeGroup(ready)
	if pg.IsLockTimeout(err) {
		err = cmp.Or(s.findLocked(ready), err)
	}
	if err != nil {
		return nil, blockedIfTimedOut(err)
	}
	for i, position := range positions {
		results[position] = placed[i]
	}
	return results, nil
}

func blockedIfTimedOut(err error) error {
	if pg.IsLockTimeout(err) {
		return errBlocked
	}
	return err
}

// placeGroup places all requests at once. If that fails, one may be to blame, so each is
// tried alone; its key makes that safe even if the commit did get through.
func (s *Service) placeGroup(requests []queuedRequest) ([]result, error) {
	results, err := s.placeAll(requests)
	if err == nil || len(requests) == 1 || pg.IsUnavailable(err) || pg.IsLockTimeout(err) {
		return results, err
	}
	s.env.Log.Warn("placing a group of orders one by one", "size", len(requests), "error", err)
	return rows.Map(requests, func(r queuedRequest) result {
		alone, err := s.placeAll([]queuedRequest{r})
		if err != nil {
			return result{Err: blockedIfTimedOut(err)}
		}
		return alone[0]
	}), nil
}

// placeAll places requests in one transaction. A refusal affects only its own request.
func (s *Service) placeAll(requests []queuedRequest) ([]result, error) {
	ctx, cancel := context.WithTimeout(context.Background(), groupTimeout)
	defer cancel()
	return shop.Transact(ctx, s.env, shop.System, func(tx *shop.Tx) ([]result, error) {
		var refs basketRefs
		for _, r := range requests {
			refs.add(r.key.Owner, r.Basket)
		}
		if err := tx.LockTimeoutSet(ctx, lockTimeout.Milliseconds()); err != nil {
			return nil, err
		}
		requestKeys := rows.Map(requests, func(r queuedRequest) idempotency.Key { return r.key })
		keys, err := idempotency.Lock(ctx, tx, "orderPlace", requestKeys...)
		if err != nil {
			return nil, err
		}
		st, err := s.lockState(ctx, tx, refs)
		if err != nil {
			return nil, err
		}

		ob := orderBuilder{shopState: st}
		results := make([]result, len(requests))
		for i, r := range requests {
			id, err := keys.Do(r.key, r.Request, func() (uuid.UUID, error) { return ob.place(r) })
			results[i] = result{Value: db.Order{ID: id}, Err: err}
			tx.SetRequestID(id, r.requestID)
		}

		if err := ob.save(ctx, tx); err != nil {
			return nil, err
		}
		if err := keys.Save(ctx, tx); err != nil {
			return nil, err
		}
		if err := ob.acceptFree(ctx, tx); err != nil {
			return nil, err
		}
		return results, ob.fillResults(ctx, tx, results)
	})
}
