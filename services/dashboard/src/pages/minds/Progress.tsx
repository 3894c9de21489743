import type { Schema } from "../../api/types";
import { count, counted } from "../../lib/format";
import { Card } from "../../ui/Card";
import { Facts } from "../../ui/Facts";
import { Notice } from "../../ui/Notice";

type Status = Schema["SpaceStatus"];

// A request embeds so many for itself.
const HARMLESS_BACKLOG = 64;

export function Progress({ importing, messages, unembedded, unread }: Status) {
  return (
    <Card title="Progress">
      <Facts
        facts={{
          Imported: importing && <Bar label="Imported" {...importing} />,
          Embedded: <Bar label="Embedded" done={messages - unembedded} total={messages} />,
          "Read by the model":
            unread == null ? (
              "Off. See ACTIO_MODEL_READER."
            ) : (
              <Bar label="Read by the model" done={messages - unread} total={messages} />
            ),
        }}
      />
    </Card>
  );
}

function Bar({ label, done, total }: { label: string; done: number; total: number }) {
  return (
    <span className="row">
      <progress aria-label={label} value={done} max={total} /> {count(done)} of {count(total)}
    </span>
  );
}

/** Why a space's views may not be whole yet. */
export function Backlog({ importing, unembedded }: Status) {
  if (importing && importing.done < importing.total) {
    const part = `${count(importing.done)} of ${counted(importing.total, "message")}`;
    return importing.stopped ? (
      <Notice tone="warn">An import stopped at {part}. The same command carries on.</Notice>
    ) : (
      <Notice>Importing: {part}.</Notice>
    );
  }
  return (
    unembedded > HARMLESS_BACKLOG && (
      <Notice>
        A worker has yet to embed {counted(unembedded, "message")}. Until then, beliefs, timelines
        and profiles are incomplete.
      </Notice>
    )
  );
}
