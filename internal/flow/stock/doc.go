// Package stock is the work of the stockroom that reaches beyond the inventory's own tables: goods-in and
// cutting, adjustments and stocktakes, writing off what has expired, and recalls.
package stock
