/** A release's styles, scripts and pictures. */

import { unpack } from "./files.js";

export class StaticFiles {
  /** @type {{static?: ReturnType<typeof unpack>, pictures?: ReturnType<typeof unpack>}} */
  unpacked = {};

  /** @param {import("./files.js").Files} files */
  constructor(files) {
    this.files = files;
  }

  /** @param {string} name A name like css/a,b.css joins style sheets, as in web/assets.py. */
  async answer(name) {
    const pack = name.startsWith("previews/") ? "pictures" : "static";
    this.unpacked[pack] ??= unpack(await this.files.read(pack));
    const joined = decodeURIComponent(name).match(/^css\/(.+)\.css$/);
    const names = joined ? [...new Set(joined[1].split(","))].map((n) => `css/${n}.css`) : [name];
    const parts = names.flatMap((each) => this.unpacked[pack]?.get(each) ?? []);
    if (parts.length < names.length) return new Response(null, { status: 404 });
    const type = this.files.release.types[name.slice(name.lastIndexOf("."))];
    return new Response(new Blob(parts), { headers: { "Content-Type": type } });
  }
}
