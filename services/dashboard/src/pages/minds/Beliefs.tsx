import type { Schema } from "../../api/types";
import { setParams } from "../../lib/params";
import { Badge } from "../../ui/Badge";
import { Card } from "../../ui/Card";

type Outlook = Schema["Outlook"];

export function Beliefs({ beliefs, thinkers }: { beliefs: Outlook[]; thinkers: string[] }) {
  const view = thinkers.map((name) => `${name} thinks`).join(" ");
  return (
    <Card title={view ? `What ${view}` : "What is so"} flush>
      <ul className="entries beliefs">
        {beliefs.map((belief, i) => (
          <Belief key={i} {...belief} />
        ))}
        {!beliefs.length && (
          <li className="muted">Actio read no fact, plan or feeling in these events.</li>
        )}
      </ul>
    </Card>
  );
}

function Belief({ subject, held, actual, differs }: Outlook) {
  return (
    <li className={differs ? "stack tight differs" : "stack tight"}>
      <div className="row">
        <strong>{subject}</strong>
        {differs && <Badge tone="bad">Differs from reality</Badge>}
        {!held && <Badge>Not in this view</Badge>}
      </div>
      {held && <Claim evidence={held} lead={differs ? "Thinks" : undefined} />}
      {(differs || !held) && <Claim evidence={actual} lead="In fact" />}
    </li>
  );
}

function Claim({ evidence, lead }: { evidence: Schema["Evidence"]; lead?: string }) {
  return (
    <div>
      {lead && <span className="label">{lead}</span>}
      <span className="muted">{evidence.attribute}:</span> {evidence.value}
      <button
        className="evidence"
        title="Show the event"
        onClick={() => setParams({ event: evidence.event }, { replace: true })}
      >
        <q>{evidence.span}</q>
      </button>
    </div>
  );
}
