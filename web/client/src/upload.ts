import type { Api } from "./api";
import { ownError } from "./errors";
import { UploadConfirm, UploadStart } from "./generated";
import { withRetries } from "./retry";
import { promised } from "./wx";

export type Purpose = "AVATAR" | "REVIEW" | "AFTER_SALE";

/**
 * Sends a file straight to storage, and has the shop check it. A spare form costs nothing, so each step may be
 * repeated.
 */
export async function upload(api: Api, purpose: Purpose, filePath: string) {
  const { settings } = api;
  const { id, url, fileField, fields } = await api.repeatable(UploadStart)({ purpose });
  const formData: Record<string, string> = {};
  for (const { name, value } of fields) formData[name] = value;

  await withRetries(settings, async () => {
    const { statusCode, data } = await promised<{ statusCode: number; data: string }>(
      (callbacks) => {
        settings.wx.uploadFile({ url, name: fileField, filePath, formData, ...callbacks });
      },
      (errMsg) => ownError(settings, "NETWORK", errMsg),
    );
    if (statusCode < 300) return;
    // A folder says so with a status, and a bucket in its body.
    if (statusCode === 413 || data.includes("EntityTooLarge")) throw ownError(settings, "TOO_LARGE");
    throw ownError(settings, statusCode < 500 ? "UPLOAD_FAILED" : "NETWORK", `HTTP ${statusCode}`);
  });
  return api.repeatable(UploadConfirm)({ id });
}
