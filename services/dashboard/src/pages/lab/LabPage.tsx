import { FlaskConical } from "lucide-react";

import { spelled } from "../../lib/format";
import { keysOf } from "../../lib/labels";
import { address, useParams } from "../../lib/params";
import { Empty } from "../../ui/Empty";
import { Tabs } from "../../ui/Tabs";
import { Command } from "../runs/Command";
import { RunsPage } from "../runs/RunsPage";
import type { Run } from "../runs/useResult";
import { Ablation } from "./Ablation";
import { Chase } from "./Chase";
import { Episodes } from "./Episodes";
import { Subspace } from "./Subspace";
import { Synchrony } from "./Synchrony";

const STUDIES = {
  synchrony: {
    Study: Synchrony,
    command: "synchrony",
    asks: "Does one agent's state predict its partner's next?",
  },
  subspace: {
    Study: Subspace,
    command: "subspace",
    asks: "How many dimensions do the agents' states share?",
  },
  ablation: {
    Study: Ablation,
    command: "ablate",
    asks: "Does the agent talk differently without the shared directions?",
  },
  chase: { Study: Chase, command: "chase", asks: "" },
  episodes: { Study: Episodes, command: "episodes", asks: "" },
};
const KINDS = keysOf(STUDIES);

export function LabPage() {
  const firstSteps = (
    <>
      <p>Play two agents through some scenarios, or compare two recordings of your own.</p>
      <pre>
        {
          "actio lab episodes --limit 8 --turns 8 --out pair\nactio lab synchrony pair\nactio lab subspace a.npy b.csv\nactio lab chase"
        }
      </pre>
    </>
  );
  return (
    <RunsPage
      title="Lab"
      about="Whether two interacting models come into step, and whether it matters."
      icon={FlaskConical}
      kinds={KINDS}
      firstSteps={firstSteps}
    >
      {(run, folder) => <Studies run={run} folder={folder} />}
    </RunsPage>
  );
}

function Studies({ run, folder }: { run: Run; folder: string }) {
  const saved = KINDS.filter((kind) => run.kinds.includes(kind));
  // Each of the other studies of talk can be made from episodes.
  const offered = KINDS.filter(
    (kind) => saved.includes(kind) || (kind !== "chase" && saved.includes("episodes")),
  );
  const wanted = useParams().get("study");
  const open = offered.find((kind) => kind === wanted) ?? saved[0]!;
  const { Study, command, asks } = STUDIES[open];
  return (
    <>
      <Tabs
        label="Studies"
        tabs={offered.map((study) => ({
          name: spelled(study),
          href: address("/lab", { run: run.name, study }),
          isOpen: study === open,
        }))}
      />
      {saved.includes(open) ? (
        <Study run={run} />
      ) : (
        <div className="card">
          <Empty icon={FlaskConical} title="Not measured yet">
            <p>{asks}</p>
            <Command words={["actio", "lab", command, folder]} />
          </Empty>
        </div>
      )}
    </>
  );
}
