import { useMutation } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { useState } from "react";

import { api, body, queries } from "../../api/client";
import { Dialog } from "../../ui/Dialog";
import { Failure } from "../../ui/Failure";
import { Form } from "../../ui/Form";
import { Select } from "../../ui/Select";

const KINDS = {
  group: "Groups, as in WhatsApp",
  channel: "Channels, as in Slack",
  scene: "Scenes, as in a room",
};
const DEFAULTS = { disclosure: "strict", activations: false, training: false } as const;

interface Props {
  onMade: (space: string) => void;
}

export function NewSpace({ onMade }: Props) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button onClick={() => setOpen(true)}>
        <Plus /> New space
      </button>
      {open && (
        <Dialog title="New space" onClose={() => setOpen(false)}>
          <Fields
            onMade={(space) => {
              setOpen(false);
              onMade(space);
            }}
          />
        </Dialog>
      )}
    </>
  );
}

function Fields({ onMade }: Props) {
  const [id, setId] = useState("");
  const [kind, setKind] = useState<keyof typeof KINDS>("group");
  const [timezone, setTimezone] = useState(Intl.DateTimeFormat().resolvedOptions().timeZone);
  const make = useMutation({
    mutationFn: async (space: string) => {
      // A browser would take such an id for a step in the address.
      if (/^\.{0,2}$/.test(space)) throw new Error("Give the space an id.");
      // The same call would change the settings of one that exists.
      if ((await body(api.GET("/v1/spaces"))).spaces.includes(space))
        throw new Error(`There is a space ${space} already.`);
      const settings = { ...DEFAULTS, kind, timezone: timezone.trim() };
      await api.PUT("/v1/spaces/{space}", { params: { path: { space } }, body: settings });
      await queries.invalidateQueries({ queryKey: ["spaces"] });
      onMade(space);
    },
  });
  return (
    <Form onSubmit={() => make.mutate(id.trim())}>
      <label className="stack tight">
        The id that your app will name
        <input required value={id} onChange={(event) => setId(event.target.value)} />
      </label>
      <label className="stack tight">
        Its conversations
        <Select
          label="Kind of conversation"
          value={kind}
          options={Object.entries(KINDS)}
          onChange={(next) => setKind(next as typeof kind)}
        />
      </label>
      <label className="stack tight">
        Time zone
        <input required value={timezone} onChange={(event) => setTimezone(event.target.value)} />
      </label>
      <Failure error={make.error} fields={{ space: "The id", timezone: "Time zone:" }} />
      <div className="row end">
        <button className="primary" disabled={make.isPending}>
          Create
        </button>
      </div>
    </Form>
  );
}
