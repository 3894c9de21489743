import { Keyboard } from "lucide-react";
import { useState } from "react";

import { useShortcuts } from "../lib/shortcuts";
import { Dialog } from "../ui/Dialog";
import { Facts } from "../ui/Facts";
import { IconButton } from "../ui/IconButton";

const SEARCH = "main input[type=search]";
const ROW = "[data-row]";

/** Each with what a page must have for it to work. */
const SHORTCUTS: [action: string, keys: string[], needs: string][] = [
  ["Go to a page", ["1", "2", "3", "4", "5", "6", "7"], "nav"],
  ["Search", ["/"], SEARCH],
  ["Next or previous row", ["j", "k"], ROW],
  ["Open the row", ["Enter"], ROW],
  ["Move along a focused chart", ["←", "→"], "[role=application], [role=slider]"],
  ["Leave a field", ["Esc"], "main :is(input:not([hidden]), textarea, select)"],
  ["Show this list", ["?"], "nav"],
];

function focusRow(step: 1 | -1) {
  const rows = [...document.querySelectorAll<HTMLElement>(ROW)];
  const at = rows.indexOf(document.activeElement as HTMLElement);
  rows[at < 0 ? 0 : at + step]?.focus();
}

export function Shortcuts() {
  const [listed, setListed] = useState<typeof SHORTCUTS>();
  const show = () => setListed(SHORTCUTS.filter(([, , needs]) => document.querySelector(needs)));
  useShortcuts({
    "?": show,
    "/": () => document.querySelector<HTMLElement>(SEARCH)?.focus(),
    j: () => focusRow(1),
    k: () => focusRow(-1),
    Escape: () => (document.activeElement as HTMLElement).blur(),
  });
  const facts = listed?.map(([action, keys]) => [
    action,
    keys.map((key) => <kbd key={key}>{key}</kbd>),
  ]);
  return (
    <>
      <IconButton icon={Keyboard} label="Keyboard shortcuts" onClick={show} />
      {facts && (
        <Dialog title="Shortcuts on this page" onClose={() => setListed(undefined)}>
          <Facts facts={Object.fromEntries(facts)} />
        </Dialog>
      )}
    </>
  );
}
