/** Makes the field that is being typed in commit now, before something changes what it refers to. */
export function commitTyping(): void {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur()
}
