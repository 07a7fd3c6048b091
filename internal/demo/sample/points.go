package sample

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/app"
	"larder/internal/shop"
	"larder/internal/shop/member"
	"larder/internal/shop/reward"
)

var levels = []struct {
	db.MemberLevel
	prices map[string]int64
}{
	{
		db.MemberLevel{Name: "银卡会员", MinSpendFen: 10_000, PointsPercent: 120},
		map[string]int64{"PORK-JOWL": 3780, "PORK-RIBS": 4380},
	},
	{
		db.MemberLevel{Name: "金卡会员", MinSpendFen: 100_000, PointsPercent: 150},
		map[string]int64{"PORK-JOWL": 3580, "PORK-COLLAR": 2980},
	},
	{
		db.MemberLevel{Name: "黑卡会员", MinSpendFen: 500_000, PointsPercent: 200},
		map[string]int64{"PORK-RIBS": 3880},
	},
}

var rewards = []struct {
	code string
	db.Reward
}{
	{"PORK-MARROW", db.Reward{Points: 100, Quantity: 200, PerCustomer: new(1)}},
	{"CHICKEN-WING", db.Reward{Points: 1500, Quantity: 100}},
	{"BEEF-RIBEYE", db.Reward{Points: 5000, Quantity: 20, PerCustomer: new(2), NeedsApproval: true}},
}

func addLevels(ctx context.Context, a *app.App) error {
	products, err := productsOnSale(ctx, a)
	if err != nil {
		return err
	}
	for _, level := range levels {
		added, err := member.CreateLevel(ctx, a.Env, shop.System, level.MemberLevel)
		if err != nil {
			return fmt.Errorf("level %s: %w", level.Name, err)
		}
		for code, fen := range level.prices {
			if err := member.SetPrice(ctx, a.Env, shop.System, added.ID, products[code], nil, &fen); err != nil {
				return fmt.Errorf("member price of %s: %w", code, err)
			}
		}
	}
	return nil
}

func addRewards(ctx context.Context, a *app.App) error {
	products, err := productsOnSale(ctx, a)
	if err != nil {
		return err
	}
	for _, r := range rewards {
		r.ProductID = new(products[r.code])
		if _, err := reward.Create(ctx, a.Env, shop.System, r.Reward); err != nil {
			return fmt.Errorf("reward %s: %w", r.code, err)
		}
	}
	return nil
}

// rewardID returns the id of the reward that gives a product.
func (f *orderFlow) rewardID(ctx context.Context, code string) (uuid.UUID, error) {
	offered, err := f.DB.RewardList(ctx, db.RewardListParams{Before: uuid.Max, MaxRows: math.MaxInt32})
	if err != nil {
		return uuid.Nil, err
	}
	i := slices.IndexFunc(offered, func(r db.Reward) bool { return *r.ProductID == f.products[code] })
	return offered[i].ID, nil
}
