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
func (parcel task) do(who *shoptest.Client, step string, arguments ...string) shoptest.Response {
	call := "deliveryTask" + step + "(id: ? " + strings.Join(arguments, " ") + ")"
	return who.Mutate(call+" { task { status riderId misses proof } }", parcel.id)
}

func (parcel task) carriedBy(rider *shoptest.Client) task {
	parcel.do(rider, "Claim").OK()
	parcel.do(rider, "PickUp").OK()
	return parcel
}

func toRider(rider *shoptest.Client) string { return shoptest.Fill("riderId: ?", rider.ID) }

func withCode(digits string) string { return shoptest.Fill("code: ?", digits) }

func codeOf(o *shoptest.Order) string {
	return o.Customer.Query("order(orderNo: ?) { handoverCode }", o.No).OK().Text("handoverCode")
}

// wrong returns a code that differs from the right one in its first digit.
func wrong(right string) string { return string(right[0]^1) + right[1:] }

func TestStaffAssignAndReassign(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	parcel := newTask(shop)
	first, second := shop.Rider(), shop.Rider()
	dispatcher := shop.Staff("DELIVERY")

	parcel.do(dispatcher, "Assign", toRider(first)).Has("task.status", "CLAIMED", "task.riderId", first.ID)
	parcel.do(second, "Claim").Refused("TAKEN")
	parcel.do(first, "PickUp").OK()
	parcel.do(dispatcher, "Assign", toRider(first)).Has("task.status", "PICKED_UP")
	dispatcher.Query("riders { totalCount nodes { id tasks } }").
		Has("totalCount", 2, "nodes.#.id", []string{second.ID, first.ID}, "nodes.#.tasks", []int{0, 1})

	parcel.do(dispatcher, "Assign", toRider(second)).Has("task.status", "CLAIMED", "task.riderId", second.ID)
	dispatcher.Query("deliveryTasks(riderId: ?) { totalCount }", second.ID).Has("totalCount", 1)
	dispatcher.Query("deliveryTasks(riderId: ?) { totalCount }", first.ID).Has("totalCount", 0)
	first.Query("deliveryTasks(riderId: ?) { totalCount nodes { id } }", second.ID).Has("totalCount", 0, "nodes.#", 0)
	for _, step := range []string{"PickUp", "Deliver", "GiveBack", "NobodyHome", "TryAgain"} {
		parcel.do(first, step).Refused("NOT_FOUND", "id")
	}
	parcel.do(second, "Deliver").Refused("WRONG_STATE")
	parcel.do(second, "PickUp").OK()
	parcel.do(second, "Deliver").Has("task.proof", nil)

	parcel.do(dispatcher, "Assign", toRider(first)).Refused("WRONG_STATE")
	parcel.Get("timeline { kind }").Has("timeline.#.kind", []string{
		"PLACED", "PAID", "PACKED", "CLAIMED", "DELIVERING", "CLAIMED", "DELIVERING", "DELIVERED",
	})
}

func TestOnlyAnActiveRiderIsAssigned(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	parcel := newTask(shop)
	gone := shop.Rider()
	shop.Exec("UPDATE user_credentials SET status = 'suspended' WHERE id = $1", gone.ID)

	for _, who := range []*shoptest.Client{gone, shop.Owner, parcel.Customer.Client, shop.Anyone} {
		parcel.do(shop.Owner, "Assign", toRider(who)).Refused("NOT_FOUND", "riderId")
	}
	shop.Owner.Query("riders { totalCount nodes { id } }").Has("totalCount", 0, "nodes.#", 0)
}

func TestARiderGivesATaskBackUntilTheyHaveTheParcel(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	parcel := newTask(shop)
	first, second := shop.Rider(), shop.Rider()
	parcel.do(first, "Claim").OK()

	for range 2 {
		parcel.do(first, "GiveBack", `reason: "爆胎"`).Has("task.status", "PENDING", "task.riderId", nil)
	}
	parcel.carriedBy(second).do(second, "GiveBack").Refused("WRONG_STATE")
	parcel.do(shop.Owner, "GiveBack").Has("task.status", "PENDING")

	kinds := []string{"PLACED", "PAID", "PACKED", "CLAIMED", "UNCLAIMED", "CLAIMED", "DELIVERING", "UNCLAIMED"}
	parcel.Get("timeline { kind note }").Has("timeline.#.kind", kinds, "timeline.4.note", nil)
	const audited = "SELECT count(*) FROM audit_logs WHERE action = 'deliveryTaskGiveBack' AND reason = '爆胎'"
	if n := shop.Count(audited); n != 1 {
		t.Errorf("%d audit rows give the reason, want 1", n)
	}
}

func TestTheNumberShowsOnlyWhileTheRiderHasTheParcel(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	parcel := newTask(shop)
	rider := shop.Rider()
	reveal := func(who *shoptest.Client) shoptest.Response {
		return who.Mutate("deliveryTaskRevealPhone(id: ?) { contact phone }", parcel.id)
	}

	reveal(rider).Refused("WRONG_STATE")
	parcel.do(rider, "Claim").OK()
	reveal(rider).Refused("WRONG_STATE")
	parcel.do(rider, "PickUp").OK()
	reveal(rider).Has("contact", "示例顾客", "phone", shoptest.Phone)
	reveal(shop.Rider()).Refused("NOT_FOUND")
	parcel.do(rider, "NobodyHome").OK()
	reveal(rider).Has("phone", shoptest.Phone)
	parcel.do(rider, "TryAgain").OK()
	reveal(rider).Has("phone", shoptest.Phone)
	parcel.do(rider, "Deliver").OK()
	reveal(rider).Refused("WRONG_STATE")

	looks := shop.Count(
		"SELECT count(*) FROM audit_logs WHERE action = 'deliveryTaskRevealPhone' AND operator_id = $1", rider.ID,
	)
	leaks := shop.Count("SELECT count(*) FROM audit_logs a WHERE strpos(a::text, $1) > 0", shoptest.Phone)
	if looks != 3 || leaks != 0 {
		t.Errorf("the audit log has %d looks and the number %d times, want 3 and 0", looks, leaks)
	}
}

