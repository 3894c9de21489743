import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";

import { Dialog } from "./Dialog";
import { Failure } from "./Failure";

interface Props {
  /** The label of the button that asks. */
  label: string;
  title: string;
  /** The label of the button that does it. */
  verb: string;
  action: () => Promise<unknown>;
  /** What will happen. It is drawn only once the question is open. */
  children: ReactNode;
}

/** A button for what cannot be undone. */
export function Confirm({ label, ...question }: Props) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" onClick={() => setOpen(true)}>
        {label}
      </button>
      {open && <Question {...question} onClose={() => setOpen(false)} />}
    </>
  );
}

export function Question(props: Omit<Props, "label"> & { onClose: () => void }) {
  const { title, verb, action, children, onClose } = props;
  const act = useMutation({ mutationFn: action, onSuccess: onClose });
  return (
    <Dialog title={title} onClose={onClose}>
      {children}
      <Failure error={act.error} />
      <div className="row end">
        <button type="button" onClick={onClose}>
          Cancel
        </button>
        <button
          type="button"
          className="danger"
          disabled={act.isPending}
          onClick={() => act.mutate()}
        >
          {verb}
        </button>
      </div>
    </Dialog>
  );
}
