package people_test

import (
	"fmt"
	"maps"
	"testing"
	"time"

	"larder/internal/dev/shoptest"
)

func logIn(shop *shoptest.Shop, username, password string) shoptest.Response {
	const login = "staffLogin(username: ?, password: ?) { session { accessToken refreshToken expiresAt } }"
	return shop.Anyone.Mutate(login, username, password)
}

func TestAWrongPasswordAndAnUnknownNameLookAlike(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	wrong := logIn(shop, "owner", "a guess").Refused("BAD_CREDENTIALS")
	if unknown := logIn(shop, "nobody", shoptest.Password); unknown.Body.Raw != wrong.Body.Raw {
		t.Errorf("an unknown name gave %s, a wrong password %s", unknown.Body, wrong.Body)
	}
	logIn(shop, " Owner ", shoptest.Password).Has("session.expiresAt", shop.Now().Add(15*time.Minute))
	rider := object{"username": "rider", "name": "Rider", "password": shoptest.Password}
	shop.Owner.Mutate("staffCreate(input: ?)", rider).OK()
	const hashed = `SELECT count(*) FROM user_credentials WHERE password_hash LIKE '$argon2id$v=19$m=19456,t=2,%'`
	if n := shop.Count(hashed); n != 1 {
		t.Errorf("%d passwords are stored as argon2id at 19 MiB and two passes, want 1", n)
	}
}

func guess(from *shoptest.Client, username string) shoptest.Response {
	return from.Mutate(`staffLogin(username: ?, password: "a guess")`, username)
}

func logInAsOwner(from *shoptest.Client) shoptest.Response {
	return from.Mutate(`staffLogin(username: "owner", password: ?)`, shoptest.Password)
}

func TestTheSpellingsOfAUsernameShareItsAccountAndItsGuesses(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	logIn(shop, "ＯＷＮＥＲ\u200b", shoptest.Password).OK()

	for _, spellings := range [][2]string{{"owner", "ｏｗｎ ｅｒ"}, {"nobody", "ｎｏ ｂｏｄｙ"}} {
		guesser := shop.Visitor()
		for range 5 {
			guess(guesser, spellings[0]).Refused("BAD_CREDENTIALS")
		}
		guess(guesser, spellings[1]).Refused("ACCOUNT_LOCKED")
	}
}

func TestAGuesserWaitsEverLongerAndTheOwnerDoesNot(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	guesser := shop.Visitor()
	for range 4 {
		guess(guesser, "owner").Refused("BAD_CREDENTIALS")
	}
	logInAsOwner(guesser).OK() // and the count starts again

	codes := shoptest.Concurrently(8, func(int) shoptest.Response { return guess(guesser, "Owner") })
	if want := map[string]int{"BAD_CREDENTIALS": 5, "ACCOUNT_LOCKED": 3}; !maps.Equal(codes, want) {
		t.Errorf("guesses at once = %v, want %v", codes, want)
	}
	for _, minutes := range []int{1, 2, 4, 8, 15, 15} {
		logInAsOwner(shop.Visitor()).OK()
		shop.Advance(time.Duration(minutes)*time.Minute - time.Second)
		logInAsOwner(guesser).Refused("ACCOUNT_LOCKED") // or the response would say when a guess is right
		shop.Advance(time.Second)
		guess(guesser, "owner").Refused("BAD_CREDENTIALS")
	}

	shop.AdvanceAndWork(25 * time.Hour)
	if n := shop.Count("SELECT count(*) FROM sign_in_attempts WHERE succeeded_at IS NULL"); n != 0 {
		t.Errorf("%d counts are kept after a day", n)
	}
	for range 5 {
		guess(guesser, "owner").Refused("BAD_CREDENTIALS")
	}
}

