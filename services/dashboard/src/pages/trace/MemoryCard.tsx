import { Link } from "wouter";

import type { Trace } from "../../api/types";
import { count, counted } from "../../lib/format";
import { address } from "../../lib/params";
import { Card } from "../../ui/Card";
import { Facts } from "../../ui/Facts";
import { stepsOf, WITHHELD, withheldIn } from "./steps";

export function MemoryCard({ trace }: { trace: Trace }) {
  const [read] = stepsOf(trace, "read");
  if (!read || !trace.space) return null;
  const events = stepsOf(trace, "compose").at(-1)?.events ?? [];
  const unlisted = read.recipient_count - read.recipients.length;
  const withheld = withheldIn(trace).map(([reason, n]) => (
    <p key={reason}>
      <strong className="tone-warn toned">{counted(n, "event")}</strong>:{" "}
      {WITHHELD[reason] ?? reason}
    </p>
  ));
  const minds = <Link href={address("/minds", { space: trace.space })}>Who knows what</Link>;
  return (
    <Card title="Memory and disclosure" aside={minds}>
      <Facts
        facts={{
          Memory: read.memory,
          Replier: read.replier,
          Recipients: read.recipients.join(", ") + (unlisted ? ` and ${count(unlisted)} more` : ""),
          "In the prompt": counted(events.length, "event"),
          Withheld: withheld.length ? withheld : "nothing",
        }}
      />
    </Card>
  );
}
