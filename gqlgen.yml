schema: [schema/*.graphqls]
exec:
  package: exec
  layout: follow-schema
  dir: graph/internal/exec
model:
  package: model
  filename: graph/model/generated.go
resolver:
  package: graph
  layout: follow-schema
  dir: graph
  omit_template_comment: true

autobind: [larder/graph/model]
omit_complexity: true # graph/limits.go does the counting
omit_root_models: true
omit_resolver_fields: true
omit_enum_json_marshalers: true
omit_gqlgen_file_notice: true
local_prefix: larder
skip_mod_tidy: true
skip_validation: true

directives:
  chainWide: {skip_runtime: true} # @auth reads it

# A field with a resolver is loaded only when asked for. An extra field holds
# what that resolver needs, and is not part of the API.
models:
  ID:
    model: [larder/graph/model.ID, github.com/99designs/gqlgen/graphql.String]
  Fen:
    model: github.com/99designs/gqlgen/graphql.Int64
  DateTime:
    model: larder/graph/model.DateTime
  Date:
    model: larder/graph/model.Date
  CategoryUpdateInput:
    fields:
      iconId: {omittable: true}
  Category:
    fields:
      icon: {resolver: true}
  ProductUpdateInput:
    fields:
      subtitle: {omittable: true}
      categoryId: {omittable: true}
      part: {omittable: true}
      description: {omittable: true}
      unitGrams: {omittable: true}
      purchaseLimit: {omittable: true}
      itemNo: {omittable: true}
  ShopInput:
    fields:
      legalName: {omittable: true}
      logoId: {omittable: true}
      notice: {omittable: true}
      userAgreement: {omittable: true}
      privacyPolicy: {omittable: true}
  StoreUpdateInput:
    fields:
      address: {omittable: true}
      location: {omittable: true}
      phone: {omittable: true}
  Shop:
    fields:
      logo: {resolver: true}
      isChain: {resolver: true}
      store: {resolver: true}
    extraFields:
      ID: {type: "github.com/google/uuid.UUID"}
  Store:
    fields:
      hours: {resolver: true}
      hoursText: {resolver: true}
      openNow: {resolver: true}
      delivers: {resolver: true}
      licences: {resolver: true}
  Licence:
    fields:
      image: {resolver: true}
  Target:
    fields:
      name: {resolver: true}
  HomeSection:
    fields:
      category: {resolver: true}
      products: {resolver: true}
      picked: {resolver: true}
    extraFields:
      CategoryID: {type: "*github.com/google/uuid.UUID"}
      PickedIDs: {type: "[]github.com/google/uuid.UUID"}
  Cart:
    fields:
      summary: {resolver: true}
    extraFields:
      SavingFen: {type: int64}
      StoreProblem: {type: "*larder/graph/model.UserError"}
  Contact:
    fields:
      phone: {resolver: true}
    extraFields:
      CustomerID: {type: "github.com/google/uuid.UUID"}
      PhoneSealed: {type: "[]byte"}
  Invoice:
    fields:
      store: {resolver: true}
      orderNo: {resolver: true}
      amount: {resolver: true}
      file: {resolver: true}
    extraFields:
      OrderID: {type: "github.com/google/uuid.UUID"}
  DeliveryCheck:
    fields:
      earliestSlot: {resolver: true}
      proposedStore: {resolver: true}
      otherStore: {resolver: true}
    extraFields:
      Place: {type: "*larder/graph/model.Place"}
  StoreOption:
    fields:
      store: {resolver: true}
    extraFields:
      StoreID: {type: "github.com/google/uuid.UUID"}
  Offer:
    fields:
      flashSale: {resolver: true}
    extraFields:
      FlashSaleID: {type: "*github.com/google/uuid.UUID"}
  Customer:
    fields:
      phone: {resolver: true}
      hasWeChat: {resolver: true}
      status: {resolver: true}
      avatar: {resolver: true}
      addresses: {resolver: true}
      coupons: {resolver: true}
      level: {resolver: true}
      nextLevel: {resolver: true}
      pausedUntil: {resolver: true}
      orderCounts: {resolver: true}
      balance: {resolver: true}
      memberCode: {resolver: true}
    extraFields:
      PhoneSealed: {type: "[]byte"}
  Address:
    fields:
      phone: {resolver: true}
    extraFields:
      CustomerID: {type: "github.com/google/uuid.UUID"}
      PhoneSealed: {type: "[]byte"}
  StaffAccount:
    fields:
      role: {resolver: true}
      status: {resolver: true}
      lastLoginAt: {resolver: true}
      stores: {resolver: true}
    extraFields:
      StoreIDs: {type: "[]github.com/google/uuid.UUID"}
      RoleID: {type: "*github.com/google/uuid.UUID"}
  ProductOverrideInput:
    fields:
      price: {omittable: true}
      keptBack: {omittable: true}
  ProductOverride:
    fields:
      storeName: {resolver: true}
  Product:
    fields:
      price: {resolver: true}
      listPrice: {resolver: true}
      inRange: {resolver: true}
      override: {resolver: true}
      overrides: {resolver: true}
      laterDay: {resolver: true}
      quota: {resolver: true}
      category: {resolver: true}
      images: {resolver: true}
      rating: {resolver: true}
      reviews: {resolver: true}
      available: {resolver: true}
      memberPrice: {resolver: true}
      memberPrices: {resolver: true}
      offer: {resolver: true}
      detailImages: {resolver: true}
      tracesOnSale: {resolver: true}
      favourite: {resolver: true}
      batches: {resolver: true}
      attributes: {resolver: true}
    extraFields:
      AttributeMap: {type: "larder/graph/model.AttributeMap"}
      CategoryID: {type: "*github.com/google/uuid.UUID"}
      StoreID: {type: "github.com/google/uuid.UUID"}
  TraceRecord:
    fields:
      sources: {resolver: true}
      frozenAt: {resolver: true}
      product: {resolver: true}
      certificates: {resolver: true}
    extraFields:
      StoreID: {type: "github.com/google/uuid.UUID"}
      BatchID: {type: "github.com/google/uuid.UUID"}
      SourceID: {type: "github.com/google/uuid.UUID"}
      ProductID: {type: "github.com/google/uuid.UUID"}
  Batch:
    fields:
      store: {resolver: true}
      homeStore: {resolver: true}
      stockByStore: {resolver: true}
      transfersOnTheWay: {resolver: true}
      initialQuantity: {resolver: true}
      noteQuantity: {resolver: true}
      totalCost: {resolver: true}
      averageCost: {resolver: true}
      costOnShelf: {resolver: true}
      outflows: {resolver: true}
      parents: {resolver: true}
      sources: {resolver: true}
      madeBy: {resolver: true}
      frozenAt: {resolver: true}
      markdownPercent: {resolver: true}
      product: {resolver: true}
      trace: {resolver: true}
      movements: {resolver: true}
      orders: {resolver: true}
      supplierDetails: {resolver: true}
      cutFrom: {resolver: true}
      cuts: {resolver: true}
      onShelf: {resolver: true}
    extraFields:
      SupplierID: {type: "*github.com/google/uuid.UUID"}
      ID: {type: "github.com/google/uuid.UUID"}
      ProductID: {type: "github.com/google/uuid.UUID"}
      StoreID: {type: "github.com/google/uuid.UUID"}
  StoreStock:
    fields:
      store: {resolver: true}
    extraFields:
      StoreID: {type: "github.com/google/uuid.UUID"}
  Transfer:
    fields:
      fromStore: {resolver: true}
      toStore: {resolver: true}
      product: {resolver: true}
      trace: {resolver: true}
      cost: {resolver: true}
      sentBy: {resolver: true}
      finishedBy: {resolver: true}
    extraFields:
      FromStoreID: {type: "github.com/google/uuid.UUID"}
      ToStoreID: {type: "github.com/google/uuid.UUID"}
      ProductID: {type: "github.com/google/uuid.UUID"}
      SentByID: {type: "*github.com/google/uuid.UUID"}
      FinishedByID: {type: "*github.com/google/uuid.UUID"}
  BatchUpdateInput:
    fields:
      totalCost: {omittable: true}
      noteQuantity: {omittable: true}
      cost: {omittable: true}
  RecallBuyer:
    fields:
      phone: {resolver: true}
      toldBy: {resolver: true}
    extraFields:
      PhoneSealed: {type: "[]byte"}
      ToldByID: {type: "*github.com/google/uuid.UUID"}
  Supplier:
    fields:
      phone: {resolver: true}
    extraFields:
      PhoneSealed: {type: "[]byte"}
  FlashSale:
    fields:
      product: {resolver: true}
      price: {resolver: true}
    extraFields:
      SaleFen: {type: int64}
      ProductID: {type: "github.com/google/uuid.UUID"}
  Stocktake:
    fields:
      batch: {resolver: true}
      countedBy: {resolver: true}
    extraFields:
      BatchID: {type: "github.com/google/uuid.UUID"}
      CountedByID: {type: "*github.com/google/uuid.UUID"}
      StoreID: {type: "github.com/google/uuid.UUID"}
  StockMovement:
    fields:
      id: {type: string}
      orderNo: {resolver: true}
      operator: {resolver: true}
    extraFields:
      OrderID: {type: "*github.com/google/uuid.UUID"}
      OperatorID: {type: "*github.com/google/uuid.UUID"}
  Checkout:
    fields:
      otherStore: {resolver: true}
  CheckoutLine:
    fields:
      product: {resolver: true}
    extraFields:
      ProductID: {type: "github.com/google/uuid.UUID"}
  ProductSales:
    fields:
      product: {resolver: true}
    extraFields:
      ProductID: {type: "github.com/google/uuid.UUID"}
  Oversale:
    fields:
      product: {resolver: true}
    extraFields:
      ProductID: {type: "github.com/google/uuid.UUID"}
  Order:
    fields:
      counterSale: {resolver: true}
      shortage: {resolver: true}
      customer: {resolver: true}
      lines: {resolver: true}
      coupon: {resolver: true}
      refunded: {resolver: true}
      refundable: {resolver: true}
      payment: {resolver: true}
      payments: {resolver: true}
      due: {resolver: true}
      refunds: {resolver: true}
      afterSales: {resolver: true}
      deliveryTask: {resolver: true}
      handoverCode: {resolver: true}
      shipBy: {resolver: true}
      collectBy: {resolver: true}
      redemption: {resolver: true}
      notices: {resolver: true}
      timeline: {resolver: true}
      store: {resolver: true}
      contact: {resolver: true}
      invoice: {resolver: true}
      statusText: {resolver: true}
      statusHint: {resolver: true}
      actions: {resolver: true}
      receiptTransactionId: {resolver: true}
    extraFields:
      StoreID: {type: "github.com/google/uuid.UUID"}
      ContactName: {type: "*string"}
      ContactPhoneSealed: {type: "[]byte"}
      CustomerID: {type: "github.com/google/uuid.UUID"}
      CouponID: {type: "*github.com/google/uuid.UUID"}
  OrderEvent:
    fields:
      operatorName: {resolver: true}
      changes: {resolver: true}
      text: {resolver: true}
    extraFields:
      OperatorID: {type: "*github.com/google/uuid.UUID"}
      StoredChanges: {type: "[]byte"}
  OrderLine:
    fields:
      product: {resolver: true}
      review: {resolver: true}
      reviewable: {resolver: true}
      refundableQuantity: {resolver: true}
      refundable: {resolver: true}
      batches: {resolver: true}
    extraFields:
      OrderID: {type: "github.com/google/uuid.UUID"}
      ProductID: {type: "github.com/google/uuid.UUID"}
  LineBatch:
    fields:
      trace: {resolver: true}
      substitute: {resolver: true}
    extraFields:
      StoreID: {type: "github.com/google/uuid.UUID"}
      SubstituteID: {type: "*github.com/google/uuid.UUID"}
  AddressSnapshot:
    fields:
      phone: {resolver: true}
    extraFields:
      CustomerID: {type: "github.com/google/uuid.UUID"}
      PhoneSealed: {type: "[]byte"}
  Refund:
    fields:
      store: {resolver: true}
      orderNo: {resolver: true}
    extraFields:
      AfterSaleID: {type: "*github.com/google/uuid.UUID"}
      OrderID: {type: "github.com/google/uuid.UUID"}
  AfterSale:
    fields:
      store: {resolver: true}
      orderNo: {resolver: true}
      images: {resolver: true}
      grantPreview: {resolver: true}
      refunds: {resolver: true}
      replies: {resolver: true}
    extraFields:
      OrderID: {type: "github.com/google/uuid.UUID"}
  Review:
    fields:
      product: {resolver: true}
      images: {resolver: true}
      authorName: {resolver: true}
      orderNo: {resolver: true}
    extraFields:
      StoreID: {type: "github.com/google/uuid.UUID"}
      CustomerID: {type: "github.com/google/uuid.UUID"}
      OrderID: {type: "github.com/google/uuid.UUID"}
      LineID: {type: "github.com/google/uuid.UUID"}
      ProductID: {type: "github.com/google/uuid.UUID"}
  AfterSaleLine:
    fields:
      line: {resolver: true}
    extraFields:
      OrderID: {type: "github.com/google/uuid.UUID"}
      LineID: {type: "github.com/google/uuid.UUID"}
  Deadline:
    fields:
      store: {resolver: true}
    extraFields:
      StoreID: {type: "*github.com/google/uuid.UUID"}
  ShippingReport:
    fields:
      store: {resolver: true}
      orderNo: {resolver: true}
      transactionId: {resolver: true}
      amount: {resolver: true}
    extraFields:
      OrderID: {type: "github.com/google/uuid.UUID"}
  DeliveryTask:
    fields:
      packed: {resolver: true}
      recalled: {resolver: true}
      expired: {resolver: true}
      remark: {resolver: true}
      riderName: {resolver: true}
      carrierName: {resolver: true}
      images: {resolver: true}
      store: {resolver: true}
    extraFields:
      StoreID: {type: "github.com/google/uuid.UUID"}
      CarrierID: {type: "*github.com/google/uuid.UUID"}
      OrderID: {type: "github.com/google/uuid.UUID"}
  CouponTemplate:
    fields:
      scopeText: {resolver: true}
      storesText: {resolver: true}
      editable: {resolver: true}
      claimable: {resolver: true}
      claimProblem: {resolver: true}
      held: {resolver: true}
  Coupon:
    fields:
      template: {resolver: true}
    extraFields:
      TemplateID: {type: "github.com/google/uuid.UUID"}
  Member:
    fields:
      phone: {resolver: true}
      hasWeChat: {resolver: true}
      level: {resolver: true}
      balance: {resolver: true}
    extraFields:
      PhoneSealed: {type: "[]byte"}
      SpentFen: {type: int64}
  Balance:
    fields:
      payOuts: {resolver: true}
      history: {resolver: true}
    extraFields:
      CustomerID: {type: "github.com/google/uuid.UUID"}
  BalanceEntry:
    fields:
      id: {type: string}
      orderNo: {resolver: true}
      store: {resolver: true}
    extraFields:
      OrderID: {type: "*github.com/google/uuid.UUID"}
      StoreID: {type: "github.com/google/uuid.UUID"}
  BalanceHold:
    fields:
      member: {resolver: true}
  TopUp:
    fields:
      member: {resolver: true}
    extraFields:
      CustomerID: {type: "github.com/google/uuid.UUID"}
  PointsAccount:
    fields:
      history: {resolver: true}
    extraFields:
      CustomerID: {type: "github.com/google/uuid.UUID"}
  PointsEntry:
    fields:
      id: {type: string}
      orderNo: {resolver: true}
    extraFields:
      OrderID: {type: "*github.com/google/uuid.UUID"}
  Reward:
    fields:
      product: {resolver: true}
      couponTemplate: {resolver: true}
    extraFields:
      StoreID: {type: "github.com/google/uuid.UUID"}
      ProductID: {type: "*github.com/google/uuid.UUID"}
      TemplateID: {type: "*github.com/google/uuid.UUID"}
  RewardUpdateInput:
    fields:
      perCustomer: {omittable: true}
      startsAt: {omittable: true}
      endsAt: {omittable: true}
  Redemption:
    fields:
      store: {resolver: true}
      reward: {resolver: true}
      customer: {resolver: true}
      orderNo: {resolver: true}
    extraFields:
      StoreID: {type: "github.com/google/uuid.UUID"}
      RewardID: {type: "github.com/google/uuid.UUID"}
      CustomerID: {type: "github.com/google/uuid.UUID"}
      OrderID: {type: "*github.com/google/uuid.UUID"}
  RedemptionRepair:
    fields:
      redemption: {resolver: true}
    extraFields:
      RedemptionID: {type: "github.com/google/uuid.UUID"}
  Bill:
    fields:
      openDifferences: {resolver: true}
  AuditEntry:
    fields:
      names: {resolver: true}
      id: {type: string}
      operator: {resolver: true}
      store: {resolver: true}
    extraFields:
      StoreID: {type: "*github.com/google/uuid.UUID"}
      OperatorID: {type: "*github.com/google/uuid.UUID"}
  Outflow:
    fields:
      orderNo: {resolver: true}
    extraFields:
      OrderID: {type: "*github.com/google/uuid.UUID"}
  SupplierStatement:
    fields:
      lines: {resolver: true}
    extraFields:
      SupplierID: {type: "github.com/google/uuid.UUID"}
      StoreIDs: {type: "[]github.com/google/uuid.UUID"}
  StatementLine:
    fields:
      store: {resolver: true}
      product: {resolver: true}
    extraFields:
      ProductID: {type: "github.com/google/uuid.UUID"}
      StoreID: {type: "github.com/google/uuid.UUID"}
  TraceSource:
    fields:
      certificates: {resolver: true}
    extraFields:
      SourceID: {type: "github.com/google/uuid.UUID"}
  Cutting:
    fields:
      store: {resolver: true}
      sources: {resolver: true}
      pieces: {resolver: true}
      yield: {resolver: true}
      cutBy: {resolver: true}
    extraFields:
      CutByID: {type: "*github.com/google/uuid.UUID"}
      StoreID: {type: "github.com/google/uuid.UUID"}
  Shift:
    fields:
      openedBy: {resolver: true}
      closedBy: {resolver: true}
      report: {resolver: true}
      cashEntries: {resolver: true}
    extraFields:
      OpenedByID: {type: "github.com/google/uuid.UUID"}
      ClosedByID: {type: "*github.com/google/uuid.UUID"}
      LateFen: {type: int64}
  CashEntry:
    fields:
      createdBy: {resolver: true}
    extraFields:
      CreatedByID: {type: "*github.com/google/uuid.UUID"}
  CuttingSource:
    fields:
      batch: {resolver: true}
    extraFields:
      BatchID: {type: "github.com/google/uuid.UUID"}
      StoreID: {type: "github.com/google/uuid.UUID"}
  CutYield:
    fields:
      product: {resolver: true}
    extraFields:
      ProductID: {type: "github.com/google/uuid.UUID"}
  CuttingTemplate:
    fields:
      product: {resolver: true}
    extraFields:
      ProductID: {type: "github.com/google/uuid.UUID"}
  TemplateCut:
    fields:
      product: {resolver: true}
    extraFields:
      ProductID: {type: "github.com/google/uuid.UUID"}
  Quota:
    fields:
      product: {resolver: true}
      days: {resolver: true}
    extraFields:
      ProductID: {type: "github.com/google/uuid.UUID"}
      StoreID: {type: "github.com/google/uuid.UUID"}
  BuyingLine:
    fields:
      product: {resolver: true}
    extraFields:
      ProductID: {type: "github.com/google/uuid.UUID"}
  BuyingCarcass:
    fields:
      product: {resolver: true}
    extraFields:
      ProductID: {type: "github.com/google/uuid.UUID"}
  Shortage:
    fields:
      partRefund: {resolver: true}
      slots: {resolver: true}
      pickupTimes: {resolver: true}
    extraFields:
      OrderID: {type: "github.com/google/uuid.UUID"}
  ShortageLine:
    fields:
      line: {resolver: true}
    extraFields:
      OrderID: {type: "github.com/google/uuid.UUID"}
      LineID: {type: "github.com/google/uuid.UUID"}
  MarkdownRule:
    fields:
      categories: {resolver: true}
      products: {resolver: true}
    extraFields:
      StoreID: {type: "github.com/google/uuid.UUID"}
      CategoryIDs: {type: "[]github.com/google/uuid.UUID"}
      ProductIDs: {type: "[]github.com/google/uuid.UUID"}
  Margin:
    fields:
      missingCosts: {resolver: true}
      products: {resolver: true}
      carcasses: {resolver: true}
      hours: {resolver: true}
      flashSales: {resolver: true}
      stores: {resolver: true}
    extraFields:
      StoreIDs: {type: "[]github.com/google/uuid.UUID"}
  MissingCost:
    fields:
      product: {resolver: true}
    extraFields:
      ProductID: {type: "github.com/google/uuid.UUID"}
  ProductMargin:
    fields:
      product: {resolver: true}
    extraFields:
      ProductID: {type: "github.com/google/uuid.UUID"}
  CarcassMargin:
    fields:
      product: {resolver: true}
      yields: {resolver: true}
    extraFields:
      ProductID: {type: "github.com/google/uuid.UUID"}
      BatchID: {type: "github.com/google/uuid.UUID"}
