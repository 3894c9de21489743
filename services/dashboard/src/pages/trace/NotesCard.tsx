import { Link } from "wouter";

import type { Schema, Trace } from "../../api/types";
import { address } from "../../lib/params";
import { Badge, SupportBadge } from "../../ui/Badge";
import { Card } from "../../ui/Card";
import { Prose } from "../../ui/Prose";
import { stepsOf } from "./steps";

type Note = Schema["Note"];

export function NotesCard({ trace }: { trace: Trace }) {
  const gathered = stepsOf(trace, "gather");
  if (!gathered.length) return null;
  return (
    <Card title="Notes" flush>
      <ul className="entries">
        {gathered.flatMap(({ support, notes, remarks, skipped }) => [
          ...notes.map((note, i) => <NoteEntry key={support + i} note={note} trace={trace} />),
          (!notes.length || remarks.length > 0) && (
            <li key={support} className="row small muted">
              <SupportBadge support={support} />
              {skipped && <Badge tone="bad">Skipped</Badge>}
              {[skipped, ...remarks].filter(Boolean).join(" ") || "Found nothing to add."}
            </li>
          ),
        ])}
      </ul>
    </Card>
  );
}

function NoteEntry({ note, trace }: { note: Note; trace: Trace }) {
  const composed = stepsOf(trace, "compose").at(-1);
  const isShort = composed?.shortened.includes(note.source);
  const href = placeOf(note, trace);
  return (
    <li className="stack tight">
      <div className="row small">
        <SupportBadge support={note.support} />
        <code>{href ? <Link href={href}>{note.source}</Link> : note.source}</code>
        {isShort && <Badge tone="warn">Shortened</Badge>}
        {composed?.dropped.includes(note.source) && <Badge tone="warn">Did not fit</Badge>}
        {note.score != null && <span className="push muted">Score {note.score.toFixed(2)}</span>}
      </div>
      <Prose text={(isShort && note.short) || note.text} />
    </li>
  );
}

/** Where a note's source can be looked up. */
function placeOf({ source, events }: Note, { space }: Trace): string | undefined {
  const name = source.slice(source.indexOf(":") + 1);
  if (source.startsWith("skill:")) return address("/library/skills", { skill: name });
  if (source.startsWith("lesson:")) return address("/library/lessons", { lesson: name });
  if (events.length) return address("/minds", { space, event: events, around: events[0] });
}
