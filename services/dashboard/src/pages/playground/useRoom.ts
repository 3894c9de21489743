import { useMutation, useQuery } from "@tanstack/react-query";

import { api, body } from "../../api/client";
import type { Schema } from "../../api/types";
import { ROOM } from "./scenes";

const EVENTS = "/v1/spaces/{space}/conversations/{conversation}/events";

export type Event = Schema["LoggedEvent"];

/** A scene's log, and a way to add to it. */
export function useRoom(space: string) {
  const path = { space, conversation: ROOM };
  const log = useQuery({
    queryKey: ["space", space, "room"],
    queryFn: () => body(api.GET(EVENTS, { params: { path, query: { limit: 1000 } } })),
    select: ({ events }) => events.filter((event) => event.text),
  });
  const post = useMutation({
    mutationFn: (event: Schema["NewEvent"]) =>
      api.POST(EVENTS, { params: { path }, body: [event] }),
    onSuccess: () => log.refetch(),
  });
  return { log, post };
}

/** Everyone who has been in the room, and whether they are there now. */
export function castOf(events: Event[]): Map<string, boolean> {
  const cast = new Map<string, boolean>();
  for (const { type, to } of events) {
    if (!["join", "back", "leave", "away"].includes(type)) continue;
    for (const person of to ?? []) cast.set(person, type === "join" || type === "back");
  }
  return cast;
}

/** Whom a whisper was for, or nothing for open talk. */
export function whisperedTo({ person, to }: { person: string | null; to?: string[] | null }) {
  const others = to?.filter((each) => each !== person && each !== "assistant");
  return others && (others.join(", ") || "the assistant");
}
