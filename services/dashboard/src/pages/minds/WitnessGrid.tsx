import { LogIn, LogOut } from "lucide-react";
import { useEffect, useRef } from "react";

import type { Schema } from "../../api/types";
import { count } from "../../lib/format";
import { setParams } from "../../lib/params";
import { Line } from "./Line";
import { Mark } from "./Mark";
import { useNames } from "./queries";

type Event = Schema["GridEvent"];

interface Props extends Pick<Schema["Grid"], "people" | "events"> {
  space: string;
  chain: string[];
  /** The keys of the events that a link pointed to. */
  marked: string[];
  /** The key of the event to scroll to, if not the last. */
  opensAt: string | null;
}

const FEW = 7;
const isTalk = ({ type }: Event) => type === "say" || type === "narrate";

export function WitnessGrid({ space, people, events, chain, marked, opensAt }: Props) {
  const { placeOf } = useNames(space);
  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const row =
      frame.current!.querySelectorAll<HTMLElement>("tbody tr")[
        events.findIndex(({ key }) => key === opensAt)
      ];
    frame.current!.scrollTo(
      0,
      row ? row.offsetTop - frame.current!.clientHeight / 2 : frame.current!.scrollHeight,
    );
  }, []);
  const column = (id: string) => (chain.includes(id) ? "person in-chain" : "person");
  const isMixed = events.some((event) => event.conversation !== events[0]?.conversation);
  return (
    <div className="grid-frame" ref={frame} tabIndex={0}>
      <table className={people.length > FEW ? "grid crowded" : "grid"}>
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
                {isTalk(event) ? (
                  <Said event={event} place={isMixed ? placeOf(event.conversation) : undefined} />
                ) : (
                  event.text
                )}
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

function Said({ event, place }: { event: Event; place?: string }) {
  return (
    <Line event={event} place={place}>
      <button className="link" data-row onClick={() => setParams({ event: event.key })}>
        Heard by {count(event.witness_count)}
      </button>
      {!event.in_view && <i>Not in this view</i>}
    </Line>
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
