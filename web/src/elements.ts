// Finding and making parts of the page. Text goes in as text, and never as HTML.

type Kind<T> = abstract new () => T;

export function find<T extends Element>(within: ParentNode, selector: string, kind: Kind<T>): T {
  const found = within.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`the page lacks ${selector}`);
  return found;
}

export const element = <T extends Element>(id: string, kind: Kind<T>): T => find(document, `#${id}`, kind);
export const input = (id: string): HTMLInputElement => element(id, HTMLInputElement);
export const select = (id: string): HTMLSelectElement => element(id, HTMLSelectElement);

export function write(id: string, text: string): void {
  element(id, HTMLElement).textContent = text;
}

export function showIf(id: string, isShown: boolean): void {
  element(id, HTMLElement).hidden = !isShown;
}

// A button that is `disabled` would lose the focus, and with it a keyboard's place on the page.
export function enableIf(id: string, isEnabled: boolean): void {
  element(id, HTMLButtonElement).ariaDisabled = String(!isEnabled);
}

export function onPress(id: string, action: () => void): void {
  const button = element(id, HTMLButtonElement);
  button.addEventListener("click", () => button.ariaDisabled === "true" || action());
}

// Ctrl+Z within the element, except where it undoes typing.
export function onUndo(id: string, action: () => void): void {
  element(id, HTMLElement).addEventListener("keydown", (event) => {
    const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key.toLowerCase() === "z";
    const isTyping = event.target instanceof HTMLInputElement && event.target.type === "text";
    if (isUndo && !event.repeat && !isTyping) action();
  });
}

export function onSubmit(id: string, action: () => void): void {
  element(id, HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

export function make<Name extends keyof HTMLElementTagNameMap>(
  name: Name,
  properties: Partial<HTMLElementTagNameMap[Name]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Name] {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

export function fromTemplate(id: string): HTMLElement {
  return find(document.importNode(element(id, HTMLTemplateElement).content, true), "*", HTMLElement);
}
