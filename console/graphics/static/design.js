// The form in which one graphic is written.

import { html, nothing } from "/static/vendor/lit-html/lit-html.js";

export const DIGITS = [1, 2, 3, 4, 5, 6, 7, 8, 9];

// What each type starts with, and what its fields are called.
export const TYPES = {
  slate: {
    fresh: { heading: "Brought to you by", seconds: 8 },
    text: ["Sponsor’s name, and a second line if you want one", "Acme Tools\nBuilding the county since 1962"],
    about: "It takes the game’s place. The next move takes it down.",
  },
  bug: {
    fresh: { heading: "Sponsored by", seconds: 0 },
    text: ["Sponsor’s name, which shows if there is no logo", "Acme Tools"],
    about: "A small logo in a corner.",
  },
  lower_third: {
    fresh: { heading: "", seconds: 8 },
    text: ["Words, on one or two lines", "Sam Okafor\nYour host"],
    about: "Any words, along the foot of the picture.",
  },
  qr: {
    fresh: { heading: "Scan to give", seconds: 0 },
    text: ["Words under the code, on one or two lines", "example.org/give"],
    about: "Scan the preview with your own phone to check where it leads.",
  },
  credits: {
    fresh: { heading: "Thanks for watching", seconds: 0, segment: "closing" },
    text: ["One to a line, as “Role: Name”, a “Heading:” or just a name", "Host: Sam Okafor\nCamera: Lee Park\n\nWith thanks to:\nThe Parents’ Association"],
    about: "They roll once, for as long as they need.",
  },
};

const field = (label, control) => html`<label class="field"><span>${label}</span>${control}</label>`;
const options = (choices, chosen) =>
  choices.map(([value, label, taken]) => html`<option value=${value} ?selected=${value === chosen} ?disabled=${taken && value !== chosen}>${label}</option>`);

function picture(draft, upload, dropPicture) {
  if (draft.type === "qr") return field("Link", html`<input name="link" required maxlength="300" spellcheck="false" autocapitalize="off" placeholder="https://example.org/give" value=${draft.link} />`);
  return html`<div class="row ends">
    ${field(draft.picture ? "Another logo" : "Logo, if you want one", html`<input type="file" accept="image/png,image/jpeg,image/webp,image/svg+xml" @change=${upload} />`)}
    ${draft.picture ? html`<button type="button" class="small" @click=${dropPicture}>No logo</button>` : nothing}
  </div>`;
}

/** `keys` are the digits that are free for it. */
export function design(draft, { segments, keys, upload, dropPicture }) {
  const [label, example] = TYPES[draft.type].text;
  // A round may have left the show since the graphic was tied to it.
  const gone = draft.segment && !segments.some(([id]) => id === draft.segment) ? [[draft.segment, `${draft.segment} (not in this show)`]] : [];
  return html`${field("Heading, if you want one", html`<input name="heading" maxlength="60" dir="auto" autocomplete="off" value=${draft.heading} />`)}
    ${field(label, html`<textarea name="text" dir="auto" rows=${draft.type === "credits" ? 9 : 2} placeholder=${example} .defaultValue=${draft.text}></textarea>`)}
    ${picture(draft, upload, dropPicture)}
    <div class="pair">
      ${draft.type === "credits" ? nothing : field("Seconds on screen", html`<input name="seconds" type="number" min="0" max="240" placeholder="Until taken down" value=${draft.seconds || ""} />`)}
      ${field("Key on the console", html`<select name="key" data-json>${options([["", "None"], ...DIGITS.map((key) => [key, `P, then ${key}`, !keys.includes(key)])], draft.key ?? "")}</select>`)}
    </div>
    <div class="pair">
      ${field("Comes up by itself in", html`<select name="segment">${options([["", "No segment"], ...segments, ...gone], draft.segment)}</select>`)}
      ${draft.segment ? field("Seconds into it", html`<input name="after" type="number" min="0" max="3600" value=${draft.after} />`) : nothing}
    </div>`;
}
