package shop

var errStale = Refuse(StaleVersion,
	"内容已被他人修改，请刷新后重试",
	"Someone else has changed this. Reload it and try again.").At("version")

// CheckVersion refuses an edit that was made on another version than the locked row has now.
// An edit that names no version always passes.
func CheckVersion(read *int, now int) error {
	if read != nil && *read != now {
		return errStale
	}
	return nil
}
