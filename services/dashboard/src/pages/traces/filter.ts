import type { paths } from "../../api/schema";

type Filter = NonNullable<paths["/v1/traces"]["get"]["parameters"]["query"]>;

export const PERIODS = [
  ["0.25", "Last 15 minutes"],
  ["1", "Last hour"],
  ["24", "Last 24 hours"],
  ["168", "Last 7 days"],
  ["720", "Last 30 days"],
] as const;

/** The address has the API's own filters, which the API checks, and `hours` for a moving period. */
export function filterOf(params: URLSearchParams): Filter {
  const { hours, ...filter } = Object.fromEntries(params);
  const since = new Date(Date.now() - Number(hours) * 3_600_000);
  return Number.isNaN(since.getTime()) ? filter : { since: since.toISOString(), ...filter };
}
