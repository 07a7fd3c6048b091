import type { UserErrorCode } from "./generated/graphql";
import { t } from "./language";

export interface UserError {
  code: UserErrorCode;
  message: string;
  field?: readonly string[] | null;
}

/** A mutation's userErrors. It has changed nothing. */
export class Refusal extends Error {
  constructor(readonly userErrors: readonly UserError[]) {
    super(userErrors.map((error) => error.message).join(" "));
  }

  has(code: UserErrorCode): boolean {
    return this.userErrors.some((error) => error.code === code);
  }
}

/** Any other failure, under the API's extensions.code. */
export class ApiError extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export function unreachable(): ApiError {
  return new ApiError(
    "UNAVAILABLE",
    t("连不上服务器，请检查网络后重试。", "The server cannot be reached. Check the network and try again."),
  );
}

/** Words for whatever was thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
