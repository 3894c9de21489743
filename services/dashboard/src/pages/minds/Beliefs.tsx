import { useState } from "react";

import type { Schema } from "../../api/types";
import { counted } from "../../lib/format";
import { setParams } from "../../lib/params";
import { Badge } from "../../ui/Badge";
import { Card } from "../../ui/Card";
import { Loaded } from "../../ui/Loaded";
import { SearchBox } from "../../ui/SearchBox";
import { useGrid, useNames } from "./queries";

const UNFILTERED = {
  q: null,
  speaker: null,
  conversation: null,
  only: null,
  cursor: null,
  after: null,
};

type Outlook = Schema["Outlook"];

export function Beliefs({ space, chain }: { space: string; chain: string[] }) {
  const [about, setAbout] = useState("");
  const grid = useGrid(space, { chain, about, beliefs: 50, limit: 0 });
  const { nameOf } = useNames(space);
  const view = chain.map((id) => `${nameOf(id)} thinks`).join(" ");
  return (
    <Card title={view ? `What ${view}` : "What is so"} aside="From the whole ledger" flush>
      <div className="row padded">
        <SearchBox label="About" value={about} onChange={setAbout} />
      </div>
      <Loaded query={grid}>
        {({ beliefs, more_beliefs }) => (
          <ul className="entries beliefs" aria-busy={grid.isPlaceholderData}>
            {beliefs.map((belief, i) => (
              <Belief key={i} {...belief} />
            ))}
            {!beliefs.length && (
              <li className="muted">Actio read no such fact, plan or feeling.</li>
            )}
            {more_beliefs > 0 && (
              <li className="small muted">Search for the {counted(more_beliefs, "other")}.</li>
            )}
          </ul>
        )}
      </Loaded>
    </Card>
  );
}

/** Of such a line, the subject is only its first words. */
const isUnnamed = ({ attribute }: Schema["Evidence"]) =>
  ["decision", "change", "news"].includes(attribute);

function Belief({ subject, held, actual, differs }: Outlook) {
  return (
    <li className={differs ? "stack tight differs" : "stack tight"}>
      <div className="row">
        {!isUnnamed(actual) && <strong>{subject}</strong>}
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
      <span className="muted">{evidence.attribute}:</span>{" "}
      {evidence.value !== evidence.span && evidence.value}
      <button
        className="evidence"
        title="Show the event"
        onClick={() => setParams({ ...UNFILTERED, event: evidence.event, around: evidence.event })}
      >
        <q>{evidence.span}</q>
      </button>
    </div>
  );
}
