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
