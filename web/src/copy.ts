// Buttons that copy some text.

const MILLISECONDS_OF_FEEDBACK = 2000;

export function copyOnPress(button: HTMLButtonElement, text: () => string, feedback = (): string => "Copied"): void {
  const name = button.textContent;
  button.ariaLive = "polite";
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(text());
      button.textContent = feedback();
    } catch {
      button.textContent = "The browser forbids copying";
    }
    setTimeout(() => button.replaceChildren(name), MILLISECONDS_OF_FEEDBACK);
  });
}
