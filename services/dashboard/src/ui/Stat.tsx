export function Stat({ name, value, detail }: { name: string; value: string; detail?: string }) {
  return (
    <div className="stat" role="group" aria-label={name}>
      <span className="small muted">{name}</span>
      <strong>{value}</strong>
      <span className="small muted">{detail}</span>
    </div>
  );
}
