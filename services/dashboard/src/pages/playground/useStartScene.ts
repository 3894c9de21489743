import { useMutation } from "@tanstack/react-query";
import { useLocation } from "wouter";

import { api } from "../../api/client";
import { address } from "../../lib/params";
import { randomId, ROOM, type Scene, spaceOf } from "./scenes";

const ROUTE = "/v1/spaces/{space}/conversations/{conversation}";

/** Sets a scene up in a new space and opens it. Its question travels in the history's state. */
export function useStartScene() {
  const [, navigate] = useLocation();
  return useMutation({
    mutationFn: async ({ events, question }: Scene) => {
      // Ids sort by age.
      const scene = `${new Date().toISOString().slice(0, 19).replace(/\D/g, "")}-${randomId()}`;
      const params = { path: { space: spaceOf(scene), conversation: ROOM } };
      await api.PUT(ROUTE, { params, body: { kind: "scene" } });
      await api.POST(`${ROUTE}/events`, { params, body: events });
      navigate(address("/playground", { scene }), { state: { question } });
    },
  });
}
