import type { Trace } from "../../api/types";
import { SupportBadge } from "../../ui/Badge";
import { Card } from "../../ui/Card";
import { Facts } from "../../ui/Facts";
import { stepsOf } from "./steps";

export function GateCard({ trace }: { trace: Trace }) {
  const decision = stepsOf(trace, "gate")[0]?.decision;
  if (!decision) return null;
  const chosen = (
    <span className="row">
      {decision.supports.map((support) => (
        <SupportBadge key={support} support={support} />
      ))}
    </span>
  );
  return (
    <Card title="Gate" aside={`Social score ${decision.score.toFixed(2)}`}>
      <Facts
        facts={{
          Kind: decision.kind,
          Chose: decision.supports.length ? chosen : "no support",
          Because: decision.reasons.join("\n"),
          Profile: decision.profile,
        }}
      />
    </Card>
  );
}
