package main

import (
	"context"
	"fmt"

	"larder/internal/flow/reconcile"
	"larder/internal/shop"
)

type checkCommand struct{}

func (checkCommand) Run(ctx context.Context) error {
	return withDatabase(ctx, func(env *shop.Env) error {
		report, err := reconcile.CheckBooks(ctx, env)
		if err != nil {
			return err
		}
		for _, d := range report.Discrepancies {
			fmt.Println(d)
		}
		open := report.Open.Lines()
		for _, line := range open {
			fmt.Println("Open:", line)
		}
		if n := len(report.Discrepancies); n > 0 {
			return fmt.Errorf("the books do not balance; discrepancies: %d", n)
		}
		if len(open) > 0 {
			fmt.Println("The books balance, but cannot prove the open items above.")
			return nil
		}
		fmt.Println("The books balance.")
		return nil
	})
}
