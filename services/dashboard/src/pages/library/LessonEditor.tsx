import { useMutation } from "@tanstack/react-query";
import { useState } from "react";

import { api, body, queries } from "../../api/client";
import type { Schema } from "../../api/types";
import { setParams } from "../../lib/params";
import { Dialog } from "../../ui/Dialog";
import { Failure } from "../../ui/Failure";
import { Form } from "../../ui/Form";

const FIELDS = [
  ["text", "Advice"],
  ["when", "The kind of request that it is for"],
  ["example", "Such a request (it steers recall, and is never sent)"],
] as const;
const IN_ERRORS = { text: "The advice", when: "The kind of request", example: "The example" };

interface Props {
  /** The lesson to reword. With none, a new one is added to `space`. */
  lesson?: Schema["Lesson"];
  space?: string | null;
  onClose: () => void;
}

export function LessonEditor({ lesson, space, onClose }: Props) {
  const { text = "", when = "", example = "", always = false } = lesson ?? {};
  const [draft, setDraft] = useState({ text, when, example, always });
  const save = useMutation({
    mutationFn: async (status: "draft" | "active") => {
      if (lesson) {
        await api.PATCH("/v1/lessons/{id}", { params: { path: { id: lesson.id! } }, body: draft });
      } else {
        const fields = { ...draft, space, status, similar: [] };
        const { id } = await body(api.POST("/v1/lessons", { body: fields }));
        // The same words may have been there already, so the page shows what came of them.
        setParams({ lesson: id });
      }
      await queries.invalidateQueries({ queryKey: ["lessons"] });
    },
    onSuccess: onClose,
  });
  const effect = lesson
    ? "Its record starts again, and its status stays."
    : `Saved, it is active for ${space ? `all of ${space}` : "everyone"}. A draft is not used.`;
  return (
    <Dialog title={lesson ? "Edit the lesson" : "New lesson"} onClose={onClose}>
      <Form onSubmit={() => save.mutate("active")}>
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
        <label className="row">
          <input
            type="checkbox"
            checked={draft.always}
            onChange={(event) => setDraft({ ...draft, always: event.target.checked })}
          />
          It holds for every reply
        </label>
        <Failure error={save.error} fields={IN_ERRORS} />
        <p className="small muted">{effect}</p>
        <div className="row end">
          {!lesson && (
            <button type="button" disabled={save.isPending} onClick={() => save.mutate("draft")}>
              Save as a draft
            </button>
          )}
          <button className="primary" disabled={save.isPending}>
            Save
          </button>
        </div>
      </Form>
    </Dialog>
  );
}
