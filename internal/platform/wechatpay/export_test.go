package wechatpay

// These spare the fuzzers a call to the simulator for each input.
var ParseBill, Clip = parseBill, clip
