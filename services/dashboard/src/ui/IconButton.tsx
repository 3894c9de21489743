import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";

type Props = ComponentProps<"button"> & { icon: LucideIcon; label: string };

export function IconButton({ icon: Icon, label, ...button }: Props) {
  return (
    <button type="button" className="icon" aria-label={label} title={label} {...button}>
      <Icon />
    </button>
  );
}
