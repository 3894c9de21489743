import { useMutation } from "@tanstack/react-query";
import { useLocation } from "wouter";

import { api } from "../../api/client";
import { address } from "../../lib/params";
import { ROOM, type Scene, spaceOf } from "./scenes";

const ROUTE = "/v1/spaces/{space}/conversations/{conversation}";

/** Sets a scene up in a new space and opens it. Its question travels in the history's state. */
export function useStartScene() {
  const [, navigate] = useLocation();
  return useMutation({
    mutationFn: async ({ events, question }: Scene) => {
      const scene = crypto.getRandomValues(new Uint32Array(1))[0]!.toString(36);
      const params = { path: { space: spaceOf(scene), conversation: ROOM } };
      await api.PUT(ROUTE, { params, body: { kind: "scene" } });
      await api.POST(`${ROUTE}/events`, { params, body: events });
      navigate(address("/playground", { scene }), { state: { question } });
    },
  });
}
