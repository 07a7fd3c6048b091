/** How wx answers a call. */
export interface Callbacks<Result> {
  success: (result: Result) => void;
  fail: (failure: { errMsg: string }) => void;
}

export interface Socket {
  send(message: { data: string }): void;
  close(options: object): void;
  onOpen(listener: () => void): void;
  onMessage(listener: (message: { data: string | ArrayBuffer }) => void): void;
  onClose(listener: () => void): void;
  onError(listener: () => void): void;
}

/** All that the client uses of wx. */
export interface Wx {
  login(options: Callbacks<{ code: string }>): void;
  request(
    options: {
      url: string;
      method: "POST";
      header: Record<string, string>;
      data: string;
      timeout: number;
    } & Callbacks<{
      statusCode: number;
      data: unknown;
    }>,
  ): void;
  connectSocket(options: { url: string; protocols: string[]; fail: () => void }): Socket;
  uploadFile(
    options: { url: string; name: string; filePath: string; formData: Record<string, string> } & Callbacks<{
      statusCode: number;
      data: string;
    }>,
  ): void;
  requestPayment(
    options: {
      timeStamp: string;
      nonceStr: string;
      package: string;
      signType: "RSA";
      paySign: string;
    } & Callbacks<unknown>,
  ): void;
  getStorageSync(key: string): unknown;
  setStorageSync(key: string, value: unknown): void;
}

/** The mini-program's own, which the compiler checks against WeChat's published types. */
export const globalWx: Wx = {
  login(options) {
    wx.login(options);
  },
  request: (options) => wx.request(options),
  connectSocket: (options) => wx.connectSocket(options),
  uploadFile: (options) => wx.uploadFile(options),
  requestPayment(options) {
    wx.requestPayment(options);
  },
  getStorageSync: (key) => wx.getStorageSync<unknown>(key),
  setStorageSync(key, value) {
    wx.setStorageSync(key, value);
  },
};

/** Makes a promise of a call to wx, which is rejected with what `failure` makes of wx's message. */
export function promised<Result>(
  call: (callbacks: Callbacks<Result>) => void,
  failure: (errMsg: string) => Error,
): Promise<Result> {
  return new Promise((resolve, reject) => {
    call({
      success: resolve,
      fail: ({ errMsg }) => {
        reject(failure(errMsg));
      },
    });
  });
}
