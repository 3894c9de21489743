import { Link } from "wouter";

import type { Schema } from "../../api/types";
import { count, duration, moment } from "../../lib/format";
import { Badge, StatusBadge, SupportBadge } from "../../ui/Badge";
import { causeOf } from "./failure";

type Summary = Schema["TraceSummary"];

export function TraceTable({ running, traces }: { running: Summary[]; traces: Summary[] }) {
  return (
    <table className="traces">
      <thead>
        <tr>
          <th className="when">Time</th>
          <th>Request</th>
          <th className="who">Person and space</th>
          <th className="supports">Supports</th>
          <th className="number">Tokens</th>
          <th className="number">Added</th>
          <th className="number">Total</th>
        </tr>
      </thead>
      <tbody>
        {running.map((trace) => (
          <Row key={trace.id} trace={trace} isRunning />
        ))}
        {traces.map((trace) => (
          <Row key={trace.id} trace={trace} />
        ))}
      </tbody>
    </table>
  );
}

function Row({ trace, isRunning }: { trace: Summary; isRunning?: boolean }) {
  const words = trace.preview || (
    <i className="muted">{trace.refused ? "Not read" : "No text was kept"}</i>
  );
  const ms = isRunning ? Math.max(Date.now() - Date.parse(trace.time), 0) : trace.ms;
  const { prompt_tokens, completion_tokens, estimated } = trace.usage;
  const tokens = prompt_tokens + completion_tokens;
  return (
    <tr>
      <td className="when muted">
        <time dateTime={trace.time}>{moment(trace.time)}</time>
      </td>
      <td className="request">
        <div>
          {trace.status !== "ok" && <StatusBadge status={trace.status} />}
          {isRunning ? (
            <>
              <Badge tone="accent">Running</Badge>
              <span className="clip">{words}</span>
            </>
          ) : (
            <Link href={`/traces/${trace.id}`} className="clip" data-row title={trace.preview}>
              {words}
            </Link>
          )}
        </div>
        {trace.error && <p className="clip small tone-bad toned">{causeOf(trace)}</p>}
      </td>
      <td className="who clip">
        <bdi>{trace.person_name ?? trace.person}</bdi>{" "}
        <bdi className="muted">{trace.space && `in ${trace.space}`}</bdi>
      </td>
      <td className="supports">
        {trace.supports.map((support) => (
          <SupportBadge key={support} support={support} />
        ))}
      </td>
      <td className="number muted">{tokens ? `${estimated ? "~" : ""}${count(tokens)}` : ""}</td>
      <td className="number muted">{!isRunning && duration(trace.added_ms)}</td>
      <td className="number">{duration(ms)}</td>
    </tr>
  );
}
