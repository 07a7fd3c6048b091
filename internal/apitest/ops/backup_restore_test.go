//go:build full

package ops_test

import (
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"larder/internal/app"
	"larder/internal/dev/pgtest"
	"larder/internal/dev/shoptest"
)

// loadDump empties the shop's database, and fills it from the latest dump with none of the steps that follow that.
func loadDump(t *testing.T, s *shoptest.Shop) {
	t.Helper()
	s.Exec("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
	r, err := s.App.Backups.Archive.Restore(t.Context(), connect(t, s), "")
	if err != nil {
		t.Fatalf("restore %s: %v", r.Name, err)
	}
	s.App.Pool.Reset() // its statements name the types that are gone
	s.App.Database.ReservePool.Reset()
}

// restore does what "larder restore" does, to the shop's own database, and signs the owner in again.
func restore(t *testing.T, s *shoptest.Shop) app.RestoreResult {
	t.Helper()
	s.Exec("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
	r, err := s.Backups(nil).Restore(t.Context(), "")
	s.Must(errors.Join(err, r.Unfinished))
	s.App.Pool.Reset()
	s.App.Database.ReservePool.Reset()
	s.RestartWorker()
	s.Owner = s.StaffLogin("owner")
	return r
}

// tryStart opens and closes the shop as a new process would, and returns any error.
func tryStart(t *testing.T, s *shoptest.Shop) error {
	t.Helper()
	a, err := app.Open(t.Context(), s.App.Settings, app.Options{Log: slog.New(slog.DiscardHandler), Clock: s.Now})
	if err == nil {
		a.Close()
	}
	return err
}

// breakJournal makes storage fail for the journal alone, until mend is called.
func breakJournal(s *shoptest.Shop) (mend func()) {
	folder := storagePath(s, "backups/journal")
	s.Must(os.MkdirAll(folder, 0o700))
	s.Must(errors.Join(os.Rename(folder, folder+"-away"), os.WriteFile(folder, nil, 0o600)))
	return func() { s.Must(errors.Join(os.Remove(folder), os.Rename(folder+"-away", folder))) }
}

func recall(s *shoptest.Shop, p shoptest.Product) {
	s.Owner.Mutate("batchRecall(batchNo: ?, reason: ?)", p.BatchNo, "检出瘦肉精").OK()
}

func wantRecalled(s *shoptest.Shop, p shoptest.Product) {
	buyer := s.Customer()
	buyer.TryPlace(buyer.Basket(p.Times(1))).Refused("OUT_OF_STOCK")
}

func logIn(s *shoptest.Shop, username, password string) shoptest.Response {
	return s.Visitor().Mutate("staffLogin(username: ?, password: ?) { session { accessToken } }", username, password)
}

func TestARestoreTakesBackNoRecallClosureOrPayment(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	unsafe, ribs, rider := s.Product(2580, 5), s.Product(2500, 20), s.Rider()
	buyer, leaver := s.Customer(), s.CustomerWithCode("leaver")
	warned := buyer.Order(unsafe.Times(1)).Pay()
	disputed := buyer.Order(ribs.Times(2)).Pay().Pack().Deliver(rider)
	afterSale := disputed.OpenAfterSale(disputed.Units(0, 1))
	refunded := buyer.Order(ribs.Times(1)).Pay()
	// The backup knows this order as still open, which would keep its account from being closed.
	last := leaver.Order(ribs.Times(1)).Pay()
	avatar := leaver.Upload("AVATAR")
	leaver.Mutate("avatarSet(imageId: ?)", avatar).OK()
	avatarPath := storagePath(s, keyOf(t, s, avatar))
	oldTokens := []string{buyer.Token(), leaver.Token(), rider.Token(), s.Owner.Token()}
	backUp(t, s)

	s.ApproveAfterSale(afterSale).OK()
	refunded.Cancel()
	last.Cancel()
	buyer.Order(ribs.Times(3)).Pay()
	// No worker runs from here on: these are in storage by the time that they are answered.
	leaver.Mutate("accountClose").OK()
	recall(s, unsafe)
	s.WantMoney(20080, 7500)
	s.Must(os.Remove(avatarPath)) // as the worker would

	if r := restore(t, s); r.Replayed != 2 || r.Files.Done != 0 {
		t.Errorf("replayed %d changes and put back %d files, want 2 and 0", r.Replayed, r.Files.Done)
	}
	for _, token := range oldTokens {
		s.WithToken(token).Mutate("sessionEnd").Refused("UNAUTHENTICATED")
	}
	wantRecalled(s, unsafe)
	s.Owner.Query("customer(id: ?) { status phone avatar { id } addresses { id } }", leaver.ID).
		Has("status", "CLOSED", "phone", nil, "avatar", nil, "addresses.#", 0)
	s.Owner.Query("order(orderNo: ?) { address { detail } }", last.No).Has("address", nil)
	if again := s.CustomerWithCode("leaver"); again.ID == leaver.ID {
		t.Error("the closed account can be signed in to")
	}

	s.Owner.Mutate("orderPack(orderNo: ?)", refunded.No).Refused("WRONG_STATE")
	s.ApproveAfterSale(afterSale).OK()
	s.AdvanceAndWork(26 * time.Hour) // until WeChat has the day's bill
	s.Owner.Query("order(orderNo: ?) { status }", last.No).Has("status", "CANCELLED")
	timeline := s.Owner.Query("order(orderNo: ?) { timeline { kind } }", warned.No).OK().Raw
	if !strings.Contains(timeline, "RECALLED") {
		t.Errorf("the buyer of the recalled meat sees %s", timeline)
	}
	s.WantMoney(20080, 7500)
	lost := s.Owner.Query("unmatchedPayments { nodes { id amount } }").Has("nodes.#.amount", []int{7500})
	s.Owner.Mutate("unmatchedPaymentRefund(id: ?)", lost.Text("nodes.0.id")).OK()
	s.Work()
	s.WantMoney(20080, 15000)

	// A second restore of the same backup finds the journal as whole as the first did.
	restore(t, s)
	wantRecalled(s, unsafe)
}

func TestAClosedAccountsOrderThatTheBackupShowsAsOpenCanBeFinished(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	leaver := s.Customer()
	o := leaver.Order(s.Product(2580, 5).Times(1)).Pay()
	backUp(t, s)
	o.Pack().Deliver(s.Rider())
	leaver.Mutate("orderComplete(orderNo: ?)", o.No).OK()
	s.Work()
	leaver.Mutate("accountClose").OK()

	restore(t, s)
	s.AdvanceAndWork(time.Minute)
	o.WantStatus("DELIVERED") // WeChat knows of the shipment
	s.AdvanceAndWork(3 * day)
	s.Owner.Query("order(orderNo: ?) { status address { detail } }", o.No).Has("status", "COMPLETED", "address", nil)
	s.Owner.Query("parkedEvents { totalCount }").Has("totalCount", 0)
}

func TestARestoreGivesNobodyBackTheirAccess(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	dismissed := s.Staff("ORDERS")
	demoted := s.Staff("FINANCE")
	narrowed := s.Staff("FINANCE", "ORDERS")
	careful := s.Rider()
	account := func(c *shoptest.Client) (username, roleID string) {
		a := s.Owner.Query("staffAccounts { nodes { id username role { id } } }").OK().Get(`nodes.#(id=="` + c.ID + `")`)
		return a.Get("username").String(), a.Get("role.id").String()
	}
	banned, pardoned := s.CustomerWithCode("banned"), s.Customer()
	setStatus := func(field, id string, status enum) {
		s.Owner.Mutate(field+"(id: ?, status: ?, reason: ?)", id, status, "原因").OK()
	}
	setStatus("customerStatusSet", pardoned.ID, "SUSPENDED")
	backUp(t, s)

	setStatus("staffStatusSet", dismissed.ID, "SUSPENDED")
	setStatus("customerStatusSet", banned.ID, "SUSPENDED")
	setStatus("customerStatusSet", pardoned.ID, "ACTIVE")
	careful.Mutate("passwordChange(currentPassword: ?, newPassword: ?)",
		shoptest.Password, "one that has not leaked").OK()
	hired := s.Staff("CATALOG")
	hiredName, hiredRole := account(hired)
	demotedName, deletedRole := account(demoted)
	narrowedName, narrowedRole := account(narrowed)
	s.Owner.Mutate("staffUpdate(id: ?, roleId: ?)", demoted.ID, hiredRole).OK()
	s.Owner.Mutate("staffRoleDelete(id: ?)", deletedRole).OK()
	packersOnly := object{"name": "打包", "permissions": []enum{"ORDERS"}}
	s.Owner.Mutate("staffRoleUpdate(id: ?, input: ?)", narrowedRole, packersOnly).OK()
	roles := s.Owner.Query("staffRoles { id name permissions }").OK().Raw

	restore(t, s)
	dismissedName, _ := account(dismissed)
	carefulName, _ := account(careful)
	logIn(s, dismissedName, shoptest.Password).Refused("ACCOUNT_LOCKED")
	logIn(s, carefulName, shoptest.Password).Refused("BAD_CREDENTIALS")
	logIn(s, carefulName, "one that has not leaked").OK()
	wantPermission := map[string]string{demotedName: "CATALOG", hiredName: "CATALOG", narrowedName: "ORDERS"}
	for username, permission := range wantPermission {
		s.StaffLogin(username).Query("myAccount { role { permissions } }").Has("role.permissions", []string{permission})
	}
	if got := s.Owner.Query("staffRoles { id name permissions }").OK().Raw; got != roles {
		t.Errorf("the roles are %s, want %s", got, roles)
	}
	s.Visitor().Mutate("customerLogin(code: ?)", "banned").Refused("ACCOUNT_LOCKED")
	s.Owner.Query("customer(id: ?) { status }", pardoned.ID).Has("status", "ACTIVE")
}

func TestARestoreShowsNoWithdrawnOrHiddenReview(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	belly, buyer, rider := s.Product(2580, 5), s.Customer(), s.Rider()
	review := func(imageIDs ...string) string {
		o := buyer.Order(belly.Times(1)).Pay().Pack().Deliver(rider)
		input := object{
			"orderNo":  o.No,
			"lineId":   o.LineIDs[0],
			"rating":   1,
			"text":     "不好吃",
			"imageIds": append([]string{}, imageIDs...),
		}
		id := buyer.Mutate("reviewCreate(input: ?) { review { id } }", input).OK().Text("review.id")
		s.Owner.Mutate("reviewShow(id: ?)", id).OK()
		return id
	}
	photo := buyer.Upload("REVIEW")
	withdrawn, hidden, kept := review(photo), review(), review()
	photoPath := storagePath(s, keyOf(t, s, photo))
	backUp(t, s)
	buyer.Mutate("reviewWithdraw(id: ?)", withdrawn).OK()
	s.Owner.Mutate("reviewHide(id: ?, reason: ?)", hidden, "辱骂").OK()
	s.AdvanceAndWork(25 * time.Hour)

	restore(t, s)
	s.Anyone.Query("product(id: ?) { reviews { nodes { id } } }", belly.ID).Has("reviews.nodes.#.id", []string{kept})
	if _, err := os.Stat(photoPath); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("the withdrawn photo: %v, want it gone", err)
	}
}

func TestARecalledBatchThatTheBackupLacksCannotBeReceivedAgain(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	belly := s.Product(2580, 0)
	backUp(t, s)
	belly.BatchNo = s.Batch(belly, 5, s.Now().Add(3*day))
	recall(s, belly)

	restore(t, s)
	input := object{
		"productId": belly.ID,
		"batchNo":   strings.ToLower(belly.BatchNo),
		"quantity":  5,
		"expiresAt": s.Now().Add(3 * day),
	}
	s.Owner.Mutate("batchReceive(input: ?)", input).Refused("TAKEN", "input.batchNo")
}

func TestNothingStartsOnARestoredDatabaseBeforeItHasCaughtUp(t *testing.T) {
	t.Parallel()
	for how, disguise := range map[string]string{
		"by Larder":     "SELECT 1",
		"by pg_restore": "DELETE FROM backup_jobs WHERE name = 'restore'",
	} {
		t.Run(how, func(t *testing.T) {
			t.Parallel()
			s := newShop(t)
			unsafe, token := s.Product(2580, 5), s.Owner.Token()
			backUp(t, s)
			recall(s, unsafe)
			mend := breakJournal(s)
			s.Must(tryStart(t, s)) // a database that is not restored does without the journal

			loadDump(t, s)
			s.Exec(disguise)
			if err := tryStart(t, s); err == nil || !strings.Contains(err.Error(), "cannot open until later recalls") {
				t.Errorf("a start without the journal: %v", err)
			}
			mend()
			s.Must(tryStart(t, s))
			s.WithToken(token).Mutate("sessionEnd").Refused("UNAUTHENTICATED")
			wantRecalled(s, unsafe)

			// A later start is an ordinary one.
			s.Owner = s.StaffLogin("owner")
			s.Must(tryStart(t, s))
			s.Owner.Query("myAccount { id }").OK()
		})
	}
}

func TestADatabaseThatWasTakenBackUnseenIsFoundOut(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	belly, token := s.Product(2580, 5), s.Owner.Token()
	s.Work()
	backUp(t, s)
	s.Customer().Order(belly.Times(1))
	s.AdvanceAndWork(time.Minute)

	// As with a snapshot of the disk, nothing in the database says so.
	loadDump(t, s)
	s.Exec("DELETE FROM backup_jobs WHERE name = 'restore'; UPDATE journal_owner SET instance = database_instance()")
	s.Must(tryStart(t, s))
	s.WithToken(token).Mutate("sessionEnd").Refused("UNAUTHENTICATED")
}

func TestAProcessThatIsLeftRunningThroughARestoreCatchesUp(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	unsafe := s.Product(2580, 5)
	backUp(t, s)
	recall(s, unsafe)
	mend := breakJournal(s)
	loadDump(t, s)
	if err := s.App.Journal.Watch(t.Context()); err == nil {
		t.Error("it goes on without the journal")
	}
	mend()
	s.Must(s.App.Journal.Sync(t.Context()))
	wantRecalled(s, unsafe)
}

func TestARecallDuringAnOutageOfStorageReachesTheJournalAfterIt(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	unsafe := s.Product(2580, 5)
	backUp(t, s)
	mend := breakJournal(s)
	recall(s, unsafe)
	s.AdvanceAndWork(time.Hour)
	wantProblem(t, s, "FAILING", true)
	mend()
	s.AdvanceAndWork(time.Minute)
	wantProblem(t, s, "FAILING", false)

	restore(t, s)
	wantRecalled(s, unsafe)
}

func TestAnEntryThatIsNotGenuineIsNeverReplayed(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	clerk := s.Staff("ORDERS")
	s.Work() // which records the clerk in the journal
	backUp(t, s)
	s.Owner.Mutate("staffStatusSet(id: ?, status: SUSPENDED, reason: ?)", clerk.ID, "离职").OK()
	later, err := filepath.Glob(storagePath(s, "backups/journal/*/*.2"))
	if err != nil || len(later) != 1 {
		t.Fatalf("the entries of version 2: %v, %v", later, err)
	}
	// The entry from before the suspension, under a later number.
	stem := strings.TrimSuffix(later[0], "2")
	s.Must(os.Rename(stem+"1", stem+"3"))

	into := newTarget(t, s, nil)
	r, err := into.Restore(t.Context(), "")
	if err != nil || r.Unfinished == nil || !strings.Contains(r.Unfinished.Error(), "another entry than its name says") {
		t.Errorf("restore: %v, unfinished: %v", err, r.Unfinished)
	}
}

func TestAnotherShopInTheSameStorageKeepsItsOwnJournal(t *testing.T) {
	t.Parallel()
	trial := newShop(t)
	trial.Staff("ORDERS")
	url := pgtest.New(t)
	migrate(t, url)
	fresh := newShop(t, settings{"LARDER_DATABASE_URL": url, "LARDER_STORAGE_URL": trial.Env["LARDER_STORAGE_URL"]})
	fresh.Owner.Query("staffAccounts { totalCount }").Has("totalCount", 1)
}

func TestTheConsoleIsToldWhatIsWrongWithTheBackups(t *testing.T) {
	t.Parallel()
	s := newShop(t)
	const status = "backupStatus { lastBackupAt problems }"
	s.Owner.Query(status).Has("lastBackupAt", nil, "problems", []string{"SAME_MACHINE", "OLD", "WAL_NOT_ARCHIVED"})
	dump(t, s)
	s.Advance(26 * time.Hour)
	s.Owner.Query(status).Has("problems", []string{"SAME_MACHINE", "WAL_NOT_ARCHIVED"})
	s.Advance(time.Second)
	wantProblem(t, s, "OLD", true)

	// No call goes to the bucket: the status comes from the settings and the database.
	s.App.Settings.BackupStorage.Dir = ""
	s.App.Settings.BackupStorage.Endpoint.Host = "bucket.example"
	wantProblem(t, s, "SAME_MACHINE", false)
}

func wantProblem(t *testing.T, s *shoptest.Shop, problem string, want bool) {
	t.Helper()
	if got := s.Owner.Query("backupStatus { problems }").OK().Raw; strings.Contains(got, `"`+problem+`"`) != want {
		t.Errorf("the status is %s, want %s there: %t", got, problem, want)
	}
}
