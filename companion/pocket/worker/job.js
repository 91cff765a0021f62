/**
 * A request that may take minutes, such as a restore. Browsers end a worker that leaves a request
 * open for long: WebKit after about 70 seconds. So the page starts a job, asks how far it has got,
 * and opens its answer when that is there. page/long_forms.js is the other half.
 */

export class Job {
  done = false;
  /** The HTML of the latest step. */
  progress = "";
  /** @type {Response | null} Until the page has opened it. */
  answer = null;

  /**
   * @param {string} id
   * @param {(report: (part: Uint8Array) => void) => Promise<Response>} work It must not reject.
   */
  constructor(id, work) {
    this.id = id;
    work((part) => this.note(part)).then((answer) => {
      this.answer = answer;
      this.done = true;
    });
  }

  /**
   * Only steps are shown early. What says "done" must wait until the browser has stored it.
   * @param {Uint8Array} part
   */
  note(part) {
    const html = new TextDecoder().decode(part);
    if (html.includes("<progress")) this.progress = html;
  }

  /**
   * Once only, so that a reload shows the page as it is then.
   * @param {string | null} id
   */
  takeAnswer(id) {
    const answer = id === this.id ? this.answer : null;
    if (answer) this.answer = null;
    return answer;
  }
}
