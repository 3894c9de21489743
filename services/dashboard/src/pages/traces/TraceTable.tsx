import { Link } from "wouter";

import type { Schema } from "../../api/types";
import { count, duration, moment } from "../../lib/format";
import { focusRow, useShortcuts } from "../../lib/shortcuts";
import { StatusBadge, SupportBadge } from "../../ui/Badge";

type Summary = Schema["TraceSummary"];

export function TraceTable({ traces }: { traces: Summary[] }) {
  useShortcuts({ j: () => focusRow(1), k: () => focusRow(-1) });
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
        {traces.map((trace) => (
          <Row key={trace.id} trace={trace} />
        ))}
      </tbody>
    </table>
  );
}

function Row({ trace }: { trace: Summary }) {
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
          <Link href={`/traces/${trace.id}`} className="clip" data-row title={trace.preview}>
            {trace.preview || <i className="muted">No text was kept</i>}
          </Link>
        </div>
      </td>
      <td className="who clip">
        <bdi>{trace.person}</bdi> <bdi className="muted">{trace.space && `in ${trace.space}`}</bdi>
      </td>
      <td className="supports">
        {trace.supports.map((support) => (
          <SupportBadge key={support} support={support} />
        ))}
      </td>
      <td className="number muted">{tokens ? `${estimated ? "~" : ""}${count(tokens)}` : ""}</td>
      <td className="number muted">{duration(trace.added_ms)}</td>
      <td className="number">{duration(trace.ms)}</td>
    </tr>
  );
}
