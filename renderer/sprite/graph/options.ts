/** Animations, parameters or triggers, for a `Select` of their ids. */
export function optionsOf(items: { id: string; name: string }[]): { value: string; label: string }[] {
  return items.map(({ id, name }) => ({ value: id, label: name }))
}
