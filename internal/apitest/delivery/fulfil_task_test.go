package delivery_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"larder/internal/dev/shoptest"
)

// A task is the delivery of one packed order.
type task struct {
	*shoptest.Order
	id string
}

func newTask(shop *shoptest.Shop) task {
	order := shop.Customer().Order(shop.Product(2580, 10).Times(1)).Pay().Pack()
	return task{order, order.TaskID()}
}

// do calls deliveryTask<step>, with more arguments if any are given.
func (k task) do(who *shoptest.Client, step string, arguments ...string) shoptest.Response {
	return who.Mutate("deliveryTask"+step+"(id: ? "+strings.Join(arguments, " ")+") { task { status riderId misses proof } }", k.id)
}

func (k task) carriedBy(rider *shoptest.Client) task {
	k.do(rider, "Claim").OK()
	k.do(rider, "PickUp").OK()
	return k
}

func to(rider *shoptest.Client) string { return shoptest.Fill("riderId: ?", rider.ID) }

func code(digits string) string { return shoptest.Fill("code: ?", digits) }

func codeOf(o *shoptest.Order) string {
	return o.Customer.Query("order(orderNo: ?) { handoverCode }", o.No).OK().Text("handoverCode")
}

// wrong returns a code that differs from the right one in its first digit.
func wrong(right string) string { return string(right[0]^1) + right[1:] }

func TestStaffAssignAndReassign(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	k, first, second, desk := newTask(shop), shop.Rider(), shop.Rider(), shop.Staff("DELIVERY")

	k.do(desk, "Assign", to(first)).Has("task.status", "CLAIMED", "task.riderId", first.ID)
	k.do(second, "Claim").Refused("TAKEN")
	k.do(first, "PickUp").OK()
	k.do(desk, "Assign", to(first)).Has("task.status", "PICKED_UP")
	desk.Query("riders { totalCount nodes { id tasks } }").Has("totalCount", 2, "nodes.#.id", []string{second.ID, first.ID}, "nodes.#.tasks", []int{0, 1})

	k.do(desk, "Assign", to(second)).Has("task.status", "CLAIMED", "task.riderId", second.ID)
	desk.Query("deliveryTasks(riderId: ?) { totalCount }", second.ID).Has("totalCount", 1)
	desk.Query("deliveryTasks(riderId: ?) { totalCount }", first.ID).Has("totalCount", 0)
	first.Query("deliveryTasks(riderId: ?) { totalCount nodes { id } }", second.ID).Has("totalCount", 0, "nodes.#", 0)
	for _, step := range []string{"PickUp", "Deliver", "GiveBack", "NobodyHome", "TryAgain"} {
		k.do(first, step).Refused("NOT_FOUND", "id")
	}
	k.do(second, "Deliver").Refused("WRONG_STATE")
	k.do(second, "PickUp").OK()
	k.do(second, "Deliver").Has("task.proof", nil)

	k.do(desk, "Assign", to(first)).Refused("WRONG_STATE")
	k.Get("timeline { kind }").Has("timeline.#.kind", []string{"PLACED", "PAID", "PACKED", "CLAIMED", "DELIVERING", "CLAIMED", "DELIVERING", "DELIVERED"})
}

func TestOnlyAnActiveRiderIsAssigned(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	k, gone := newTask(shop), shop.Rider()
	shop.Exec("UPDATE user_credentials SET status = 'suspended' WHERE id = $1", gone.ID)

	for _, who := range []*shoptest.Client{gone, shop.Owner, k.Customer.Client, shop.Anyone} {
		k.do(shop.Owner, "Assign", to(who)).Refused("NOT_FOUND", "riderId")
	}
	shop.Owner.Query("riders { totalCount nodes { id } }").Has("totalCount", 0, "nodes.#", 0)
}

func TestARiderGivesATaskBackUntilTheyHaveTheParcel(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	k, first, second := newTask(shop), shop.Rider(), shop.Rider()
	k.do(first, "Claim").OK()

	for range 2 {
		k.do(first, "GiveBack", `reason: "爆胎"`).Has("task.status", "PENDING", "task.riderId", nil)
	}
	k.carriedBy(second).do(second, "GiveBack").Refused("WRONG_STATE")
	k.do(shop.Owner, "GiveBack").Has("task.status", "PENDING")

	k.Get("timeline { kind note }").Has("timeline.#.kind", []string{"PLACED", "PAID", "PACKED", "CLAIMED", "UNCLAIMED", "CLAIMED", "DELIVERING", "UNCLAIMED"},
		"timeline.4.note", nil)
	if n := shop.Count("SELECT count(*) FROM audit_logs WHERE action = 'deliveryTaskGiveBack' AND reason = '爆胎'"); n != 1 {
		t.Errorf("%d audit rows give the reason, want 1", n)
	}
}

func TestTheNumberShowsOnlyWhileTheRiderHasTheParcel(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	k, rider := newTask(shop), shop.Rider()
	reveal := func(who *shoptest.Client) shoptest.Response {
		return who.Mutate("deliveryTaskRevealPhone(id: ?) { contact phone }", k.id)
	}

	reveal(rider).Refused("WRONG_STATE")
	k.do(rider, "Claim").OK()
	reveal(rider).Refused("WRONG_STATE")
	k.do(rider, "PickUp").OK()
	reveal(rider).Has("contact", "示例顾客", "phone", shoptest.Phone)
	reveal(shop.Rider()).Refused("NOT_FOUND")
	k.do(rider, "NobodyHome").OK()
	reveal(rider).Has("phone", shoptest.Phone)
	k.do(rider, "TryAgain").OK()
	reveal(rider).Has("phone", shoptest.Phone)
	k.do(rider, "Deliver").OK()
	reveal(rider).Refused("WRONG_STATE")

	looks := shop.Count("SELECT count(*) FROM audit_logs WHERE action = 'deliveryTaskRevealPhone' AND operator_id = $1", rider.ID)
	leaks := shop.Count("SELECT count(*) FROM audit_logs a WHERE strpos(a::text, $1) > 0", shoptest.Phone)
	if looks != 3 || leaks != 0 {
		t.Errorf("the audit log has %d looks and the number %d times, want 3 and 0", looks, leaks)
	}
}

