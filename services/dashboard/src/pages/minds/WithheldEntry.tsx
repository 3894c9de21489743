import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "wouter";

import { api } from "../../api/client";
import type { Schema } from "../../api/types";
import { counted } from "../../lib/format";
import { Badge } from "../../ui/Badge";
import { Confirm } from "../../ui/Confirm";
import { Failure } from "../../ui/Failure";
import { AUDIENCES, KeepPrivate } from "./KeepPrivate";
import { messageAt } from "./Line";
import { refresh, useNames } from "./queries";

const READERS = { quick: "the quick reader", model: "the model", operator: "an operator" };

interface Props {
  space: string;
  withheld: Schema["Withheld"];
  /** Without its messages. */
  brief?: boolean;
}

export function WithheldEntry({ space, withheld, brief }: Props) {
  const { id, kind, cause, reader, restored, events, masked, values, audience } = withheld;
  const [correcting, setCorrecting] = useState(false);
  const { nameOf } = useNames(space);
  const path = { space, id };
  const restore = useMutation({
    mutationFn: async (event?: string) => {
      const params = { path, query: { event } };
      await api.POST("/v1/spaces/{space}/withheld/{id}/restore", { params });
      await refresh(space);
    },
  });
  const erase = () =>
    api.DELETE("/v1/spaces/{space}/withheld/{id}", { params: { path } }).then(() => refresh(space));
  const said = ({ key, person, text }: Schema["WithheldEvent"]) => (
    <Link href={messageAt(space, key)} className="clip quiet" title={text}>
      {text ? `${person ? nameOf(person) : "Narration"}: ${text}` : "An erased message"}
    </Link>
  );
  const barred = withheld.kept_from.map(nameOf).join(", ");
  return (
    <div className="stack tight standing" role="group" aria-label="Withholding">
      {!brief && said(cause)}
      <p className="small muted">
        <Badge tone={restored ? "plain" : "warn"}>
          {restored ? "Restored" : kind === "forget" ? "Forgotten" : "Private"}
        </Badge>{" "}
        Marked by {READERS[reader]}.{audience && ` For ${AUDIENCES[audience]}.`}
        {barred && ` Kept from ${barred}.`}
        {values.length > 0 &&
          ` Masks ${values.join(", ")} in ${counted(masked.length, "message")}.`}
        {brief && ` It covers ${counted(events.length, "message")}.`}
      </p>
      {events
        .filter(({ key }) => !brief && key !== cause.key)
        .map((line) => (
          <div key={line.key} className="covered small">
            {said(line)}
            {!restored && (
              <button className="link" onClick={() => restore.mutate(line.key)}>
                Restore this line
              </button>
            )}
          </div>
        ))}
      {!restored && (
        <div className="row">
          <button disabled={restore.isPending} onClick={() => restore.mutate(undefined)}>
            Restore
          </button>
          {kind === "keep" && cause.text && (
            <button onClick={() => setCorrecting(true)}>Change who may be told</button>
          )}
          <Confirm label="Erase" title="Erase what is withheld?" verb="Erase it" action={erase}>
            This erases {counted(events.length, "message")}
            {masked.length > 0 && `, and the masked words in ${counted(masked.length, "other")}`},
            for good, with the replies, traces, feedback and lessons that drew on them.
          </Confirm>
        </div>
      )}
      <Failure error={restore.error} />
      {correcting && (
        <KeepPrivate
          space={space}
          event={cause.key}
          from={withheld}
          onClose={() => setCorrecting(false)}
        />
      )}
    </div>
  );
}
