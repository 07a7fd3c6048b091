// One GraphQL exchange, with no knowledge of sessions.

import type { DocumentTypeDecoration } from "@graphql-typed-document-node/core";

import { ApiError, Refusal, unreachable, type UserError } from "./errors";
import { language } from "./language";

/** What graphql(`…`) returns. */
export type Operation<Data, Variables> = DocumentTypeDecoration<Data, Variables> & { toString(): string };

export const endpoint = "/graphql";

/** A little past the server's own limit. */
const timeoutMs = 35_000;

export interface ResponseBody<Data> {
  data?: Data | null;
  errors?: readonly { message: string; path?: readonly unknown[]; extensions?: { code?: string } }[];
}

export async function post<Data, Variables>(
  operation: Operation<Data, Variables>,
  variables: Variables,
  token?: string,
): Promise<Data> {
  let body: ResponseBody<Data>;
  try {
    const response = await fetch(endpoint, {
      method: "POST",
      headers: {
        "Content-Type": "application/json",
        "Accept-Language": language,
        ...(token && { Authorization: `Bearer ${token}` }),
      },
      body: JSON.stringify({ query: operation.toString(), variables }),
      signal: AbortSignal.timeout(timeoutMs),
    });
    body = (await response.json()) as ResponseBody<Data>;
  } catch {
    throw unreachable();
  }
  return dataOf(body);
}

/** An inner field that the caller may not see is left null, so that one query serves every role. */
export function dataOf<Data>({ data, errors = [] }: ResponseBody<Data>): Data {
  const failure = errors.find((error) => !data || error.extensions?.code !== "FORBIDDEN" || error.path?.length === 1);
  if (failure) throw new ApiError(failure.extensions?.code ?? "INTERNAL", failure.message);
  if (!data) throw unreachable();
  return data;
}

/** The data of a mutation with one field, which asks for userErrors { code message field }. */
export type MutationData = Record<string, { userErrors: readonly UserError[] }>;

export function payloadOf<Data extends MutationData>(data: Data): Data[keyof Data] {
  const payload = Object.values(data)[0] as Data[keyof Data];
  if (payload.userErrors.length > 0) throw new Refusal(payload.userErrors);
  return payload;
}
