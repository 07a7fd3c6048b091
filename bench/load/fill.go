package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
)

const (
	products = 1000
	// In a rush, fewer customers would each have more unpaid orders than the default rules allow.
	customers = 10_000
	password  = "a benchmark's password"
	// plenty is the most that a batch or a slot may hold.
	plenty = 1_000_000
	// fillers is how many clients fill the shop at once.
	fillers = 4
)

var (
	animals = []string{"黑猪", "土猪", "黄牛", "雪花牛", "滩羊", "山羊", "三黄鸡", "乌鸡", "麻鸭", "狮头鹅"}
	cuts    = []string{"五花肉", "里脊", "排骨", "前腿肉", "后腿肉", "肉馅", "腱子", "筒骨", "肉片", "肉丁"}
)

// setUpSQL gives each product a picture that is never fetched, and so needs no stripping. Most scenarios
// never pay, so it also lets a customer hold more unpaid orders than the API would allow.
const setUpSQL = `
	INSERT INTO assets (id, purpose, uploader_id, key, content_type, bytes, width, height, created_at, kept_until)
	SELECT id, 'product', id, 'products/' || id || '.jpg', 'image/jpeg', 80000, 800, 800, now(), now() FROM products;
	INSERT INTO asset_links (purpose, subject_id, position, asset_id) SELECT 'product', id, 0, id FROM products;
	DO $$ BEGIN
		UPDATE assets SET metadata = 'none';
		UPDATE order_rules SET unpaid_orders = 1000, unpaid_units = 10000, unpaid_product_units = 1000;
	EXCEPTION WHEN undefined_column THEN NULL; -- 0.1.0 has neither
	END $$;
	CREATE EXTENSION pg_stat_statements`

func nameOf(product int) string {
	return fmt.Sprintf("%s%s %d克", animals[product/10%len(animals)], cuts[product/100%len(cuts)], 100*(1+product%10))
}

func priceOf(product int) int { return 1000 + product*7 }

func (s *store) fill(ctx context.Context) error {
	for _, role := range []string{"owner", "rider"} {
		hire := s.Command(ctx, "staff", "create", "--username", role, "--role", role)
		hire.Stdin = strings.NewReader(password)
		if out, err := hire.CombinedOutput(); err != nil {
			return fmt.Errorf("add the %s: %w\n%s", role, err, out)
		}
	}
	var level string
	err := s.withClient(ctx, func(c *client) (err error) {
		if s.knows, err = readVocabulary(c); err != nil {
			return err
		}
		if err := s.signStaffIn(c); err != nil {
			return err
		}
		if err := s.setUpDelivery(c); err != nil {
			return err
		}
		level, err = c.setUp(s.owner, "level.id", `memberLevelCreate(input: {name: "会员", minSpend: 0})`)
		return err
	})
	if err != nil {
		return err
	}

	s.categories = make([]string, len(animals))
	if err := s.each(ctx, len(animals), s.addCategory); err != nil {
		return err
	}
	s.products = make([]string, products)
	if err := s.each(ctx, products, func(c *client, i int) error { return s.addProduct(c, i, level) }); err != nil {
		return err
	}
	s.customers = make([]customer, customers)
	if err := s.each(ctx, customers, s.addCustomer); err != nil {
		return err
	}
	_, err = s.pool.Exec(ctx, setUpSQL)
	return err
}

// each does some work for each number below count, on a few clients at once.
func (s *store) each(ctx context.Context, count int, work func(*client, int) error) error {
	var running errgroup.Group
	for first := range fillers {
		running.Go(func() error {
			return s.withClient(ctx, func(c *client) (err error) {
				for i := first; i < count && err == nil; i += fillers {
					err = work(c, i)
				}
				return err
			})
		})
	}
	return running.Wait()
}

func (s *store) signStaffIn(c *client) (err error) {
	const logIn = "staffLogin(username: %q, password: %q)"
	if s.owner, err = c.setUp("", "session.accessToken", logIn, "owner", password); err != nil {
		return err
	}
	s.rider, err = c.setUp("", "session.accessToken", logIn, "rider", password)
	return err
}

func (s *store) setUpDelivery(c *client) (err error) {
	if _, err := c.setUp(s.owner, "", `deliveryZoneCreate(input: {name: "市区", city: "上海市", fee: 600})`); err != nil {
		return err
	}
	starts := time.Now().AddDate(0, 0, 1)
	s.slot, err = c.setUp(s.owner, "slot.id", "deliverySlotCreate(input: {startsAt: %q, endsAt: %q, capacity: %d})",
		instant(starts), instant(starts.Add(2*time.Hour)), plenty)
	return err
}

func (s *store) addCategory(c *client, i int) (err error) {
	s.categories[i], err = c.setUp(s.owner, "category.id",
		`categoryCreate(input: {code: "C%d", name: %q, sortOrder: %[1]d})`, i, animals[i])
	return err
}

// addProduct puts a product on sale. Each tenth has a price for members, whom all customers are.
func (s *store) addProduct(c *client, i int, level string) error {
	id, err := c.setUp(s.owner, "product.id", `productCreate(input: {
		code: "P%d", name: %q, categoryId: %q, price: %d, status: ACTIVE, cutOptions: ["切片", "切块"],
		description: "当日屠宰，全程冷链，零到四度保存三天。", attributes: [{name: "产地", value: "安徽"}]
	})`, i, nameOf(i), s.categories[i/10%len(animals)], priceOf(i))
	if err != nil {
		return err
	}
	s.products[i] = id
	_, err = c.setUp(s.owner, "", `batchReceive(input: {productId: %q, batchNo: "P%d", quantity: %d, expiresAt: %q})`,
		id, i, plenty, instant(time.Now().AddDate(0, 0, 7)))
	if err != nil || i%10 != 0 {
		return err
	}
	_, err = c.setUp(s.owner, "", "memberPriceSet(levelId: %q, productId: %q, price: %d)", level, id, priceOf(i)-100)
	return err
}

func (s *store) addCustomer(c *client, i int) error {
	token, err := c.setUp("", "session.accessToken", `customerLogin(code: "customer%d")`, i)
	if err != nil {
		return err
	}
	address, err := c.setUp(token, "address.id", `addressCreate(input: {
		contact: "顾客", phone: "138%08d", province: "上海市", city: "上海市", district: "黄浦区", detail: "示例路 %[1]d 号"
	})`, i)
	s.customers[i] = customer{token, address}
	return err
}

func instant(t time.Time) string { return t.Format(time.RFC3339Nano) }
