// A clip or a still of one moment, rendered and downloaded by one press.

import { api, attempt, download, finished } from "/static/api.js";

/** Only ProRes keeps the clear parts of a layout clear. */
export const clipFormat = ({ clear }) => (clear ? "mov" : "mp4");

/** `order` gives what to render, at the time of the press. */
export function takes(button, episode, order, onStart = () => {}) {
  const words = button.textContent;
  button.onclick = async () => {
    button.textContent = "Rendering…";
    await attempt(button, async () => {
      const job = await api("POST", `/api/episodes/${episode}/renders`, order());
      onStart();
      await finished(job);
      download(`/api/jobs/${job.id}/file`);
    });
    button.textContent = words;
  };
}
