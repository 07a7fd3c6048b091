package main

// The queries are those of the mini-program's screens.
const card = ` fragment Card on Product { id name price memberPrice unit cutOptions available sales images { url } }`

var (
	page = newOperation(`query Category($categoryId: ID, $sort: ProductSort!) {
		categories { id name }
		products(categoryId: $categoryId, sort: $sort, first: 20) { nodes { ...Card } pageInfo { hasNextPage endCursor } }
	}`+card, `{"categoryId":%q,"sort":%q}`)

	// No two of these are the same, so no cached response can serve one.
	rarePage = newOperation(`query Category($categoryId: ID, $maxPrice: Fen) {
		categories { id name }
		products(categoryId: $categoryId, filter: {maxPrice: $maxPrice}, first: 20) {
			nodes { ...Card } pageInfo { hasNextPage endCursor }
		}
	}`+card, `{"categoryId":%q,"maxPrice":%d}`)

	detail = newOperation(`query Product($id: ID!) {
		product(id: $id) {
			...Card part description unitGrams attributes { name value } rating { average count counts }
			reviews(first: 3) { nodes { id rating text authorName reply createdAt images { url } } }
		}
		similarProducts(productId: $id) { ...Card }
	}`+card, `{"id":%q}`)

	search = newOperation(`query Search($query: String!) {
		search(query: $query, first: 20) { nodes { ...Card } pageInfo { hasNextPage endCursor } }
	}`+card, `{"query":%q}`)

	myOrders = newOperation(`query Orders {
		orders(first: 20) {
			nodes {
				orderNo status fulfilment total refunded payBy createdAt lines { name cut quantity product { images { url } } }
			}
			pageInfo { hasNextPage endCursor }
		}
	}`, `{}`)
)

const (
	placing = `mutation Place($input: OrderPlaceInput!) {
		answer: orderPlace(input: $input) { order { orderNo status total payBy } userErrors { code message field } }
	}`
	basket = `{"input":{"idempotencyKey":"%d","checkout":{"addressId":%q,"slotId":%q,"lines":`
)

var (
	place = newOperation(placing,
		basket+`[{"productId":%q,"quantity":1},{"productId":%q,"quantity":2},{"productId":%q,"quantity":1}]}}}`)
	placeFlash = newOperation(placing, basket+`[{"productId":%q,"flashSaleId":%q,"quantity":1}]}}}`)

	logIn = newOperation(`mutation LogIn($name: String!, $password: String!) {
		staffLogin(username: $name, password: $password) { session { accessToken } userErrors { code } }
	}`, `{"name":%q,"password":%q}`)
	startPayment = newOperation(`mutation Pay($no: String!) {
		answer: paymentStart(orderNo: $no) { request { timeStamp nonceStr package signType paySign } userErrors { code } }
	}`, `{"no":%q}`)
	watch = newOperation(`query Order($no: String!) {
		order(orderNo: $no) { status deliveryTask { id } }
	}`, `{"no":%q}`)
	pack = newOperation(`mutation Pack($no: String!) {
		orderPack(orderNo: $no) { userErrors { code } }
	}`, `{"no":%q}`)
	complete = newOperation(`mutation Complete($no: String!) {
		orderComplete(orderNo: $no) { userErrors { code } }
	}`, `{"no":%q}`)

	riding = []operation{
		newOperation(`mutation Claim($id: ID!) { deliveryTaskClaim(id: $id) { userErrors { code } } }`, `{"id":%q}`),
		newOperation(`mutation PickUp($id: ID!) { deliveryTaskPickUp(id: $id) { userErrors { code } } }`, `{"id":%q}`),
		newOperation(`mutation Deliver($id: ID!) { deliveryTaskDeliver(id: $id) { userErrors { code } } }`, `{"id":%q}`),
	}
)
