package main

import (
	"context"
	"os"

	"larder/internal/demo"
)

type demoCommand struct {
	Reset   bool `help:"Throw away the demo's data, and start afresh."`
	History bool `default:"true" negatable:"" help:"${history_help}"`
	Busy    bool `help:"Have a sample customer order and pay every ten seconds."`
}

func (c demoCommand) Run(ctx context.Context) error {
	return demo.Run(ctx, demo.Options{Reset: c.Reset, History: c.History, Busy: c.Busy, Out: os.Stdout, Log: os.Stderr})
}
