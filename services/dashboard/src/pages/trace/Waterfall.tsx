import type { Step, Trace } from "../../api/types";
import { duration } from "../../lib/format";
import { SUPPORTS } from "../../lib/labels";
import type { Tone } from "../../ui/Badge";

function describe(step: Step): [name: string, tone: Tone] {
  switch (step.type) {
    case "gather":
      return [SUPPORTS[step.support], step.skipped ? "bad" : step.support];
    case "generate":
      return [step.purpose === "repair" ? "repair" : step.type, step.error ? "bad" : "accent"];
    case "check":
      return [step.type, step.findings.length ? "warn" : "plain"];
    default:
      return [step.type, "plain"];
  }
}

export function Waterfall({ trace }: { trace: Trace }) {
  if (!trace.steps.length) return <p className="muted">The request ended before its first step.</p>;
  const share = (ms: number) => `${(100 * ms) / (trace.ms || 1)}%`;
  return (
    <ol className="waterfall">
      {trace.steps.map((step, i) => {
        const [name, tone] = describe(step);
        return (
          <li key={i} className={`tone-${tone}`} title={`Began at ${duration(step.start_ms)}`}>
            <span className="step">{name}</span>
            <span className="track">
              <i style={{ left: share(step.start_ms), width: share(step.ms) }} />
            </span>
            <span className="number muted">{duration(step.ms)}</span>
          </li>
        );
      })}
    </ol>
  );
}
