/** All that is asked about a space has a key under it, so that one change refreshes every view. */

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useMemo } from "react";

import { api, body, queries } from "../../api/client";
import { REFRESH_MS, useSpace } from "../../api/hooks";
import type { paths } from "../../api/schema";
import type { Schema } from "../../api/types";
import type { Option } from "../../ui/Select";

type GridQuery = paths["/v1/spaces/{space}/grid"]["get"]["parameters"]["query"];

export function refresh(space: string) {
  // The playground's replies cannot be fetched again, and may quote what was just erased.
  queries.removeQueries({ queryKey: ["space", space, "comparison"] });
  return queries.invalidateQueries({ queryKey: ["space", space] });
}

export function useStatus(space: string) {
  return useQuery({
    queryKey: ["space", space, "status"],
    queryFn: () => body(api.GET("/v1/spaces/{space}/status", { params: { path: { space } } })),
    refetchInterval: REFRESH_MS,
  });
}

export function useGrid(space: string, query: GridQuery) {
  return useQuery({
    queryKey: ["space", space, "grid", query],
    queryFn: ({ signal }) =>
      body(api.GET("/v1/spaces/{space}/grid", { params: { path: { space }, query }, signal })),
    placeholderData: keepPreviousData,
    // Beliefs go over the whole ledger.
    refetchInterval: query?.beliefs ? 6 * REFRESH_MS : REFRESH_MS,
  });
}

/** The space's people and conversations, by name. */
export function useNames(space: string) {
  const view = useSpace(space).data;
  return useMemo(() => namesIn(view), [view]);
}

function namesIn(view?: Schema["SpaceView"]) {
  const options = (all: { id: string; name?: string | null }[] = []) =>
    all.map(({ id, name }): Option => [id, name ?? id]).sort((a, b) => a[1].localeCompare(b[1]));
  const [people, conversations] = [options(view?.people), options(view?.conversations)];
  const lookUp = (names: Map<string, string>) => (id: string) => names.get(id) ?? id;
  return {
    people,
    conversations,
    nameOf: lookUp(new Map([...people, ["assistant", "Assistant"]])),
    placeOf: lookUp(new Map(conversations)),
  };
}
