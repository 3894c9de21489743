import type { Schema, Trace } from "../../api/types";
import { Badge, type Tone } from "../../ui/Badge";
import { Card } from "../../ui/Card";
import { stepsOf } from "./steps";

const OUTCOMES: Record<Schema["CheckStep"]["outcome"], [string, Tone]> = {
  passed: ["Passed", "good"],
  repairing: ["Asked for a repair", "warn"],
  repaired: ["Repaired", "good"],
  sent_as_is: ["Sent as it was", "warn"],
  blocked: ["Blocked", "bad"],
};

export function CheckCard({ trace }: { trace: Trace }) {
  const checks = stepsOf(trace, "check").filter((step) => step.checked.length);
  if (!checks.length) return null;
  return (
    <Card title="Check" flush>
      <ol className="entries">
        {checks.map(({ outcome, checked, findings }, i) => (
          <li key={i} className="stack tight">
            <div className="row small muted">
              <Badge tone={OUTCOMES[outcome][1]}>{OUTCOMES[outcome][0]}</Badge>
              Checked: {checked.join(", ")}
            </div>
            {findings.map(({ kind, detail }) => (
              <p key={kind + detail}>{detail}</p>
            ))}
          </li>
        ))}
      </ol>
    </Card>
  );
}
