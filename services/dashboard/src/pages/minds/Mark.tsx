const MEANINGS = {
  spoke: "Said it",
  witnessed: "Witnessed",
  away: "Away",
  absent: "Did not witness",
};

export type Part = keyof typeof MEANINGS;

export function Mark({ part }: { part: Part }) {
  return (
    <i className={`mark ${part}`} role="img" aria-label={MEANINGS[part]} title={MEANINGS[part]} />
  );
}

export function Legend() {
  return Object.entries(MEANINGS).map(([part, meaning]) => (
    <span key={part} className="legend">
      <i className={`mark ${part}`} /> {meaning}
    </span>
  ));
}
