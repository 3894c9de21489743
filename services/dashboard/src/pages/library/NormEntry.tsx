import { Trash2 } from "lucide-react";
import { useState } from "react";

import { api, queries } from "../../api/client";
import type { Schema } from "../../api/types";
import { Badge } from "../../ui/Badge";
import { Question } from "../../ui/Confirm";
import { IconButton } from "../../ui/IconButton";

const TAGS = ["setting", "role", "relationship", "power", "culture"] as const;
const SCOPES = { space: "This space's", general: "Uploaded", starter: "" };

export function NormEntry({ norm }: { norm: Schema["Norm"] | Schema["Match"] }) {
  const [asking, setAsking] = useState(false);

  async function remove() {
    const params = { path: { id: norm.id }, query: { space: norm.space } };
    await api.DELETE("/v1/norms/{id}", { params });
    await queries.invalidateQueries({ queryKey: ["norms"] });
  }

  return (
    <li className="stack tight norm">
      <p dir="auto">
        {norm.topic && <strong>{norm.topic}: </strong>}
        {norm.text}
      </p>
      {norm.exceptions && <p className="small muted">Exceptions: {norm.exceptions}</p>}
      <div className="row small muted">
        {SCOPES[norm.scope] && <Badge tone="norms">{SCOPES[norm.scope]}</Badge>}
        {TAGS.map((tag) => norm[tag] && <Badge key={tag}>{`${tag}: ${norm[tag]}`}</Badge>)}
        {norm.source}
        {"score" in norm && <span className="push">Score {norm.score.toFixed(2)}</span>}
      </div>
      {norm.scope !== "starter" && (
        <IconButton icon={Trash2} label="Remove the norm" onClick={() => setAsking(true)} />
      )}
      {asking && (
        <Question
          title="Remove this norm?"
          verb="Remove it"
          action={remove}
          onClose={() => setAsking(false)}
        >
          {norm.text}
        </Question>
      )}
    </li>
  );
}
