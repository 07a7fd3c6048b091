package embedding

import "path/filepath"

// TakeAllSeats makes the model as busy as it can be.
func (m *Model) TakeAllSeats() {
	for range cap(m.seats) {
		m.seats <- struct{}{}
	}
}

// PinFolder pins a revision to the files that a folder has now. It must be called before any parallel test starts.
func PinFolder(revision, dir string) (err error) {
	pinned[revision] = map[string]string{}
	for _, name := range []string{configFile, poolingFile, sentencePieceFile, weightsFile} {
		if pinned[revision][name], err = checksumOf(filepath.Join(dir, name)); err != nil {
			return err
		}
	}
	return nil
}
