package catalog_test

import (
	"errors"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"time"

	"larder/internal/dev/shoptest"
	"larder/internal/platform/blob"
)

func TestACustomersFilesHaveALimitThatOnlyReceivedOrdersRaise(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	customer, belly := s.Customer(), s.Product(2580, 5)
	start := func(int) shoptest.Response { return customer.Mutate("uploadStart(purpose: REVIEW)") }

	// Its form can still be posted, so this small file counts as 10 MB for now.
	customer.Upload("REVIEW")
	if codes := shoptest.Concurrently(30, start); codes[""] != 19 || codes["LIMIT_REACHED"] != 11 {
		t.Errorf("30 forms of 10 MB at once: %v", codes)
	}
	s.AdvanceAndWork(time.Hour)
	customer.Upload("REVIEW")

	s.Exec("UPDATE assets SET bytes = 100 << 20")
	s.AdvanceAndWork(time.Hour)
	customer.Order(belly.Times(1)).Pay().Cancel()
	start(0).Refused("LIMIT_REACHED")
	customer.Order(belly.Times(1)).Pay().Pack().Deliver(s.Rider())
	start(0).OK()
}

func TestAFileThatIsPostedAfterItsConfirmationIsRemoved(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	form := s.Customer().Form("REVIEW")
	form.Post(s.Picture())
	form.Confirm().OK()
	s.Work()
	wantStatus(t, "posted again", form.Post(s.Picture()), http.StatusNoContent)
	s.AdvanceAndWork(20 * time.Minute)
	wantStored(t, s, 1)
}

func TestAFormTakesOnePostAtATime(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	form := s.Customer().Form("REVIEW")
	file, sender := io.Pipe()
	received := make(chan error)
	go func() { received <- s.App.Files.(*blob.Folder).Receive(form.Fields, file) }()
	_, err := sender.Write([]byte("the start of a slow upload"))
	s.Must(err)

	for range 3 {
		wantStatus(t, "meanwhile", form.Post(s.Picture()), http.StatusConflict)
	}
	wantStored(t, s, 1)
	sender.CloseWithError(errors.New("the phone has gone"))
	if <-received == nil {
		t.Error("stored an upload that broke off")
	}
	wantStored(t, s, 0)
	wantStatus(t, "afterwards", form.Post(s.Picture()), http.StatusNoContent)
}

func TestWhatACrashLeavesIsRemoved(t *testing.T) {
	t.Parallel()
	s := shoptest.New(t)
	for key, c := range map[string]struct {
		age  time.Duration
		kept bool
	}{
		"incoming/.part-A":  {2 * time.Hour, false},
		"reviews/.part-B":   {2 * time.Hour, false},
		"backups/x/.part-C": {2 * time.Hour, false},
		"incoming/late":     {2 * time.Hour, false},
		"incoming/.part-D":  {time.Minute, true},
		"backups/x/dump":    {2 * time.Hour, true},
	} {
		s.Must(s.App.Files.Put(t.Context(), key, "", []byte("x")))
		path := filepath.Join(s.App.Settings.Storage.Dir, key)
		s.Must(os.Chtimes(path, time.Time{}, time.Now().Add(-c.age)))
		s.AdvanceAndWork(time.Hour)
		if _, err := os.Stat(path); (err == nil) != c.kept {
			t.Errorf("%s: %v, want kept %t", key, err, c.kept)
		}
	}
}
