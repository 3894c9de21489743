import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";

import type { Schema } from "../../api/types";
import { moment } from "../../lib/format";
import { address } from "../../lib/params";
import { Badge } from "../../ui/Badge";
import { Prose } from "../../ui/Prose";

interface Props {
  event: Schema["GridEvent"];
  place?: string;
  /** More for the heading. */
  children?: ReactNode;
}

/** The address of a message among its neighbours. */
export const messageAt = (space: string, event: string) =>
  address("/minds", { space, event, around: event });

/** A message under a heading that says who, when and how privately. */
export function Line({ event, place, children }: Props) {
  const hearers = event.to?.map(({ name }) => name).join(", ") || "the assistant";
  return (
    <div>
      <div className="row small muted">
        <strong className="speaker">{event.speaker?.name ?? "Narration"}</strong>
        <time dateTime={event.time}>{moment(event.time)}</time>
        {place && <span>in {place}</span>}
        {event.private && (
          <span className="legend tone-warn toned">
            <Lock /> {event.to ? `Only to ${hearers}` : "Private"}
          </span>
        )}
        {event.released && <Badge>Released</Badge>}
        {event.forgotten && <Badge tone="warn">Forgotten</Badge>}
        {event.trace_id && <Link href={`/traces/${event.trace_id}`}>Trace</Link>}
        {children}
      </div>
      <Prose text={event.text} />
    </div>
  );
}
