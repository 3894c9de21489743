import { Link } from "wouter";

import type { Trace } from "../../api/types";
import { count, duration, moment, percent } from "../../lib/format";
import { address } from "../../lib/params";
import { StatusBadge } from "../../ui/Badge";
import { Stat } from "../../ui/Stat";
import { stepsOf } from "./steps";

/** Where the request came from. Each part leads to the traces that share it. */
export function TraceOrigin({ trace }: { trace: Trace }) {
  const { model, space, conversation, person } = trace;
  const links = [
    ["Model", model, { model }],
    ["Space", space, { space }],
    ["Conversation", conversation, { space, conversation }],
    ["Person", trace.person_name ?? person, { space, person }],
  ] as const;
  return (
    <div className="origin">
      <StatusBadge status={trace.status} />
      <time dateTime={trace.time} title={trace.time}>
        {moment(trace.time)}
      </time>
      {links.map(
        ([label, value, filter]) =>
          value && (
            <span key={label}>
              {label} <Link href={address("/", filter)}>{value}</Link>
            </span>
          ),
      )}
    </div>
  );
}

export function TraceFigures({ trace }: { trace: Trace }) {
  const { prompt_tokens, completion_tokens, cached_tokens, estimated } = trace.usage;
  const firstChunk = stepsOf(trace, "generate").at(-1)?.first_chunk_ms;
  const source = estimated ? "estimated" : "counted by the upstream";
  return (
    <div className="card stats">
      <Stat
        name="Total time"
        value={duration(trace.ms)}
        detail={firstChunk == null ? "" : `first chunk at ${duration(firstChunk)}`}
      />
      <Stat
        name="Added by Actio"
        value={duration(trace.added_ms)}
        detail={`${percent(trace.added_ms, trace.ms)} of the total`}
      />
      <Stat
        name="Prompt tokens"
        value={count(prompt_tokens)}
        detail={prompt_tokens ? source : ""}
      />
      <Stat
        name="Cache hits"
        value={count(cached_tokens)}
        detail={`${percent(cached_tokens, prompt_tokens)} of the prompt`}
      />
      <Stat name="Reply tokens" value={count(completion_tokens)} />
    </div>
  );
}
