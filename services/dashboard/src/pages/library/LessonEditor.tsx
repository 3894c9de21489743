import { useMutation } from "@tanstack/react-query";
import { useState } from "react";

import { api, queries } from "../../api/client";
import type { Schema } from "../../api/types";
import { Dialog } from "../../ui/Dialog";
import { Failure } from "../../ui/Failure";
import { Form } from "../../ui/Form";

const FIELDS = [
  ["text", "Advice"],
  ["when", "The kind of request that it is for"],
  ["example", "Such a request (it steers recall, and is never sent)"],
] as const;

interface Props {
  /** The lesson to reword. With none, a new one is added to `space`. */
  lesson?: Schema["Lesson"];
  space?: string | null;
  onClose: () => void;
}

export function LessonEditor({ lesson, space, onClose }: Props) {
  const { text = "", when = "", example = "" } = lesson ?? {};
  const [draft, setDraft] = useState({ text, when, example });
  const save = useMutation({
    mutationFn: async () => {
      if (lesson)
        await api.PATCH("/v1/lessons/{id}", { params: { path: { id: lesson.id! } }, body: draft });
      else
        await api.POST("/v1/lessons", {
          body: { ...draft, space, status: "active", similar: [], always: false },
        });
      await queries.invalidateQueries({ queryKey: ["lessons"] });
    },
    onSuccess: onClose,
  });
  const effect = lesson
    ? "Its record starts again."
    : `It is active at once, for ${space ? `all of ${space}` : "everyone"}.`;
  return (
    <Dialog title={lesson ? "Edit the lesson" : "New lesson"} onClose={onClose}>
      <Form onSubmit={() => save.mutate()}>
        {FIELDS.map(([name, label]) => (
          <label key={name} className="stack tight">
            {label}
            <textarea
              required={name === "text"}
              value={draft[name]}
              onChange={(event) => setDraft({ ...draft, [name]: event.target.value })}
            />
          </label>
        ))}
        <Failure error={save.error} />
        <div className="row">
          <span className="small muted">{effect}</span>
          <button className="primary push" disabled={save.isPending}>
            Save
          </button>
        </div>
      </Form>
    </Dialog>
  );
}
