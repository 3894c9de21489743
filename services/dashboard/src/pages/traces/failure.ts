import type { Schema } from "../../api/types";

/** Who failed, with what status and code. Traces of format 1 have only the message. */
export function causeOf(trace: Schema["TraceSummary"]): string {
  const { error, error_status, error_code, failed_by, refused } = trace;
  if (!failed_by) return error ?? "";
  const who = refused ? "Refused by Actio" : failed_by === "upstream" ? "Upstream" : "Actio";
  const codes = new Set([String(error_status), error_code].filter(Boolean));
  return `${who}, ${[...codes].join(" ")}: ${error}`;
}
