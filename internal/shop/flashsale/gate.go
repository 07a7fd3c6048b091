package flashsale

import (
	"context"
	"crypto/rand"
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/google/uuid"
	"golang.org/x/sync/singleflight"

	"larder/db"
	"larder/internal/platform/cache"
	"larder/internal/platform/group"
	"larder/internal/platform/rows"
	"larder/internal/shop"
)

const (
	// trust is how long a gate is believed after the ledger was read. So it is
	// the longest that any mistake of the gate's can last, even with no worker.
	trust = 3 * time.Second
	// warmAhead is how long before a sale's start the worker has its gate ready.
	warmAhead = 5 * time.Minute

	buildTimeout   = 2 * time.Second
	winnersTimeout = 10 * time.Second
)

//go:embed gate.lua
var gateSource string

var gateScript = cache.NewScript(gateSource)

func gateKey(saleID uuid.UUID) string { return "flash:" + saleID.String() }

func keysOf(saleID uuid.UUID) []string {
	return []string{gateKey(saleID), gateKey(saleID) + ":attempts"}
}

// A Gate turns away, in Valkey, the attempts that the ledger would refuse.
//
// It is a copy of the ledger, less the units of those whom it has let in since.
// Letting in too many is harmless, so it lets everyone in when Valkey is away.
// Letting in too few would strand units, so the copy is thrown away and made
// anew every second, and with it any units held by a server that has died.
type Gate struct {
	env      *shop.Env
	building singleflight.Group
	winners  group.Queue[refusedAttempt, bool]
}

// NewGate returns the gate of all the shop's sales.
func NewGate(env *shop.Env) *Gate {
	g := &Gate{env: env}
	g.winners.Name, g.winners.Serve = "flash winners", g.findWinners
	g.winners.MaxGroup, g.winners.MaxWaiting = maxAsking, maxWaiting
	return g
}

// A Demand is all the units that an attempt asks of one sale.
type Demand struct {
	SaleID uuid.UUID
	Units  int
	// Path leads to the first line that asks, for a refusal's field.
	Path []any
}

// Check refuses an attempt that has lost, and takes nothing from one that has not.
func (g *Gate) Check(ctx context.Context, a Attempt, wants []Demand) error {
	_, err := g.ask(ctx, "look", a, wants)
	return err
}

// Admit runs buy unless the attempt has lost, and holds its units at the gate meanwhile.
func (g *Gate) Admit(ctx context.Context, a Attempt, wants []Demand, buy func() error) error {
	builds, err := g.ask(ctx, "enter", a, wants)
	if err != nil {
		return err
	}
	err = buy()
	// What follows only hurries what the next build would do, so it may fail.
	switch refusals := shop.RefusalsIn(err); {
	case len(wants) == 0:
	case err == nil:
		_, _ = g.run(ctx, "won", a, wants) // in case Valkey has been emptied since it let this one in
	case refusals != nil && builds != nil:
		_, _ = g.run(ctx, "leave", a, wants, builds...)
		if slices.ContainsFunc(refusals, func(r *shop.Refusal) bool { return slices.Contains(r.Field, Field) }) {
			for _, w := range wants {
				_ = g.build(w.SaleID) // the gate was wrong
			}
		}
	}
	return err
}

// ask returns the builds of the gates at which units were taken; nil if the attempt is let in without.
func (g *Gate) ask(ctx context.Context, step string, a Attempt, wants []Demand) (builds []string, refusal error) {
	// Each sale may need its gate built once.
	for tries := len(wants); len(wants) > 0 && tries >= 0; tries-- {
		answer, _ := g.run(ctx, step, a, wants)
		if len(answer) == 0 || answer[0] == "known" {
			break // the ledger must answer
		}
		if answer[0] == "in" {
			return answer[1:], nil
		}
		i, _ := strconv.Atoi(answer[1])
		if answer[0] != "cold" {
			won, err := g.winners.Do(ctx, refusedAttempt{a, wants[i].SaleID})
			if err != nil || won {
				return nil, err
			}
			refusals := map[string]*shop.Refusal{"early": errNotYet, "closed": errClosed, "sold out": errSoldOut, "limit": errLimit.With(answer[2])}
			return nil, refusals[answer[0]].At(wants[i].Path...)
		}
		if g.build(wants[i].SaleID) != nil {
			break
		}
	}
	return nil, nil //nolint:nilerr // without a gate, the ledger decides
}

func (g *Gate) run(ctx context.Context, step string, a Attempt, wants []Demand, more ...string) ([]string, error) {
	var keys []string
	args := texts(step, g.env.Now().UnixMilli(), a.CustomerID, a.digest())
	for _, w := range wants {
		keys, args = append(keys, keysOf(w.SaleID)...), append(args, strconv.Itoa(w.Units))
	}
	return gateScript.Run(ctx, g.env.Cache, keys, append(args, more...))
}

// build copies a sale from the ledger. All who ask at once share one reading.
func (g *Gate) build(saleID uuid.UUID) error {
	_, err, _ := g.building.Do(saleID.String(), func() (any, error) {
		ctx, cancel := context.WithTimeout(context.Background(), buildTimeout)
		defer cancel()
		now := g.env.Now()
		ledger, err := g.env.DB.FlashLedger(ctx, saleID)
		if err != nil {
			return nil, err
		}
		s := ledger.FlashSale
		closes := s.EndsAt.Add(time.Millisecond - 1).UnixMilli() // rounded up: the last fraction is the ledger's to judge
		if s.Stopped {
			closes = 0
		}
		head := texts("build", now.UnixMilli(), s.Version, now.Add(trust).UnixMilli(), rand.Text(),
			s.StartsAt.UnixMilli(), closes, s.PerCustomer, s.Quantity-s.Sold, len(ledger.Buyers))
		return gateScript.Run(ctx, g.env.Cache, keysOf(saleID), slices.Concat(head, ledger.Buyers, ledger.Attempts))
	})
	return err
}

// Warm brings the gate of each sale that is running, or about to, in line with the ledger.
func (g *Gate) Warm(ctx context.Context) error {
	if g.env.Cache == nil {
		return nil
	}
	now := g.env.Now()
	sales, err := g.env.DB.FlashSalesOnOffer(ctx, db.FlashSalesOnOfferParams{Now: now, StartingBy: now.Add(warmAhead)})
	for _, s := range sales {
		renewed, away := gateScript.Run(ctx, g.env.Cache, keysOf(s.ID), texts("renew", now.UnixMilli(), s.Version, now.Add(trust).UnixMilli()))
		if away == nil && len(renewed) == 0 {
			err = errors.Join(err, g.build(s.ID))
		}
	}
	return err
}

func texts(values ...any) []string {
	return rows.Map(values, func(v any) string { return fmt.Sprint(v) })
}
