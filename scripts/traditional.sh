#!/bin/sh
# Makes internal/platform/hanzi/traditional.txt from OpenCC's dictionaries. The Go port that carries them is
# not linked in: it depends on a trie under the GPL, and it converts whole phrases, while search needs
# one character at a time.
set -eu

module=github.com/longbridgeapp/opencc@v0.3.13
source=$(cd / && go mod download "$module" && go list -m -f '{{.Dir}}' "$module")
out=$PWD/internal/platform/hanzi
cd "$source/dictionary"

# Each line is a simplified character and then its other forms. A form that only Taiwan or Hong Kong
# uses counts too, unless it is also a simplified character, as 么 is.
LC_ALL=C awk '
	FILENAME == "STCharacters.txt" { simplified[$1] }
	FILENAME == "TSCharacters.txt" { plain[$1] = $2; simplified[$2] }
	FILENAME ~ /VariantsRev/ && !($1 in plain) && !($1 in simplified) { plain[$1] = ($2 in plain) ? plain[$2] : $2 }
	END {
		for (form in plain) {
			to = plain[form]
			while (to in plain && plain[to] != to) to = plain[to]
			if (to != form) print to, form
		}
	}' STCharacters.txt TSCharacters.txt TWVariantsRev.txt HKVariantsRev.txt |
	LC_ALL=C sort |
	LC_ALL=C awk '$1 != last { printf "%s%s", end, $1; last = $1; end = "\n" } { printf "%s", $2 } END { print "" }' >"$out/traditional.txt"

{
	printf 'traditional.txt is made from the character dictionaries of OpenCC (https://github.com/BYVoid/OpenCC),\n'
	printf 'by Carbo Kuo and contributors, and is under this licence.\n\n'
	cat "$source/LICENSE"
} >"$out/traditional.LICENSE"