func TestNobodyHome(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	k, rider := newTask(shop), shop.Rider()
	k.do(rider, "Claim").OK()
	k.do(rider, "NobodyHome").Refused("WRONG_STATE")
	k.do(shop.Owner, "TryAgain").Refused("WRONG_STATE")
	k.do(rider, "PickUp").OK()

	for range 2 {
		k.do(rider, "NobodyHome", `note: "敲门无人应"`).Has("task.status", "NOBODY_HOME", "task.misses", 1)
	}
	k.Customer.Query("order(orderNo: ?) { status timeline { kind note } }", k.No).
		Has("status", "DELIVERING", "timeline.5", object{"kind": "NOBODY_HOME", "note": "敲门无人应"})
	k.do(rider, "Deliver").Refused("WRONG_STATE")
	k.do(shop.Owner, "TryAgain").Has("task.status", "PICKED_UP", "task.riderId", rider.ID)
	k.do(rider, "NobodyHome").Has("task.misses", 2)

	shop.Owner.Mutate("orderCancel(orderNo: ?)", k.No).OK()
	shop.Work()
	k.Get("refunded deliveryTask { status }").Has("refunded", 2580, "deliveryTask.status", "CANCELLED")
	k.do(rider, "TryAgain").Refused("WRONG_STATE")
}

func TestProofByCode(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t, shoptest.Settings{"LARDER_DELIVERY_PROOF": "true"})
	k, rider := newTask(shop), shop.Rider()
	right := codeOf(k.Order)
	k.do(rider, "Deliver", code(right)).Refused("WRONG_STATE")
	k.carriedBy(rider)

	k.do(rider, "Deliver").Refused("INVALID", "code")
	k.do(rider, "Deliver", code("")).Refused("INVALID", "code")
	k.do(shop.Rider(), "Deliver", code(right)).Refused("NOT_FOUND", "id")
	for range 10 {
		k.do(rider, "Deliver", code(wrong(right))).Refused("BAD_CREDENTIALS", "code")
	}
	k.do(rider, "Deliver", code(right)).Refused("LIMIT_REACHED", "code")
	k.WantStatus("DELIVERING")

	shop.Advance(15 * time.Minute)
	k.do(rider, "Deliver", code(right)).Has("task.status", "DELIVERED", "task.proof", "CODE")
	k.do(rider, "Deliver", code(right)).Has("task.proof", "CODE")
	k.do(rider, "Deliver").Has("task.proof", "CODE")
}

func TestProofByPhoto(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t, shoptest.Settings{"LARDER_DELIVERY_PROOF": "true"})
	rider := shop.Rider()
	k, next, door := newTask(shop).carriedBy(rider), newTask(shop).carriedBy(rider), rider.Upload("DELIVERY")
	photos := func(ids ...string) string { return shoptest.Fill("imageIds: ?", ids) }

	k.do(rider, "Deliver", photos(door, shop.Rider().Upload("DELIVERY"))).Refused("NOT_FOUND", "imageIds.1")
	k.do(rider, "Deliver", photos(door), code(wrong(codeOf(k.Order)))).Refused("BAD_CREDENTIALS", "code")
	k.WantStatus("DELIVERING")
	k.do(rider, "Deliver", photos(door)).Has("task.proof", "PHOTO")
	k.do(rider, "Deliver", photos(rider.Upload("DELIVERY"))).OK() // a repeat cannot swap the proof
	next.do(rider, "Deliver", photos(door)).Refused("TAKEN", "imageIds.0")

	shop.AdvanceAndWork(48 * time.Hour)
	seen := k.Customer.Query("order(orderNo: ?) { deliveryTask { images { id url } } }", k.No).Has("deliveryTask.images.#.id", []string{door})
	if got := shop.Download(seen.Text("deliveryTask.images.0.url")); got.Status != http.StatusOK {
		t.Errorf("the customer's link gives %d", got.Status)
	}
	rider.Query("deliveryTasks(status: DELIVERED) { nodes { images { id } } }").Has("nodes.0.images.#", 0)
}

// Whichever comes first, the order and its task end up telling the same story.
func TestDeliveryRacesWithReassignmentAndCancelling(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	rider, other := shop.Rider(), shop.Rider()
	for range 5 {
		k := newTask(shop).carriedBy(rider)
		shoptest.Concurrently(3, func(i int) shoptest.Response {
			switch i {
			case 0:
				return k.do(rider, "Deliver")
			case 1:
				return k.do(shop.Owner, "Assign", to(other))
			}
			return shop.Owner.Mutate("orderCancel(orderNo: ?)", k.No)
		})
		got := k.Get("status deliveryTask { status }").OK()
		if status := got.Text("status"); status != got.Text("deliveryTask.status") || !slices.Contains([]string{"DELIVERED", "CANCELLED"}, status) {
			t.Errorf("after the race: %s", got)
		}
	}
}
