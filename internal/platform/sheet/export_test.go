package sheet

// NewCell spares the fuzzer a file for each cell. Only a workbook's cell has a stored value.
func NewCell(shown, stored string, decimalComma bool) Cell {
	c := Cell{shown: Tidy(shown), stored: Tidy(stored), decimalComma: decimalComma && stored == ""}
	if plain.MatchString(c.stored) {
		c.kind = storedNumber
	}
	return c
}
