// Sends a file with progress, which fetch cannot report.
import { _ } from "../i18n.js";

/** Resolves with the server's JSON.
 * Rejects with an error that has a `message` for the user and the JSON as `answer`. */
export function upload(url, body, progress) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", url);
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => {
      // With no value the bar shows that the server is still at work.
      if (loaded < total) progress.value = loaded / total;
      else progress.removeAttribute("value");
    };
    request.onloadend = () => {
      progress.hidden = true;
      const answer = request.response;
      if (request.status >= 200 && request.status < 300) return resolve(answer);
      const detail = answer?.detail ?? _("The file did not arrive. It may be too large, or the line may be down.");
      reject(Object.assign(new Error(detail), { answer }));
    };
    Object.assign(progress, { hidden: false, value: 0 });
    request.send(body);
  });
}
