/** Queries that more than one page makes. */

import { useQuery } from "@tanstack/react-query";

import { api, body } from "./client";

export const REFRESH_MS = 5000;

export function useSpaces() {
  return useQuery({
    queryKey: ["spaces"],
    queryFn: async () => (await body(api.GET("/v1/spaces"))).spaces,
    refetchInterval: REFRESH_MS,
  });
}

export function useSpace(space: string) {
  return useQuery({
    queryKey: ["space", space, "view"],
    queryFn: () => body(api.GET("/v1/spaces/{space}", { params: { path: { space } } })),
    refetchInterval: REFRESH_MS,
    staleTime: REFRESH_MS,
  });
}

export function useTrace(trace_id: string) {
  return useQuery({
    queryKey: ["trace", trace_id],
    queryFn: () => body(api.GET("/v1/traces/{trace_id}", { params: { path: { trace_id } } })),
  });
}
