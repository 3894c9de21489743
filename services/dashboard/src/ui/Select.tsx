export type Option = readonly [value: string, label: string];

interface Props {
  label: string;
  value: string | null | undefined;
  options: readonly Option[];
  /** The label of choosing nothing, where that is allowed. */
  none?: string;
  onChange: (value: string) => void;
}

export function Select({ label, value, options, none, onChange }: Props) {
  const isUnlisted = value && !options.some(([each]) => each === value);
  return (
    <select
      aria-label={label}
      className={none && value ? "chosen" : undefined}
      value={value ?? ""}
      onChange={(event) => onChange(event.target.value)}
    >
      {none && <option value="">{none}</option>}
      {isUnlisted && <option value={value}>{value}</option>}
      {options.map(([each, text]) => (
        <option key={each} value={each}>
          {text}
        </option>
      ))}
    </select>
  );
}
