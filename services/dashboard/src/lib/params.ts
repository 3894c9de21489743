/** A page's state lives in its address, so that every view can be linked to. */

import { navigate, useSearch } from "wouter/use-browser-location";

type Changes = Record<string, string | string[] | null | undefined>;

function changed(params: URLSearchParams, changes: Changes): string {
  for (const [name, value] of Object.entries(changes)) {
    params.delete(name);
    for (const each of [value].flat()) if (each) params.append(name, each);
  }
  return params.size ? `?${params}` : "";
}

export const address = (path: string, query: Changes) =>
  path + changed(new URLSearchParams(), query);

export function setParams(changes: Changes, { replace = false } = {}) {
  navigate(location.pathname + changed(new URLSearchParams(location.search), changes), { replace });
}

export const useParams = () => new URLSearchParams(useSearch());
