package model

// An AttributeMap has a product's attributes as they are stored. They are sorted only for a query that asks for them.
type AttributeMap map[string]string