func TestNobodyHome(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	parcel := newTask(shop)
	rider := shop.Rider()
	parcel.do(rider, "Claim").OK()
	parcel.do(rider, "NobodyHome").Refused("WRONG_STATE")
	parcel.do(shop.Owner, "TryAgain").Refused("WRONG_STATE")
	parcel.do(rider, "PickUp").OK()

	for range 2 {
		parcel.do(rider, "NobodyHome", `note: "敲门无人应"`).Has("task.status", "NOBODY_HOME", "task.misses", 1)
	}
	parcel.Customer.Query("order(orderNo: ?) { status timeline { kind note } }", parcel.No).
		Has("status", "DELIVERING", "timeline.5", object{"kind": "NOBODY_HOME", "note": "敲门无人应"})
	parcel.do(rider, "Deliver").Refused("WRONG_STATE")
	parcel.do(shop.Owner, "TryAgain").Has("task.status", "PICKED_UP", "task.riderId", rider.ID)
	parcel.do(rider, "NobodyHome").Has("task.misses", 2)

	shop.Owner.Mutate("orderCancel(orderNo: ?)", parcel.No).OK()
	shop.Work()
	parcel.Get("refunded deliveryTask { status }").Has("refunded", 2580, "deliveryTask.status", "CANCELLED")
	parcel.do(rider, "TryAgain").Refused("WRONG_STATE")
}

func TestProofByCode(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t, shoptest.Settings{"LARDER_DELIVERY_PROOF": "true"})
	parcel := newTask(shop)
	rider := shop.Rider()
	right := codeOf(parcel.Order)
	parcel.do(rider, "Deliver", withCode(right)).Refused("WRONG_STATE")
	parcel.carriedBy(rider)

	parcel.do(rider, "Deliver").Refused("INVALID", "code")
	parcel.do(rider, "Deliver", withCode("")).Refused("INVALID", "code")
	parcel.do(shop.Rider(), "Deliver", withCode(right)).Refused("NOT_FOUND", "id")
	for range 10 {
		parcel.do(rider, "Deliver", withCode(wrong(right))).Refused("BAD_CREDENTIALS", "code")
	}
	parcel.do(rider, "Deliver", withCode(right)).Refused("LIMIT_REACHED", "code")
	parcel.WantStatus("DELIVERING")

	shop.Advance(15 * time.Minute)
	parcel.do(rider, "Deliver", withCode(right)).Has("task.status", "DELIVERED", "task.proof", "CODE")
	parcel.do(rider, "Deliver", withCode(right)).Has("task.proof", "CODE")
	parcel.do(rider, "Deliver").Has("task.proof", "CODE")
}

func TestProofByPhoto(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t, shoptest.Settings{"LARDER_DELIVERY_PROOF": "true"})
	rider := shop.Rider()
	parcel, next := newTask(shop).carriedBy(rider), newTask(shop).carriedBy(rider)
	photo := rider.Upload("DELIVERY")
	photos := func(ids ...string) string { return shoptest.Fill("imageIds: ?", ids) }

	parcel.do(rider, "Deliver", photos(photo, shop.Rider().Upload("DELIVERY"))).Refused("NOT_FOUND", "imageIds.1")
	parcel.do(rider, "Deliver", photos(photo), withCode(wrong(codeOf(parcel.Order)))).Refused("BAD_CREDENTIALS", "code")
	parcel.WantStatus("DELIVERING")
	parcel.do(rider, "Deliver", photos(photo)).Has("task.proof", "PHOTO")
	parcel.do(rider, "Deliver", photos(rider.Upload("DELIVERY"))).OK() // a repeat cannot swap the proof
	next.do(rider, "Deliver", photos(photo)).Refused("TAKEN", "imageIds.0")

	shop.AdvanceAndWork(48 * time.Hour)
	seen := parcel.Customer.Query("order(orderNo: ?) { deliveryTask { images { id url } } }", parcel.No).
		Has("deliveryTask.images.#.id", []string{photo})
	if got := shop.Download(seen.Text("deliveryTask.images.0.url")); got.Status != http.StatusOK {
		t.Errorf("the customer's link gives %d", got.Status)
	}
	rider.Query("deliveryTasks(status: DELIVERED) { nodes { images { id } } }").Has("nodes.0.images.#", 0)
}

// Whichever comes first, the order and its task end up with the same status.
func TestDeliveryRacesWithReassignmentAndCancelling(t *testing.T) {
	t.Parallel()
	shop := shoptest.New(t)
	rider, other := shop.Rider(), shop.Rider()
	for range 5 {
		parcel := newTask(shop).carriedBy(rider)
		shoptest.Concurrently(3, func(i int) shoptest.Response {
			switch i {
			case 0:
				return parcel.do(rider, "Deliver")
			case 1:
				return parcel.do(shop.Owner, "Assign", toRider(other))
			}
			return shop.Owner.Mutate("orderCancel(orderNo: ?)", parcel.No)
		})
		got := parcel.Get("status deliveryTask { status }").OK()
		status := got.Text("status")
		if status != got.Text("deliveryTask.status") || !slices.Contains([]string{"DELIVERED", "CANCELLED"}, status) {
			t.Errorf("after the race: %s", got)
		}
	}
}
