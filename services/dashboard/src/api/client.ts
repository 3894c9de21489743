/** The typed client. Every failure is an `ApiError` whose message can be shown as it is. */

import { QueryClient } from "@tanstack/react-query";
import createClient from "openapi-fetch";

import { currentKey, markRefused } from "./key";
import type { paths } from "./schema";
import type { Schema } from "./types";

export class ApiError extends Error {
  constructor(
    message: string,
    readonly status = 0,
    readonly param = "",
    readonly traceId: string | null = null,
  ) {
    super(message);
  }
}

export async function send(request: Request): Promise<Response> {
  const key = currentKey();
  // A header holds bytes, and the gateway reads them as UTF-8.
  const bytes = key && String.fromCharCode(...new TextEncoder().encode(key));
  if (bytes) request.headers.set("Authorization", `Bearer ${bytes}`);
  const response = await fetch(request).catch((error: unknown) => {
    throw request.signal.aborted ? error : new ApiError("Cannot reach Actio. Is it running?");
  });
  if (response.ok) return response;
  const body: Partial<Schema["ErrorBody"]> | null = await response.json().catch(() => null);
  // An app's key gets a 403. An upstream's refusal of its own key is relayed with these codes too.
  const isOurs = [401, 403].includes(response.status) && body?.error?.param === "Authorization";
  if (isOurs && key === currentKey()) markRefused();
  throw new ApiError(
    body?.error?.message ?? `Actio answered ${response.status}.`,
    response.status,
    body?.error?.param ?? "",
    response.headers.get("X-Actio-Trace"),
  );
}

export const api = createClient<paths>({ fetch: send });

/** A call's body. `send` has thrown for any answer that has none. */
export async function body<T>(call: Promise<{ data?: T }>): Promise<T> {
  return (await call).data as T;
}

export const queries = new QueryClient({
  defaultOptions: {
    // A gateway on loopback is reachable when the browser thinks that it is offline.
    queries: { retry: false, networkMode: "always" },
    mutations: { networkMode: "always" },
  },
});
