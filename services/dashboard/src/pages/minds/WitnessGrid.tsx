import { Lock, LogIn, LogOut } from "lucide-react";
import { useEffect, useRef } from "react";
import { Link } from "wouter";

import type { Schema } from "../../api/types";
import { moment } from "../../lib/format";
import { setParams } from "../../lib/params";
import { Prose } from "../../ui/Prose";
import { Mark } from "./Mark";

type Event = Schema["GridEvent"];

interface Props extends Pick<Schema["Grid"], "people" | "events"> {
  chain: string[];
  /** The keys of the events that a link pointed to. */
  marked: string[];
}

const isTalk = ({ type }: Event) => type === "say" || type === "narrate";

export function WitnessGrid({ people, events, chain, marked }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => void frame.current?.scrollTo(0, frame.current.scrollHeight), []);
  useEffect(() => {
    frame.current?.querySelector("tr[aria-current]")?.scrollIntoView({ block: "nearest" });
  }, [marked.join()]);
  const column = (id: string) => (chain.includes(id) ? "person in-chain" : "person");
  const isMixed = events.some((event) => event.conversation !== events[0]?.conversation);
  return (
    <div className="grid-frame" ref={frame} tabIndex={0}>
      <table className="grid">
        <thead>
          <tr>
            <th>Event</th>
            {people.map(({ id, name }) => (
              <th key={id} className={column(id)}>
                <button
                  className="clip"
                  title={`See it as ${name}`}
                  onClick={() => setParams({ chain: id })}
                >
                  {name}
                </button>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {events.map((event) => (
            <tr
              key={event.key}
              className={!isTalk(event) ? "movement" : event.in_view ? undefined : "out-of-view"}
              aria-current={marked.includes(event.key) || undefined}
            >
              <th scope="row">
                {isTalk(event) ? <Talk event={event} showConversation={isMixed} /> : event.text}
              </th>
              {people.map(({ id }) => (
                <td key={id} className={column(id)}>
                  <Cell event={event} person={id} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Talk({ event, showConversation }: { event: Event; showConversation: boolean }) {
  return (
    <>
      <div className="row small muted">
        <strong>{event.speaker?.name ?? "Narration"}</strong>
        <time dateTime={event.time}>{moment(event.time)}</time>
        {showConversation && <span>in {event.conversation}</span>}
        {event.private && (
          <span className="legend tone-warn toned">
            <Lock /> Private
          </span>
        )}
        {event.trace_id && <Link href={`/traces/${event.trace_id}`}>Trace</Link>}
        {!event.in_view && <i>Not in this view</i>}
      </div>
      <Prose text={event.text} />
    </>
  );
}

function Cell({ event, person }: { event: Event; person: string }) {
  const witnessed = event.witnesses.includes(person);
  if (!isTalk(event)) {
    return witnessed && (event.type === "join" || event.type === "back" ? <LogIn /> : <LogOut />);
  }
  if (witnessed) return <Mark part={event.speaker?.id === person ? "spoke" : "witnessed"} />;
  return <Mark part={event.away.includes(person) ? "away" : "absent"} />;
}
