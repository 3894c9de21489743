import type { Schema } from "../../api/types";
import { Badge } from "../../ui/Badge";

const TAGS = ["setting", "role", "relationship", "power", "culture"] as const;
const SCOPES = { space: "This space's", general: "Uploaded", starter: "" };

export function NormEntry({ norm }: { norm: Schema["Norm"] | Schema["Match"] }) {
  return (
    <li className="stack tight">
      <p dir="auto">{norm.text}</p>
      {norm.exceptions && <p className="small muted">Exceptions: {norm.exceptions}</p>}
      <div className="row small muted">
        {SCOPES[norm.scope] && <Badge tone="norms">{SCOPES[norm.scope]}</Badge>}
        {TAGS.map((tag) => norm[tag] && <Badge key={tag}>{`${tag}: ${norm[tag]}`}</Badge>)}
        {norm.source}
        {"score" in norm && <span className="push">Score {norm.score.toFixed(2)}</span>}
      </div>
    </li>
  );
}
