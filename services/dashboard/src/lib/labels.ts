import type { Status, Support } from "../api/types";

export const SUPPORTS: Record<Support, string> = {
  starling: "Starling",
  prism: "PRISM",
  sage: "SAGE",
  norms: "Norms",
};

export const STATUSES: Record<Status, string> = {
  ok: "OK",
  failed: "Failed",
  cancelled: "Cancelled",
  blocked: "Blocked",
};

export const keysOf = <K extends string>(labels: Record<K, unknown>) => Object.keys(labels) as K[];
