package main

import (
	"context"
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"text/template"
	"time"

	"github.com/google/uuid"

	"larder/db"
	"larder/internal/demo/localstack"
	"larder/internal/dev/cluster"
	"larder/internal/ops/archive"
	"larder/internal/platform/phone"
	"larder/internal/shop"
	"larder/internal/shop/auth"
	"larder/internal/shop/rollup"
)

//go:embed history.sql
var history string

const (
	password = "a benchmark's password"
	// secret is fixed, so that a database that was kept can be read again.
	secret       = "a secret that only this benchmark ever uses"
	regularPhone = "13800138000"
	pickupCode   = "12345678"
)

// A store is one of the two shops. It has no worker, so that nothing moves while it is timed.
type store struct {
	*cluster.Cluster
	orders int
	url    string
	// tokens are by the folder of web/ whose user holds them.
	tokens  map[string]string
	samples map[string]any
}

func (s *store) start(ctx context.Context, orders int) (err error) {
	stack := localstack.Options{Log: os.Stderr, Parameters: []string{
		"shared_buffers=1GB", "random_page_cost=1.1", "jit=off",
		"wal_level=minimal", "max_wal_senders=0", "max_wal_size=8GB",
	}}
	if *keep != "" {
		stack.Dir = filepath.Join(*keep, strconv.Itoa(orders))
	}
	s.orders = orders
	s.Cluster, err = cluster.Start(ctx, cluster.Options{
		Binary: *binary, Stack: stack, Settings: cluster.Settings{"LARDER_SECRET": secret},
	})
	return err
}

// open starts the shop's server and signs its people in.
func (s *store) open(ctx context.Context) error {
	// One person opens each screen 32 times in a row, which the rate limits would stretch to a quarter of an hour.
	server, err := s.AddServer(ctx, cluster.Settings{"LARDER_RATE_LIMITS": "false"})
	if err != nil {
		return err
	}
	s.url = server.URL + "/graphql"
	s.tokens = map[string]string{}
	for page, username := range map[string]string{"admin": "owner", "rider": "rider"} {
		session, err := s.App.Auth.LogIn(ctx, auth.Origin{Address: "127.0.0.1", Network: "127.0.0.1"}, username, password)
		if err != nil {
			return err
		}
		s.tokens[page] = session.AccessToken
	}
	if err := s.App.InTx(ctx, shop.System, func(tx *shop.Tx) error {
		session, _, _, err := s.App.Auth.LogInWithWeChat(ctx, tx, "regular", "")
		s.tokens["client"] = session.AccessToken
		return err
	}); err != nil {
		return err
	}
	return s.App.Pool.QueryRow(ctx, samples).Scan(&s.samples)
}

// fill gives the shop its history, unless it was kept from an earlier run.
func (s *store) fill(ctx context.Context) error {
	a := s.App
	orders, err := a.DB.OrderCount(ctx, db.OrderCountParams{})
	if err != nil {
		return err
	}
	if orders > 0 {
		return rollup.Refresh(ctx, a.Env) // a migration since then may have left the roll-ups stale
	}
	for _, step := range []struct {
		name string
		run  func(context.Context) error
	}{
		{"written", s.write},
		{"rolled up", func(ctx context.Context) error { return rollup.Refresh(ctx, a.Env) }},
		{"the last days due archived", func(ctx context.Context) error { return archive.MoveOldRows(ctx, a.Env) }},
		{"products indexed", a.Search.CatchUp},
		{"vacuumed", s.vacuum},
		{"books checked", s.Check},
	} {
		began := time.Now()
		if err := step.run(ctx); err != nil {
			return err
		}
		fmt.Printf("%d orders: %s in %.1f s\n", s.orders, step.name, time.Since(began).Seconds())
	}
	return nil
}

func (s *store) write(ctx context.Context) error {
	keys := s.App.Keys
	given := map[string]any{
		"Orders":      s.orders,
		"Now":         opened,
		"PhoneSealed": keys.Seal(regularPhone),
		"PhoneHash":   keys.Hash(regularPhone),
		"TailHash":    keys.Hash(phone.Tail(regularPhone)),
		"CodeSealed":  keys.Seal(pickupCode),
		"CodeHash":    keys.Hash("pickup:" + pickupCode),
	}
	for name, role := range map[string]*uuid.UUID{"Owner": &auth.OwnerRoleID, "Rider": nil} {
		wanted := auth.NewAccount{Username: strings.ToLower(name), Name: name, Password: password, RoleID: role}
		account, err := s.App.Auth.CreateAccount(ctx, shop.System, wanted)
		if err != nil {
			return err
		}
		given[name] = account.ID
	}
	var script strings.Builder
	if err := template.Must(template.New("").Parse(history)).Execute(&script, given); err != nil {
		return err
	}
	if _, err := s.App.Pool.Exec(ctx, script.String()); err != nil {
		return err
	}
	return s.vacuum(ctx)
}

// opened is the time of the newest order, in both shops.
var opened = time.Now().Truncate(time.Second)

func (s *store) vacuum(ctx context.Context) error {
	_, err := s.App.Pool.Exec(ctx, "VACUUM ANALYZE")
	return err
}
