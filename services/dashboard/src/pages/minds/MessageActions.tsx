import { useState } from "react";

import { api } from "../../api/client";
import type { Schema } from "../../api/types";
import { Confirm } from "../../ui/Confirm";
import { KeepPrivate } from "./KeepPrivate";
import { refresh } from "./queries";

export function MessageActions({ space, event }: { space: string; event: Schema["GridEvent"] }) {
  const [keeping, setKeeping] = useState(false);
  const post = (type: "release" | "delete") => async () => {
    await api.POST("/v1/spaces/{space}/conversations/{conversation}/events", {
      params: { path: { space, conversation: event.conversation } },
      body: [{ type, event: event.id, person: type === "release" ? event.speaker?.id : undefined }],
    });
    await refresh(space);
  };
  return (
    <div className="row">
      {!event.private && !event.released && (
        <button onClick={() => setKeeping(true)}>Mark as private</button>
      )}
      {event.private && (
        <Confirm label="Release" title="Release it?" verb="Release it" action={post("release")}>
          This is done in its speaker's name. Everyone in the space but guests may then be told it.
          This cannot be undone.
        </Confirm>
      )}
      <Confirm label="Erase the message" title="Erase it?" verb="Erase it" action={post("delete")}>
        Its words go for good, with the replies, traces, feedback and lessons that drew on them.
      </Confirm>
      {keeping && <KeepPrivate space={space} event={event.key} onClose={() => setKeeping(false)} />}
    </div>
  );
}
