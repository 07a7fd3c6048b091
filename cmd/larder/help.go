package main

import "github.com/alecthomas/kong"

// longHelp holds the help texts that are too long for a struct tag. A tag names one as ${key}.
var longHelp = kong.Vars{
	"history_help":      "Give a new shop a month of trading. Without it, the first start is quicker.",
	"export_what_help":  "products, orders, movements or daily-close.",
	"from_help":         "The first day. Without it: all, or for daily-close 31 days.",
	"demo_help":         "Run a sample shop on this machine, with its own database and a simulated WeChat.",
	"staff_create_help": "Add an owner or a rider. The password comes from a prompt, or from standard input.",
	"rotate_help": "Seal anew under LARDER_SECRET all that is under LARDER_SPARE_SECRET. Safe " +
		"while the shop is open, and to repeat.",
	"backup_key_help": "Print the key with which the age tool decrypts backups. Guard it like the secret.",
	"recover_help":    "Make a data folder in which PostgreSQL replays the archive, up to a time or to its end.",
	"storage_file_help": "A file that holds the value of LARDER_BACKUP_URL or, if that is not set, of " +
		"LARDER_STORAGE_URL.",
	"key_file_help": "What \"larder secret backup-key\" prints. Without it, the key comes from LARDER_SECRET.",
	"recover_to_help": "The last moment to keep, such as 2026-03-10T14:05:00+08:00; the archive's end " +
		"if left out.",
	"recover_base_help": "The base backup to start from; the latest that is old enough if left out.",
	"recover_timeline_help": "The history to follow, after an earlier recovery has started another; the " +
		"latest if left out.",
}
