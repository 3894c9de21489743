import { useEffect, useRef } from "react";
import { Link } from "wouter";

import { Badge } from "../../ui/Badge";
import { Prose } from "../../ui/Prose";
import { type Event, whisperedTo } from "./useRoom";

export function Transcript({ events }: { events: Event[] }) {
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => void list.current?.scrollTo(0, list.current.scrollHeight), [events.length]);
  return (
    <ol className="transcript" ref={list} aria-label="Transcript" tabIndex={0}>
      {events.map((event) => (
        <Line key={event.id} event={event} />
      ))}
    </ol>
  );
}

function Line({ event }: { event: Event }) {
  const to = whisperedTo(event);
  if (event.type === "narrate") {
    return (
      <li className="narration">
        {to && <Badge tone="warn">Only for {to}</Badge>} {event.text}
      </li>
    );
  }
  if (event.type !== "say") return <li className="movement small muted">{event.text}</li>;
  return (
    <li className={event.trace_id ? "speech reply" : "speech"}>
      <div className="row small">
        <strong>{event.trace_id ? "Assistant" : event.person}</strong>
        {to && <Badge tone="warn">Whispered to {to}</Badge>}
        {event.trace_id && <Link href={`/traces/${event.trace_id}`}>Trace</Link>}
      </div>
      <Prose text={event.text} />
    </li>
  );
}