func TestGuessesAtAnUnknownNameAreAnsweredAlikeAndAllAreRecorded(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	guesser := shop.Visitor()
	for i := range 7 {
		var known, unknown shoptest.Response
		forKnown := shop.Statements(func() { known = guess(guesser, "owner") })
		forUnknown := shop.Statements(func() { unknown = guess(guesser, "my-real-password") })
		if known.Body.Raw != unknown.Body.Raw || forKnown != forUnknown {
			t.Errorf("guess %d: %s after %d statements, but for an unknown name %s after %d",
				i, known.Body, forKnown, unknown.Body, forUnknown)
		}
	}

	const failures = `auditLog(action: "staffLoginFailed", target: ?) {
		totalCount nodes { address operator { id } after }
	}`
	for _, target := range []string{"staff:" + shop.Owner.ID, "staff:unknown"} {
		shop.Owner.Query(failures, target).Has(
			"totalCount", 5,
			"nodes.0.address", guesser.Address,
			"nodes.0.operator", nil,
			"nodes.0.after.@fromstr.failures", 5)
	}
	if n := shop.Count(`SELECT count(*) FROM audit_logs l WHERE l::text ~ 'real-password|a guess'`); n != 0 {
		t.Errorf("%d audit rows hold what was typed", n)
	}
}

func TestManyGuessersShareOneLimitThatSparesTheOwner(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	guess(shop.Visitor(), "owner").Refused("BAD_CREDENTIALS")
	shop.Exec("UPDATE sign_in_attempts SET failures = 99 WHERE network = ''") // spares 98 hashes

	first, second, usual := shop.Visitor(), shop.Visitor(), shop.Anyone.From(shop.Owner.Address)
	for range 3 {
		for _, from := range []*shoptest.Client{first, second, usual} {
			guess(from, "owner").Refused("BAD_CREDENTIALS")
		}
	}
	guess(first, "owner").Refused("ACCOUNT_LOCKED")

	for range 2 {
		shop.Advance(10 * time.Second)
		guess(first, "owner").Refused("BAD_CREDENTIALS")
		guess(second, "owner").Refused("ACCOUNT_LOCKED")
		logInAsOwner(usual).OK()
		logInAsOwner(shop.Visitor()).OK() // at a new address, though the shared guess is taken
	}
}

func TestOneIPv6SiteIsOneGuesser(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	for i := range 5 {
		guess(shop.Anyone.From(fmt.Sprintf("2001:db8:1:%d00::1", i+1)), "owner").Refused("BAD_CREDENTIALS")
	}
	guess(shop.Anyone.From("2001:db8:1:ffff::1"), "owner").Refused("ACCOUNT_LOCKED")
	logInAsOwner(shop.Anyone.From("2001:db8:2::1")).OK()
}

func TestAnonymousCallersCannotFillTheAuditLog(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	shop.Exec(`INSERT INTO audit_logs (action, target, address, request_id, created_at)
		SELECT 'staffLoginFailed', 'staff:unknown', '', '', $1 FROM generate_series(1, 119)`, shop.Now())
	for _, want := range []int{120, 120, 121} {
		guess(shop.Visitor(), shop.Unique("name")).Refused("BAD_CREDENTIALS")
		shop.Owner.Query(`auditLog(target: "staff:unknown") { totalCount }`).Has("totalCount", want)
		shop.Advance(30 * time.Minute)
	}
}

func TestChangingAPasswordTakesTheOldOneAndAResetEndsTheWait(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	rider := shop.Rider()
	name := rider.Query("myAccount { username }").OK().Text("username")
	const change = "passwordChange(currentPassword: ?, newPassword: ?) { session { accessToken } }"

	rider.Mutate(change, shoptest.Password, "short").Refused("INVALID", "newPassword")
	for range 5 {
		rider.Mutate(change, "a guess", "the second password").Refused("BAD_CREDENTIALS")
	}
	shop.Anyone = shop.Anyone.From(rider.Address)
	logIn(shop, name, shoptest.Password).Refused("ACCOUNT_LOCKED")

	shop.Owner.Mutate(`staffPasswordReset(id: ?, password: "the second password")`, rider.ID).OK()
	rider = shop.WithToken(logIn(shop, name, "the second password").OK().Text("session.accessToken"))
	changed := rider.Mutate(change, "the second password", "第三个密码🔑也可以").OK()
	shop.WithToken(changed.Text("session.accessToken")).Query("myAccount { username }").Has("username", name)
	logIn(shop, name, "the second password").Refused("BAD_CREDENTIALS")
	logIn(shop, name, "第三个密码🔑也可以").OK()
}
