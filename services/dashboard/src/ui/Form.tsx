import type { ReactNode } from "react";

interface Props {
  className?: string;
  onSubmit: () => void;
  children: ReactNode;
}

export function Form({ className = "stack", onSubmit, children }: Props) {
  return (
    <form
      className={className}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      {children}
    </form>
  );
}
