package blob

import (
	"errors"
	"io/fs"
	"syscall"
	"testing"
	"testing/iotest"
)

// A test cannot make a disk fail, so the error comes out of the copy to it.
func TestAFolderWhoseDiskFailsIsUnavailable(t *testing.T) {
	t.Parallel()
	folder := &Folder{Dir: t.TempDir()}
	for errno, want := range map[syscall.Errno]bool{
		syscall.EIO: true, syscall.ESTALE: true, syscall.ENOTCONN: true, syscall.EROFS: true, syscall.ENOSPC: true,
		syscall.ENAMETOOLONG: false, syscall.EISDIR: false,
	} {
		err := folder.Write(t.Context(), "a/b", iotest.ErrReader(&fs.PathError{Op: "write", Path: "a/b", Err: errno}))
		if errors.Is(err, ErrUnavailable) != want || !errors.Is(err, errno) {
			t.Errorf("%v gave %v; want unavailable: %t", errno, err, want)
		}
	}
}

func TestAFolderThatIsMissingOrEmptyHasNotDeletedAnything(t *testing.T) {
	t.Parallel()
	mountPoint := t.TempDir()
	for _, dir := range []string{mountPoint, mountPoint + "/files"} {
		if err := (&Folder{Dir: dir}).Delete(t.Context(), "a/b"); !errors.Is(err, ErrUnavailable) {
			t.Errorf("deleting from %s gave %v, want it to be unavailable", dir, err)
		}
	}

	folder := &Folder{Dir: mountPoint}
	if err := folder.Put(t.Context(), "a/b", "text/plain", []byte("x")); err != nil {
		t.Fatal(err)
	}
	for range 2 {
		if err := folder.Delete(t.Context(), "a/b"); err != nil {
			t.Errorf("deleting the last file gave %v", err)
		}
	}
}
