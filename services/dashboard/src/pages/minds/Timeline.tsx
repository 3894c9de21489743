import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "wouter";

import { api, body } from "../../api/client";
import type { Schema } from "../../api/types";
import { counted } from "../../lib/format";
import { Badge, type Tone } from "../../ui/Badge";
import { Card } from "../../ui/Card";
import { Dialog } from "../../ui/Dialog";
import { Failure } from "../../ui/Failure";
import { Loaded } from "../../ui/Loaded";
import { SearchBox } from "../../ui/SearchBox";
import { Line, messageAt } from "./Line";
import { Names } from "./Names";
import { refresh, useGrid } from "./queries";

interface Props {
  space: string;
  event: string;
}

function useLink(space: string) {
  return useMutation({
    mutationFn: async (verdict: Schema["LinkVerdict"]) => {
      await api.PUT("/v1/spaces/{space}/links", { params: { path: { space } }, body: verdict });
      await refresh(space);
    },
  });
}

export function Timeline({ space, event }: Props) {
  const [linking, setLinking] = useState(false);
  const params = { path: { space }, query: { event } };
  const timeline = useQuery({
    queryKey: ["space", space, "timeline", event],
    queryFn: () => body(api.GET("/v1/spaces/{space}/timeline", { params })),
  });
  const add = <button onClick={() => setLinking(true)}>Link a message</button>;
  return (
    <Card title="Timeline of this matter" aside={add}>
      <Loaded query={timeline}>
        {({ lines, earlier_lines, unaware }) => (
          <>
            {earlier_lines > 0 && (
              <p className="small muted">{counted(earlier_lines, "earlier line")} not shown.</p>
            )}
            {lines.map((line) => (
              <Entry
                key={line.event.key}
                space={space}
                isLast={line === lines.findLast(({ belongs }) => belongs)}
                {...line}
              />
            ))}
            <Crowd space={space} label="Heard none of it" tone="plain" {...unaware} />
            <p className="small muted">
              Reading misses some changes. Link any message that belongs here.
            </p>
          </>
        )}
      </Loaded>
      {linking && <Linker space={space} event={event} onClose={() => setLinking(false)} />}
    </Card>
  );
}

function Entry(props: Schema["TimelineLine"] & { space: string; isLast: boolean }) {
  const { space, isLast, event, belongs, changes, sure, last_heard_by } = props;
  const link = useLink(space);
  const judge = (label: string, verdict: boolean) => (
    <button
      className="link"
      onClick={() => link.mutate({ earlier: changes!, later: event.key, changes: verdict })}
    >
      {label}
    </button>
  );
  return (
    <div className={belongs ? "stack tight standing" : "stack tight standing muted"}>
      <Line event={event}>
        {!belongs && <Badge>Unsure, so not counted</Badge>}
        <Link href={messageAt(space, event.key)}>Show</Link>
      </Line>
      {changes && (
        <div className="row small muted">
          {sure ? "Taken as a change." : "It may be a change."}
          {!sure && judge("It is one", true)}
          {judge("It is not", false)}
        </div>
      )}
      <Failure error={link.error} />
      <Crowd
        space={space}
        label={isLast ? "Up to date" : "Heard nothing after this"}
        tone={isLast ? "good" : "warn"}
        {...last_heard_by}
      />
    </div>
  );
}

function Crowd(props: Schema["Crowd"] & { space: string; label: string; tone: Tone }) {
  if (!props.count) return null;
  return (
    <p role="group" aria-label={props.label}>
      <Badge tone={props.tone}>{props.label}</Badge> <Names {...props} />
    </p>
  );
}

function Linker({ space, event, onClose }: Props & { onClose: () => void }) {
  const [q, setQ] = useState("");
  const found = useGrid(space, { q, limit: q.trim() ? 8 : 0, people: 1, beliefs: 0 });
  const link = useLink(space);
  const pick = (earlier: string, later: string) => () =>
    link.mutate({ earlier, later, changes: true }, { onSuccess: onClose });
  return (
    <Dialog title="Link a message" onClose={onClose}>
      <div className="row">
        <SearchBox label="Words of the other message" value={q} onChange={setQ} />
      </div>
      <Failure error={link.error} fields={{ earlier: "The message that is changed" }} />
      <Loaded query={found}>
        {({ events }) =>
          events
            .filter(({ key }) => key !== event)
            .map((other) => (
              <div key={other.key} className="stack tight standing">
                <Line event={other} />
                <div className="row">
                  <button onClick={pick(event, other.key)}>It changes this message</button>
                  <button onClick={pick(other.key, event)}>This message changes it</button>
                </div>
              </div>
            ))
        }
      </Loaded>
    </Dialog>
  );
}
