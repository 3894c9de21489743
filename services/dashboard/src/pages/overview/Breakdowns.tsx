import type { ReactNode } from "react";
import { Link } from "wouter";

import type { Schema } from "../../api/types";
import { count, percent } from "../../lib/format";
import { keysOf, STATUSES, SUPPORTS } from "../../lib/labels";
import { address } from "../../lib/params";
import { STATUS_TONES, type Tone } from "../../ui/Badge";
import { Card } from "../../ui/Card";

const QUEUES: Record<string, string> = {
  embed: "Embedding events",
  read: "Reading events",
  reflect: "Reflecting on feedback",
  trial: "Trying lessons",
};

interface Props {
  overview: Schema["Overview"];
  filter: Record<string, string | null>;
}

export function Breakdowns({ overview, filter }: Props) {
  const { requests, supports, unsupported, statuses, queues } = overview;
  const link = (text: string, more: object) => (
    <Link href={address("/", { ...filter, ...more })}>{text}</Link>
  );
  return (
    <div className="breakdowns">
      <Card title="Supports that added a note">
        {keysOf(SUPPORTS).map((support) => (
          <Share
            key={support}
            name={link(SUPPORTS[support], { support })}
            tone={support}
            part={supports[support]}
            whole={requests}
          />
        ))}
        <Share name="None" tone="plain" part={unsupported} whole={requests} />
      </Card>
      <Card title="Outcomes">
        {keysOf(STATUSES).map((status) => (
          <Share
            key={status}
            name={link(STATUSES[status], { status })}
            tone={STATUS_TONES[status]}
            part={statuses[status]}
            whole={requests}
          />
        ))}
      </Card>
      <Card title="Queue depth" aside="Now, in all spaces">
        {Object.entries(queues).map(([queue, depth]) => (
          <div key={queue} className="queue">
            {QUEUES[queue] ?? queue}
            <span className="number">{count(depth)}</span>
          </div>
        ))}
      </Card>
    </div>
  );
}

function Share({
  name,
  tone,
  part = 0,
  whole,
}: {
  name: ReactNode;
  tone: Tone;
  part?: number;
  whole: number;
}) {
  return (
    <div className={`share tone-${tone}`}>
      <span>{name}</span>
      <span className="track">
        {part > 0 && <i style={{ width: `${(100 * part) / whole}%` }} />}
      </span>
      <span className="number">{count(part)}</span>
      <span className="number muted">{percent(part, whole)}</span>
    </div>
  );
}
