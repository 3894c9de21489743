import { useMutation } from "@tanstack/react-query";
import { X } from "lucide-react";
import { useState } from "react";

import { api } from "../../api/client";
import type { Schema } from "../../api/types";
import { Dialog } from "../../ui/Dialog";
import { Failure } from "../../ui/Failure";
import { Form } from "../../ui/Form";
import { Select } from "../../ui/Select";
import { refresh, useNames } from "./queries";

type Audience = Schema["NewKeep"]["audience"];

export const AUDIENCES: Record<Audience, string> = {
  witnesses: "those who heard it",
  addressees: "those it was sent to",
  members: "its readers, but no guest",
  anyone: "its readers",
};

interface Props {
  space: string;
  event: string;
  /** The mark to correct. */
  from?: Schema["Withheld"];
  onClose: () => void;
}

export function KeepPrivate({ space, event, from, onClose }: Props) {
  const { people, nameOf } = useNames(space);
  const [audience, setAudience] = useState(from?.audience ?? "witnesses");
  const [barred, setBarred] = useState(from?.kept_from ?? []);
  const save = useMutation({
    mutationFn: async () => {
      const body = { event, audience, kept_from: barred };
      await api.POST("/v1/spaces/{space}/withheld", { params: { path: { space } }, body });
      await refresh(space);
    },
    onSuccess: onClose,
  });
  return (
    <Dialog title="Who may be told" onClose={onClose}>
      <Form onSubmit={save.mutate}>
        <div className="row">
          Only
          <Select
            label="Audience"
            value={audience}
            options={Object.entries(AUDIENCES)}
            onChange={(next) => setAudience(next as Audience)}
          />
          and never
          {barred.map((id) => (
            <button
              key={id}
              type="button"
              onClick={() => setBarred(barred.filter((each) => each !== id))}
            >
              {nameOf(id)} <X />
            </button>
          ))}
          <Select
            label="Kept from"
            none="Add a person…"
            value=""
            options={people.filter(([id]) => !barred.includes(id))}
            onChange={(id) => setBarred([...barred, id])}
          />
        </div>
        <Failure error={save.error} fields={{ kept_from: "To keep it from anyone," }} />
        <div className="row end">
          <button className="primary" disabled={save.isPending}>
            Save
          </button>
        </div>
      </Form>
    </Dialog>
  );
}
